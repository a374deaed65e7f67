"""A made-up language with no ASCII letter in it, so that a word which missed gettext stands out."""

import re
from gettext import NullTranslations
from string import ascii_letters

from kiosk.text import Language

LOOKALIKES = "àþçđéŧğĥîĵķĺŋñöþðŕšţüŭŵķýž"  # Latin letters that every bundled font has
ACCENTED = str.maketrans(ascii_letters, LOOKALIKES + LOOKALIKES.upper())
PLACEHOLDER = re.compile(r"(\{[^{}]*\})")
CARD = re.compile(r"[JQKA]|[2-9TJQKA][cdhs]|Jk")


class PseudoCatalogue(NullTranslations):
    """Turns "Hand {n}" into "«Ĥàñđ {n}»"."""

    def gettext(self, message):
        parts = PLACEHOLDER.split(message)
        parts[::2] = [part.translate(ACCENTED) for part in parts[::2]]
        return f"«{''.join(parts)}»"

    def ngettext(self, singular, plural, n):
        return self.gettext(singular if n == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)


PSEUDO = Language("de", PseudoCatalogue())  # a locale whose figures differ from English ones


def untranslated(words, allowed=()):
    """Those of the strings, as said in PSEUDO, that still have an English word in them.

    Figures and cards pass. So do the words in `allowed`: the owner's own text, or names of keys.
    """
    known = {word.lower() for phrase in allowed for word in _ascii_words(phrase)}
    return {
        line
        for line in words
        if any(not CARD.fullmatch(w) and w.lower() not in known for w in _ascii_words(line))
    }


def _ascii_words(line):
    return [word for word in re.findall("[A-Za-z0-9]+", line) if not word.isdigit()]
