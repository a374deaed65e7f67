"""Words for a person, kept as a message and its values until a front end draws them.

A `Text` is a `str` that holds the English, so state lines, JSON and logs need nothing more. The
screen hands it to a `Language`, which looks the message up with gettext. A plain `str`, such as a
name that the owner typed, is the same in every language. So pass values to a whole sentence, and
never join a Text with `+` or an f-string, which would leave only its English.

>>> ngettext("{name} has {n} card", "{name} has {n} cards", 3, name="Hand 1")
'Hand 1 has 3 cards'
"""

from collections.abc import Iterable
from decimal import Decimal
from gettext import NullTranslations
from string import capwords
from typing import Any, Self

# What a Text is made from: a plain str, or one of the dicts that `Language.render` reads.
# The ledger stores these as JSON, so their keys never change.
Code = Any
BULLET = "  •  "  # between the parts of one line
WITHOUT_CENTS = {"円": "{}円", "원": "{}원"}  # which follow the figure in any language


class Language:
    """A gettext catalogue, with a locale's way of writing numbers and money."""

    def __init__(self, locale: str = "en", catalogue: NullTranslations | None = None) -> None:
        self.locale = locale
        self._catalogue = catalogue or NullTranslations()

    def __repr__(self) -> str:
        return f"Language({self.locale!r})"

    def speaks(self, language: str) -> bool:
        """Whether it is this language, of any region."""
        return self.locale.partition("_")[0] == language

    def say(self, words: str) -> str:
        """The words in this language, as a plain str."""
        return self.render(words.code) if isinstance(words, Text) else words

    def render(self, code: Code) -> str:
        if not isinstance(code, dict):
            return str(code)
        if "id" in code:
            values = {name: self.render(value) for name, value in code.get("values", {}).items()}
            return self._template(code).format_map(values)
        if "figure" in code:
            return self._figure(code["figure"])
        if "money" in code:
            return self._money(Decimal(code["money"]), code["symbol"])
        if "parts" in code:
            return self.render(code["between"]).join(map(self.render, code["parts"]))
        if "upper" in code:
            return self.render(code["upper"]).upper()
        if "title" in code:
            words = self.render(code["title"])
            return capwords(words) if self.speaks("en") else words
        if "lower" in code:
            words = self.render(code["lower"])
            return words if self.speaks("de") else words.lower()  # German nouns keep their capitals
        words = self.render(code["sentence"])
        starts_with_a_word = words.partition(" ")[0].rstrip(",.").isalpha()
        return words[:1].upper() + words[1:] if starts_with_a_word else words

    def _template(self, code: Code) -> str:
        if "plural" in code:
            return self._catalogue.ngettext(code["id"], code["plural"], code["values"]["n"])
        if "context" in code:
            return self._catalogue.pgettext(code["context"], code["id"])
        return self._catalogue.gettext(code["id"])

    def _figure(self, english: str) -> str:
        if self.locale == "en":
            return english
        from babel.numbers import get_decimal_symbol, get_group_symbol

        symbols = {",": get_group_symbol(self.locale), ".": get_decimal_symbol(self.locale)}
        return english.translate(str.maketrans(symbols))

    def _money(self, amount: Decimal, symbol: str) -> str:
        if symbol in WITHOUT_CENTS and amount == int(amount):
            return WITHOUT_CENTS[symbol].format(self._figure(f"{int(amount):,}"))
        if self.locale == "en":
            sign, gap = "-" if amount < 0 else "", " " if symbol[-1].isalpha() else ""
            return f"{sign}{symbol}{gap}{abs(amount):,}"
        from babel.numbers import format_currency

        return format_currency(amount, symbol, locale=self.locale, currency_digits=False)


ENGLISH = Language()


class Text(str):
    """English words that remember how they were made, so that they can be made in any language."""

    code: Code

    def __new__(cls, code: Code = "") -> Self:
        text = super().__new__(cls, ENGLISH.render(code))
        text.code = code
        return text

    def upper(self) -> "Text":
        return Text({"upper": self.code})

    def lower(self) -> "Text":
        return Text({"lower": self.code})


def tr(message: str, /, **values: str | int) -> Text:
    """A message to be translated, with a value for each `{name}` in it."""
    return Text({"id": message, "values": _codes(values)} if values else {"id": message})


def ngettext(singular: str, plural: str, n: int, /, **values: str | int) -> Text:
    """A message that depends on a count, which it may show as `{n}`."""
    return Text({"id": singular, "plural": plural, "values": _codes(values) | {"n": n}})


def pgettext(context: str, message: str, /, **values: str | int) -> Text:
    """A message whose English has other meanings elsewhere. `context` says which this is."""
    return Text({"id": message, "context": context, "values": _codes(values)})


def figure(value: int | float | Decimal, form: str = ",") -> Text:
    """A number in a `format` form, such as ".2%", with the language's decimal and group signs."""
    return Text({"figure": format(value, form)})


def joined(between: str, parts: Iterable[str]) -> Text:
    """Whole sentences, or the items of a list, in a row. Empty ones are left out."""
    return Text({"between": code_of(between), "parts": [code_of(part) for part in parts if part]})


def sentence(words: str) -> Text:
    """With a capital first letter, unless it starts with a path or the like."""
    return Text({"sentence": code_of(words)})


def title_case(words: str) -> Text:
    """With a capital to each word, in a language that writes its titles so."""
    return Text({"title": code_of(words)})


def as_text(words: str) -> Text:
    return words if isinstance(words, Text) else Text(words)


def code_of(value: str | int) -> Code:
    if isinstance(value, Text):
        return value.code
    return value if type(value) is int else str(value)


def _codes(values: dict[str, str | int]) -> dict[str, Code]:
    return {name: code_of(value) for name, value in values.items()}
