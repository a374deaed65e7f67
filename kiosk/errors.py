"""Errors that a person caused and can mend, and the spelling help that goes with them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

Name = TypeVar("Name", bound=str)
Guess = Callable[[str, Iterable[str]], str | None]  # which of the names a word was meant to be

LONGEST_QUOTE = 60
MOST_LISTED = 30


class InputError(Exception):
    """Shown as a message, never as a traceback. It names the cause and the fix."""

    @property
    def text(self) -> str:
        """The message, still a Text if it was given as one."""
        return self.args[0] if self.args and isinstance(self.args[0], str) else str(self)


@lru_cache(maxsize=512)
def spelling(word: str) -> str:
    """What `Max_Bet`, `max-bet` and `MAX BET` have in common."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", word).strip().casefold())


def inert(text: str, keep: tuple[str, ...] = ()) -> str:
    """Text with an escape for each unprintable character whose Unicode category is not kept."""
    return "".join(
        c if c.isprintable() or unicodedata.category(c) in keep else ascii(c)[1:-1] for c in text
    )


def printable(text: str, longest: int = LONGEST_QUOTE) -> str:
    """Inert text, cut short so that it cannot flood a message."""
    return inert(text) if len(text) <= longest else f"{inert(text[:longest])}..."


def quoted(text: str) -> str:
    return f'"{printable(text)}"'


def nearest(word: str, names: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(spelling(word)[:LONGEST_QUOTE], list(names), n=1)), None)


def unknown(what: str, word: str, valid: Iterable[str], guess: Guess = nearest) -> str:
    """A sentence that names the nearest valid spelling, or else every one."""
    names = {spelling(name): name for name in valid}
    if meant := guess(word, names):
        return f"unknown {what} {quoted(word)}; did you mean {quoted(names[meant])}?"
    listed = list(names.values())
    if len(listed) > MOST_LISTED:
        listed[MOST_LISTED:] = ["..."]
    return f"unknown {what} {quoted(word)}; choose from {', '.join(listed)}"


def pick(what: str, word: str, valid: Iterable[Name], guess: Guess = nearest) -> Name:
    """The valid name that `word` spells."""
    names = {spelling(name): name for name in valid}
    if spelling(word) not in names:
        raise InputError(unknown(what, word, names.values(), guess))
    return names[spelling(word)]
