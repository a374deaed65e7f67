"""The screen's language, and letters in the owner's text that no font has."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from kiosk import languages
from kiosk.bundled_files import bundled
from kiosk.cabinet.state import Book
from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import Finding, warning
from kiosk.errors import InputError, quoted, spelling
from kiosk.ledger.state_reader import playable_state

MOST_FAULTS, NEAR = 20, 0.85
EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH")


def check(system: CheckedSystem) -> Iterator[Finding]:
    code, folder = system.settings.cabinet.language or "en", system.settings.folder
    files = languages.catalogue_files(code, folder)
    for _, fault in languages.load(code, folder)[1][:MOST_FAULTS]:
        yield warning(f"a translation is left out: {fault}", "")
    if not files and code.partition("_")[0] != "en":
        wanted = folder / languages.OWNERS_FOLDER / f"{code}.po"
        text = f"language {quoted(code)} has no translation, so only numbers and money follow it"
        yield warning(f"{text}. To add one, write {wanted}", "")
    for path in files:
        if not path.is_relative_to(bundled("assets")):
            yield from _misspelt_lines(code, path)
    for what, words in _texts(system, files):
        if not words.isascii():
            yield from _missing_letters(what, words)


def _misspelt_lines(code: str, path: Path) -> Iterator[Finding]:
    """Those near to one of ours. Any other may be a plug-in's."""
    from kiosk.catalogues import Catalogue

    ours = Catalogue("de", [bundled("assets", "languages", "de.po")]).english
    spelt = {spelling(line): line for line in sorted(ours)}
    for line in sorted(Catalogue(code, [path]).english - ours)[:MOST_FAULTS]:
        if meant := get_close_matches(spelling(line), spelt, n=1, cutoff=NEAR):
            text = f"{path}: the cabinet never says {quoted(line)}"
            yield warning(f"{text}; did you mean {quoted(spelt[meant[0]])}?", "")


def _texts(system: CheckedSystem, catalogues: list[Path]) -> Iterator[tuple[str, str]]:
    """All that the screen may show and that is not ours, each with its name."""
    settings = system.settings
    yield "the cabinet's name", settings.cabinet.name
    yield "the currency", settings.cabinet.currency.symbol if settings.cabinet.currency else ""
    for name in settings.lobby:
        game = settings.games[name]
        yield f"the game {quoted(name)}", f"{game.title} {game.definition()}"
    for path in catalogues:
        with suppress(OSError):
            yield str(path), path.read_text("utf-8", errors="ignore") if path.is_file() else ""
    with suppress(InputError, OSError):  # the ledger's own check says what is wrong with it
        players = playable_state(system.data).of(Book.FREE).players
        yield "a player's name", " ".join(player.name for player in players)


def _missing_letters(what: str, words: str) -> Iterator[Finding]:
    from kiosk.screen.art import fonts

    if letters := fonts.missing(words):
        east_asian = (unicodedata.name(letter, "").startswith(EAST_ASIAN) for letter in letters)
        packages = sorted({"fonts-noto-cjk" if yes else "fonts-noto-core" for yes in east_asian})
        install = f"sudo apt install fontconfig {' '.join(packages)}"
        text = f"no font here has {quoted(letters)}, in {what}, so the screen shows"
        advice = f"Run {install}. If that is installed already, leave the letter out"
        yield warning(f"{text} {quoted(fonts.STAND_IN)}. {advice}", install)
