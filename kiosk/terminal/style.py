"""What a terminal can show: colour or not, and suit signs or only ASCII."""

import os
import re
import unicodedata
from enum import StrEnum
from typing import TextIO

from msgspec import Struct

from kiosk.cards.card import RANK_LETTERS, TEN, Card, Suit
from kiosk.errors import inert

_SIGNS = {Suit.CLUBS: "♣", Suit.DIAMONDS: "♦", Suit.HEARTS: "♥", Suit.SPADES: "♠"}
_IN_ASCII = str.maketrans("•×–’“”┌┐└┘─│░●…", '-x-\'""++++-|#o~')
_HARMLESS = ("Zs", "Cf", "Co", "Cn")  # wide spaces, joiners, and letters that Python does not know
_CODE = re.compile(r"\x1b\[[0-9;]*m")


class Ink(StrEnum):
    GOLD = "1;33"
    STRONG = "1"
    FAINT = "2"
    GOOD = "1;32"
    BAD = "1;31"
    SELECTED = "7"
    ALARM = "1;37;41"
    RED_CARD = "31;107"
    BLACK_CARD = "30;107"
    BLUE_CARD = "34;107"
    GREEN_CARD = "32;107"
    BACK = "37;41"


_TWO_INKS = {Suit.DIAMONDS: Ink.RED_CARD, Suit.HEARTS: Ink.RED_CARD}
_FOUR_INKS = _TWO_INKS | {Suit.DIAMONDS: Ink.BLUE_CARD, Suit.CLUBS: Ink.GREEN_CARD}


class Style(Struct, frozen=True):
    moves_cursor: bool = False
    colour: bool = False
    signs: bool = False
    four_colour: bool = False

    @classmethod
    def of(cls, stream: TextIO, four_colour: bool) -> "Style":
        capable = stream.isatty() and os.environ.get("TERM") != "dumb"
        # Python writes UTF-8 even in the C locale, whose terminal may not read it.
        locale = os.environ.get("LC_ALL") or os.environ.get("LANG")
        signs = (
            capable and stream.encoding.lower().startswith("utf") and locale not in ("C", "POSIX")
        )
        return cls(capable, capable and not os.environ.get("NO_COLOR"), signs, four_colour)

    def paint(self, words: str, ink: Ink) -> str:
        return f"\x1b[{ink}m{words}\x1b[0m" if self.colour and words else words

    def name_of(self, card: Card | None) -> str:
        if card is None:
            return "??"
        if not (self.signs and card.suit):
            return str(card)
        return ("10" if card.rank == TEN else RANK_LETTERS[card.rank]) + _SIGNS[card.suit]

    def ink_of(self, card: Card | None) -> Ink:
        inks = _FOUR_INKS if self.four_colour else _TWO_INKS
        if card is None:
            return Ink.BACK
        return inks.get(card.suit, Ink.BLACK_CARD) if card.suit else Ink.BLACK_CARD

    def finished(self, line: str) -> str:
        return (line if self.signs else line.translate(_IN_ASCII)).rstrip()


def one_line(words: str) -> str:
    """A name or a log line on one line, made unable to work the terminal."""
    return inert(re.sub(r"[\t-\r]", " ", words), keep=_HARMLESS)


def width_of(line: str) -> int:
    """How many columns it takes."""
    letters = (c for c in _CODE.sub("", line) if not unicodedata.combining(c))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in letters)


def padded(words: str, width: int, left: bool) -> str:
    gap = " " * (width - width_of(words))
    return words + gap if left else gap + words
