"""`[[acceptor]]`."""

import re
from collections.abc import Callable, Hashable
from typing import TypeVar

from hardware.coins import Acceptor, ByteAcceptor, Frame, LineAcceptor, Parity, Port, byte, line
from kiosk.errors import InputError, quoted
from kiosk.fields import Fields, choice, text, whole
from kiosk.money import MOST_COIN_CREDITS

Code = TypeVar("Code", bound=Hashable)

MOST_ACCEPTORS = 16
USUAL_BAUD = {"byte": 4800, "line": 9600}
KEYS_OF_ANY_PROTOCOL = ("port", "baud", "parity", "coins", "frame", "pattern")


def read_acceptors(root: Fields) -> tuple[Acceptor, ...]:
    acceptors: list[Acceptor] = []
    for fields in root.tables("acceptor", MOST_ACCEPTORS):
        if acceptor := _read_acceptor(fields):
            if any(other.port.path == acceptor.port.path != "" for other in acceptors):
                fields.fault("port", "is already used by another acceptor; each needs its own")
            acceptors.append(acceptor)
    return tuple(acceptors)


def _read_acceptor(fields: Fields) -> Acceptor | None:
    protocol = fields.require("protocol", choice("protocol", USUAL_BAUD), '"byte"')
    if protocol is None:
        if "protocol" not in fields:  # it may be there, misspelt
            fields.asked += KEYS_OF_ANY_PROTOCOL
            fields.finish()
        return None
    port = Port(
        fields.require("port", text(500), '"/dev/ttyUSB0"') or "",
        fields.get("baud", whole(50, 4_000_000), USUAL_BAUD[protocol]),
        fields.get("parity", choice("parity", Parity), Parity.NONE),
    )
    acceptor: Acceptor
    if protocol == "byte":
        frame = fields.get("frame", choice("frame", Frame), Frame.PLAIN)
        acceptor = ByteAcceptor(port, _read_coins(fields, _byte_code), frame)
    else:
        pattern = fields.get("pattern", _pattern, line.DEFAULT_PATTERN)
        acceptor = LineAcceptor(port, _read_coins(fields, _line_code), pattern)
        for code in acceptor.coins:
            if pattern == line.DEFAULT_PATTERN and not code.isdigit():
                advice = "the default pattern reads only digits, so set pattern"
                fields.warn("coins", f"{quoted(code)} can never be credited; {advice}")
    fields.finish()
    return acceptor


def _read_coins(acceptor: Fields, read_code: Callable[[str], Code]) -> dict[Code, int]:
    fields = acceptor.table("coins")
    if not list(fields) and not acceptor.has_fault("coins"):
        acceptor.fault("coins", "lists no coin; give each code's credits, as in { 1 = 1, 5 = 5 }")
    coins: dict[Code, int] = {}
    for key in fields:
        try:
            code = read_code(key)
        except InputError as error:
            fields.fault(key, f"a coin's code {error}")
            continue
        if code in coins:
            fields.fault(key, "is the same code as an earlier one; keep one")
        coins[code] = fields.get(key, _coin_credits, 0)
    return coins


def _byte_code(key: str) -> int:
    in_hex = re.fullmatch(r"0[xX][0-9a-fA-F]{1,2}", key)
    return whole(byte.LOWEST_CODE, byte.HIGHEST_CODE)(int(key, 16) if in_hex else key)


def _line_code(key: str) -> str:
    return line.plain_code(text(line.LONGEST_LINE)(key))


def _coin_credits(value: object) -> int:
    if isinstance(value, dict):
        raise InputError('has a dot in its code; put the code in quotes, as in "0.50" = 2')
    return whole(1, MOST_COIN_CREDITS)(value)


def _pattern(value: object) -> str:
    pattern = text(line.LONGEST_LINE)(value)
    try:
        re.compile(pattern, re.ASCII)
    except (re.error, OverflowError, ValueError) as error:
        raise InputError(f"{quoted(pattern)} is not a regular expression: {error}") from None
    return pattern
