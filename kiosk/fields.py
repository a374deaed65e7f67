"""Reads a table of settings into typed values, noting each fault with its key."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal, InvalidOperation
from typing import TypeVar

from msgspec import Struct, field

from kiosk.errors import InputError, Name, pick, printable, quoted, spelling, unknown
from kiosk.money import CREDIT

T = TypeVar("T")
Default = TypeVar("Default")
Reader = Callable[[object], T]
KeyPath = tuple[str | int, ...]

MOST_FAULTS = 50
# Python calls these unprintable: no-break and wide spaces, and the joiners in emoji and Persian.
_HARMLESS = str.maketrans("", "", "\xa0\u202f\u3000\u200c\u200d")


class Problem(Struct, frozen=True):
    """A fault or a warning, and the key that it is about."""

    path: KeyPath
    message: str
    stray: bool = False  # nobody asked for the key

    def __str__(self) -> str:
        parts = (f"[{p + 1}]" if isinstance(p, int) else f".{printable(p)}" for p in self.path)
        return f"{''.join(parts).removeprefix('.')}: {self.message}"


class Problems(Struct):
    faults: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    asked: list[KeyPath] = field(default_factory=list)  # in every table

    @property
    def full(self) -> bool:
        return len(self.faults) >= MOST_FAULTS


class Fields:
    """One table. A faulty value is noted and read as its default, so one pass finds every fault."""

    def __init__(self, raw: Mapping[str, object], problems: Problems, path: KeyPath = ()) -> None:
        self.problems = problems
        self.path = path
        self.asked: list[str] = []
        self.defaults: Mapping[str, object] = {}  # sound values for keys that are left out
        self._given: dict[str, tuple[str, object]] = {}
        for key, value in raw.items():
            if spelling(key) in self._given:
                self.fault(key, f"repeats {quoted(self._given[spelling(key)][0])}; keep one")
            self._given[spelling(key)] = key, value

    def __contains__(self, key: str) -> bool:
        return spelling(key) in self._given

    def __iter__(self) -> Iterator[str]:
        """The keys that were given, for tables whose keys are data."""
        return (key for key, _ in list(self._given.values()) if not self.problems.full)

    def fault(self, key: str, message: str, stray: bool = False) -> None:
        if not self.problems.full:
            self.problems.faults.append(Problem((*self.path, key), message, stray))

    def has_fault(self, key: str) -> bool:
        here = [fault.path[-1] for fault in self.problems.faults if fault.path[:-1] == self.path]
        return any(spelling(str(faulted)) == spelling(key) for faulted in here)

    def warn(self, key: str, message: str) -> None:
        self.problems.warnings.append(Problem((*self.path, key), message))

    def get(self, key: str, read: Reader[T], default: Default) -> T | Default:
        self.asked.append(key)
        self.problems.asked.append((*self.path, key))
        if key not in self:
            return read(self.defaults[key]) if key in self.defaults else default
        written, value = self._given[spelling(key)]
        try:
            return read(value)
        except InputError as error:
            self.fault(written, str(error))
            return default

    def peek(self, key: str, read: Reader[T]) -> T | None:
        """The value, or None if it is missing or faulty. Nothing is noted."""
        try:
            return read(self._given[spelling(key)][1])
        except (KeyError, InputError):
            return None

    def require(self, key: str, read: Reader[T], example: str) -> T | None:
        if key not in self:
            self.fault(key, f"is missing; add a line such as {key} = {example}")
        return self.get(key, read, None)

    def table(self, key: str) -> "Fields":
        nothing: Mapping[str, object] = {}
        return Fields(self.get(key, _table, nothing), self.problems, (*self.path, key))

    def tables(self, key: str, most: int) -> list["Fields"]:
        """An array of tables; a lone `[key]` counts as an array of one."""
        read = list_of(_table, most)
        rows = self.get(key, lambda v: read([v] if isinstance(v, dict) else v), None) or ()
        return [Fields(row, self.problems, (*self.path, key, i)) for i, row in enumerate(rows)]

    def inherit(self, base: Mapping[str, object]) -> None:
        """Fills in the keys, and the rows of inner tables, that were left out."""
        for key, inherited in base.items():
            written, value = self._given.setdefault(spelling(key), (key, inherited))
            self._given[spelling(key)] = written, _laid_over(inherited, value)

    def finish(self, what: str = "key") -> None:
        """Every key that nobody asked for is a fault."""
        asked = {spelling(key) for key in self.asked}
        for key in self:
            if spelling(key) not in asked:
                self.fault(key, unknown(what, key, self.asked), stray=True)


def _laid_over(base: object, value: object) -> object:
    if not isinstance(value, dict) or not isinstance(base, dict):
        return value
    given, under = set(map(spelling, value)), {spelling(key): v for key, v in base.items()}
    rest = {key: v for key, v in base.items() if spelling(key) not in given}
    # An inner table that is written empty stays so, which is how to take one off.
    return rest | {key: v and _laid_over(under.get(spelling(key)), v) for key, v in value.items()}


def wrong(value: object, wanted: str) -> InputError:
    match value:
        case bool():
            shown = str(value).lower()
        case str():
            shown = quoted(value)
        case list():
            shown = f"a list of {len(value)}"
        case dict():
            shown = "a table"
        case int() if value.bit_length() > 128:
            shown = "so large a number"
        case _:
            shown = printable(str(value))
    return InputError(f"must be {wanted}, not {shown}")


def argument(what: str, read: Reader[T], written: str) -> T:
    """A value from a command or a script, which has no key to name it in an error."""
    try:
        return read(written)
    except InputError as error:
        raise InputError(f"{what} {error}") from None


def _table(value: object) -> Mapping[str, object]:
    if not isinstance(value, dict):
        raise wrong(value, "a table of keys")
    return value


def flag(value: object) -> bool:
    if isinstance(value, str) and spelling(value) in ("true", "false"):
        return spelling(value) == "true"
    if not isinstance(value, bool):
        raise wrong(value, "true or false")
    return value


def text(longest: int) -> Reader[str]:
    def read(value: object) -> str:
        if not isinstance(value, str) or not value.strip():
            raise wrong(value, "some text in quotes")
        if len(value) > longest:
            raise InputError(f"is {len(value)} characters long; shorten it to {longest}")
        if not value.translate(_HARMLESS).isprintable():
            raise wrong(value, "one line with no control characters")
        return value.strip()

    return read


def choice(what: str, names: Iterable[Name]) -> Reader[Name]:
    valid = tuple(names)

    def read(value: object) -> Name:
        if not isinstance(value, str):
            raise wrong(value, f"a name in quotes, such as {quoted(valid[0])}")
        return pick(what, value, valid)

    return read


def number(low: int | Decimal, high: int, places: int = 2) -> Reader[Decimal]:
    """An exact number, quoted or not, with at most so many decimal places."""
    kind = "a number" if places else "a whole number"
    decimals = f" with at most {places} decimals" if places else ""
    wanted = f"{kind} from {low} to {high:,}{decimals}"

    def read(value: object) -> Decimal:
        if isinstance(value, bool) or not isinstance(value, int | str | Decimal):
            raise wrong(value, wanted)
        if isinstance(value, int) and not int(low) <= value <= high:
            raise wrong(value, wanted)  # before Decimal, which is slow to take a huge one
        try:
            exact = Decimal(_with_a_point(value) if isinstance(value, str) else value)
        except InvalidOperation:
            raise wrong(value, wanted) from None
        if not exact.is_finite() or not low <= exact <= high or exact != round(exact, places):
            raise wrong(value, wanted)
        return exact

    return read


def _with_a_point(written: str) -> str:
    """A number with a decimal comma, such as "0,10", as "0.10"."""
    if found := re.fullmatch(r"\s*([1-9][0-9]{0,2}),([0-9]{3})\s*", written):
        large, small = "".join(found.groups()), ".".join(found.groups()).rstrip("0").rstrip(".")
        raise InputError(
            f"{quoted(written)} could be {large} or {small}, as a comma marks thousands in some "
            f"countries and decimals in others; write {large} or {small}"
        )
    return written.replace(",", ".")


def whole(low: int, high: int) -> Reader[int]:
    read = number(low, high, places=0)
    return lambda value: int(read(value))


def amount(most_credits: int, least: int = 0) -> Reader[int]:
    """A number of credits, read as hundredths. `least` is in hundredths too."""
    read = number(Decimal(least) / CREDIT, most_credits)
    return lambda value: int(read(value) * CREDIT)


def list_of(read: Reader[T], most: int) -> Reader[tuple[T, ...]]:
    def read_all(value: object) -> tuple[T, ...]:
        if not isinstance(value, list):
            raise wrong(value, "a list in square brackets")
        if len(value) > most:
            raise wrong(value, f"a list of at most {most}")
        return tuple(read(item) for item in value)

    return read_all
