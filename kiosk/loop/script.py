"""The script language: reading its lines and what each one means."""

import codecs
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from kiosk.buttons import Button
from kiosk.cabinet.inputs import (
    MOCK_SOURCE,
    Input,
    Insert,
    OpenGame,
    Press,
    SetHands,
    SetSideBet,
    SignIn,
    Stack,
)
from kiosk.cards.card import parse_cards
from kiosk.errors import InputError, pick, quoted
from kiosk.fields import amount, argument, number, whole, wrong
from kiosk.money import CREDIT, MOST_COIN_CREDITS

LONGEST_LINE = 10_000
MOST_HANDS = 1000
LONGEST_WAIT = 7 * 24 * 3600
EXAMPLES = {
    "coin": "coin 5",
    "game": "game jacks-or-better",
    "press": "press deal",
    "stack": "stack As Kd",
    "wait": "wait 0.5",
    "screenshot": "screenshot hand.png",
    "state": "state",
    "hands": "hands 3",
    "side": "side pairs 1",
    "player": "player Ace",
}


class Wait(Struct, frozen=True):
    seconds: float


class Screenshot(Struct, frozen=True):
    path: Path


class PrintState(Struct, frozen=True):
    pass


class Quit(Struct, frozen=True):
    pass


Instruction = Input | Wait | Screenshot | PrintState | Quit


def lines_from(descriptor: int) -> Iterator[str]:
    """Each line as soon as it arrives. Unbuffered, so a blocked read cannot hold up the exit."""
    data = b""
    # Four bytes tell the encoding. A shorter first line must not wait for more, so it is padded.
    while len(data) < 4 and not re.search(rb"[\r\n]", data) and (more := _read(descriptor)):
        data += more
    decoder = codecs.getincrementaldecoder(json.detect_encoding(data.ljust(4)))(errors="replace")
    pending, after_return = "", False
    while data:
        if text := decoder.decode(data):
            rest = text.removeprefix("\n") if after_return else text
            text, after_return = rest, text.endswith("\r")
        *lines, pending = re.split(r"\r\n?|\n", pending + text)
        yield from lines
        if len(pending) > LONGEST_LINE:
            break
        data = _read(descriptor)
    if last := pending + decoder.decode(b"", final=True):
        yield last


def _read(descriptor: int) -> bytes:
    try:
        return os.read(descriptor, LONGEST_LINE)
    except OSError as error:
        raise InputError(f"cannot read the commands: {error.strerror}") from None


def words_of(line: str) -> tuple[str, str]:
    """The command and the rest, without any comment. Both are empty on a blank line."""
    if len(line) > LONGEST_LINE:
        raise InputError(f"the line is over {LONGEST_LINE:,} characters. Is it the right file?")
    command, rest, *_ = [*line.partition("#")[0].strip("\x1a").split(maxsplit=1), "", ""]
    return command, rest.strip()


def parse(line: str) -> list[Instruction]:
    """The whole line is checked before any of it runs."""
    written, rest = words_of(line)
    if not written:
        return []
    command = pick("command", written, EXAMPLES)
    if bool(rest.strip(", ")) != (command != "state"):
        problem = f"takes nothing, not {quoted(rest)}" if command == "state" else "needs more"
        raise InputError(f'{command} {problem}; write it as in "{EXAMPLES[command]}"')
    match command:
        case "coin":
            credits = argument("a coin", whole(1, MOST_COIN_CREDITS), rest)
            return [Insert(credits * CREDIT, MOCK_SOURCE)]
        case "game":
            return [OpenGame(rest)]
        case "hands":
            return [SetHands(argument("the number of hands", whole(1, MOST_HANDS), rest))]
        case "side":
            name, _, size = rest.replace("\t", " ").rpartition(" ")
            if not name:
                raise InputError(f'side needs more; write it as in "{EXAMPLES[command]}"')
            return [SetSideBet(name, argument("a side bet", amount(MOST_COIN_CREDITS), size))]
        case "player":
            return [SignIn(rest)]
        case "press":
            return [Press(pick("button", word, Button)) for word in rest.replace(",", " ").split()]
        case "stack":
            return [Stack(parse_cards(rest))]
        case "wait":
            return [Wait(float(argument("a wait", number(0, LONGEST_WAIT, places=18), rest)))]
        case "screenshot":
            return [Screenshot(argument("a screenshot", _file_name, rest))]
    return [PrintState()]


def _file_name(value: object) -> Path:
    name = str(value).strip("\"'")
    if not name.strip() or "\0" in name:
        raise wrong(name, "given a file's name")
    return Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib's raises for an unknown user)
