"""Every word on the screen comes through the pen's language."""

from contextlib import closing
from gettext import NullTranslations

import pygame
import pytest
from msgspec.structs import replace

from hardware.signals import Fault, Mended
from kiosk import languages
from kiosk.cabinet.scores import LETTERS
from kiosk.cabinet.view import SoftKey
from kiosk.screen import passing_fault
from kiosk.screen.art import lettering
from kiosk.screen.art.disk_cache import disk_cache
from kiosk.screen.art.image_cache import cached, image_cache
from kiosk.screen.art.lettering import label, measure, text, wrapped
from kiosk.screen.art.pen import Pen
from kiosk.screen.compositor import Compositor
from kiosk.screen.themes.loading import built_in
from kiosk.screen.widgets.signs import marquee_sign
from kiosk.text import ENGLISH, Language, figure, pgettext, tr
from tests import extremes, films, players_tour, service_rig, tour
from tests.pseudo_language import PSEUDO, untranslated
from tests.screen_rig import ScreenRig

LANDSCAPE, PORTRAIT = "320x240", "240x320"
OWNERS_TEXT = ("Card Cabinet", extremes.LONG_TITLE, "Every Rule", *players_tour.NAMES)
ALSO_ALLOWED = {  # by the name of a picture
    "a long name": ("The Arcade",),
    "mock panel": ("space", "h s b m c i"),  # the keyboard's keys
    **dict.fromkeys(("initials", "game over", "high scores"), (*LETTERS, "BAA")),
    "spelling a name": (*LETTERS, "l"),
    "System/About": (tour.HOST,),
    **dict.fromkeys(("Settings", "Settings/Language"), (*languages.BUILT_IN.values(),)),
    "blackjack chart": ("H S Dh",),
}
FILM_FRAMES = 3


@pytest.fixture
def drawn(monkeypatch):
    """Every string that reaches a font, on a screen in the pseudo-language."""
    words, mask = [], lettering._mask
    monkeypatch.setattr(lettering, "_mask", lambda *given: words.append(given[1]) or mask(*given))
    monkeypatch.setattr(ScreenRig, "language", PSEUDO)
    monkeypatch.setattr(Compositor, "present", lambda *_: [])  # nobody looks
    return words


def pixels(image):
    return pygame.image.tobytes(image.surface, "RGBA")


@pytest.mark.parametrize(
    ("stops", "size"),
    # Only blackjack's table has words that landscape lacks.
    [*((stops, LANDSCAPE) for stops in tour.TOURS), (tour.tables, PORTRAIT)],
)
def test_no_word_of_a_tour_misses_translation(drawn, stops, size):
    missed, read = {}, 0
    for name in stops(size):
        missed[name] = untranslated(drawn[read:], (*OWNERS_TEXT, *ALSO_ALLOWED.get(name, ())))
        read = len(drawn)
    assert any("«" in words for words in drawn)
    assert {name: words for name, words in missed.items() if words} == {}


@pytest.mark.parametrize("film", films.FILMS)
def test_no_word_of_an_animation_misses_translation(drawn, film):
    for rig, _, seconds in film(LANDSCAPE):
        for _ in range(FILM_FRAMES):
            rig.skip(seconds / FILM_FRAMES)
    assert any("«" in words for words in drawn)
    assert untranslated(drawn, OWNERS_TEXT) == set()


def test_no_word_of_the_real_menu_misses_translation(drawn, make_rig, tmp_path):
    with closing(service_rig.Operator(tmp_path, tour.MONEY)) as operator:
        pages = service_rig.every_page(operator.insert(20).press("cash_out"))
        views = {view.page.title: view for view in pages}
    rig = make_rig(size=LANDSCAPE, screen=tour.NO_PANEL)
    for view in views.values():
        rig.show_view(view)
    assert len(views) > 20
    device = "coin acceptor"  # its name in the ledger
    assert untranslated(drawn, (*OWNERS_TEXT, device, *operator.proper_names)) == set()


def test_the_check_passes_only_figures_cards_and_what_it_is_told_to():
    fine = [
        PSEUDO.say(tr("Hold {cards}", cards="Th Jk")),
        PSEUDO.say(tr("Bet").upper()),
        "K",
        "1,5 €",
        "REX",
    ]
    missed = ["Hold", "W", PSEUDO.say(tr("Win {amount}", amount="five")), f"{tr('Bet')} 5"]
    assert untranslated(fine + missed, allowed=["Rex's Bar"]) == set(missed)


@pytest.mark.usefixtures("display")
def test_lettering_measures_wraps_and_draws_the_translation():
    pen, words = Pen(1, language=PSEUDO), tr("Best play returns {share}", share=figure(0.5, ".1%"))
    said = "«Þéšţ þĺàý ŕéţüŕñš 50,0%»"
    assert wrapped(pen, words, 40, 2000) == [said]
    assert measure(pen, words, 40) == measure(Pen(1), said, 40)
    assert pixels(text(pen, words, 40)) == pixels(text(Pen(1), said, 40))


@pytest.mark.usefixtures("display")
def test_neither_cache_shows_one_languages_picture_in_another(tmp_path):
    title, pictures = tr("Royal flush"), set()
    # The last has the same locale as the one before it, as a corrected catalogue would.
    for language in (ENGLISH, PSEUDO, Language("de")):
        pen = Pen(0.1, language=language)
        with disk_cache.opened(tmp_path):
            picture = pixels(marquee_sign(pen, title))
        assert picture == pixels(marquee_sign(Pen(0.1), language.say(title)))
        pictures.add(picture)
    assert len(pictures) == 2


@pytest.mark.usefixtures("display")
def test_words_that_are_the_same_only_in_english_have_a_picture_each():
    class Meanings(NullTranslations):
        def pgettext(self, context, message):
            return context

    @cached
    def key(pen, soft):
        return text(pen, soft.label, 40)

    image_cache.reset(0)
    pen = Pen(1, language=Language("de", Meanings()))
    draws = pgettext("take cards", "Draw"), pgettext("a tie", "Draw"), "Draw"
    assert len({pixels(label(pen, words, 40)) for words in draws}) == 3
    assert len({pixels(key(pen, SoftKey(words))) for words in draws}) == 3


def test_a_broken_translation_is_reported_for_a_while(make_rig, monkeypatch, tmp_path):
    monkeypatch.setattr(ScreenRig, "language", None)  # so that the config chooses
    rig = make_rig(size=LANDSCAPE, game="jacks-or-better")
    english = rig.pixels
    (tmp_path / "languages").mkdir()
    (tmp_path / "languages" / "de.po").write_text("rubbish")
    settings = replace(rig.settings_with(cabinet={"language": "de"}), folder=tmp_path)
    rig.screen.configure(settings)
    words = "Some of de.po cannot be used. Attendant: run kiosk check."
    assert (rig.poll(), rig.wait(0).pixels != english) == ([Fault("language", words)], True)
    assert rig.skip(passing_fault.SECONDS).poll() == [Mended("language")]


@pytest.mark.usefixtures("display")
def test_a_tall_accent_is_flattened_and_not_cut():
    ink = pygame.mask.from_surface(text(Pen(1, theme=built_in("retro")), "Ñ", 200).surface)
    width = ink.get_size()[0]
    assert 0 < sum(ink.get_at((x, 1)) for x in range(width)) < width / 4  # the crest of the wave
