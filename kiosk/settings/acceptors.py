"""`[[acceptor]]`."""

import re
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TypeVar

from hardware.coins import (
    BILL_ADDRESS,
    CHANNELS,
    COIN_ADDRESS,
    Acceptor,
    ByteAcceptor,
    CcTalkAcceptor,
    Frame,
    Inhibit,
    Level,
    LineAcceptor,
    PulseAcceptor,
    Sender,
    byte,
    line,
)
from kiosk.errors import InputError, quoted
from kiosk.fields import Fields, choice, text, whole
from kiosk.money import MOST_COIN_CREDITS
from kiosk.settings.claims import Claims
from kiosk.settings.panel import INPUT_ONLY_PINS, bcm_pin
from kiosk.settings.ports import read_port, read_seat

Code = TypeVar("Code", bound=Hashable)

MOST_ACCEPTORS = 16
PROTOCOLS = ("byte", "line", "cctalk", "cctalk-bill", "pulse")
USUAL_BAUD = {"byte": 4800, "line": 9600}
KEYS_OF_ANY_PROTOCOL = (
    *("port", "baud", "parity", "coins", "frame", "pattern", "address", "checksum"),
    *("pin", "active", "credits_per_pulse", "inhibit_pin", "inhibit_active"),
)


def read_acceptors(root: Fields, claims: Claims) -> tuple[Acceptor, ...]:
    tables = root.tables("acceptor", MOST_ACCEPTORS)
    return tuple(filter(None, (_read_acceptor(fields, claims) for fields in tables)))


def _read_acceptor(fields: Fields, claims: Claims) -> Acceptor | None:
    protocol = fields.require("protocol", choice("protocol", PROTOCOLS), '"byte"')
    acceptor: Acceptor
    match protocol:
        case None:
            if "protocol" not in fields:  # it may be there, misspelt
                fields.asked += KEYS_OF_ANY_PROTOCOL
                fields.finish()
            return None
        case "pulse":
            acceptor = _read_pulse(fields, claims)
        case "cctalk" | "cctalk-bill":
            bills = protocol == "cctalk-bill"
            port, address, checksum = read_seat(
                fields, claims, BILL_ADDRESS if bills else COIN_ADDRESS
            )
            coins = _read_coins(fields, whole(1, CHANNELS))
            acceptor = CcTalkAcceptor(port, coins, address, checksum, bills)
        case _:
            acceptor = _read_sender(fields, claims, protocol)
    acceptor = replace(acceptor, inhibit=_read_inhibit(fields, claims))
    fields.finish()
    return acceptor


def _read_sender(fields: Fields, claims: Claims, protocol: str) -> Sender:
    port = read_port(fields, USUAL_BAUD[protocol])
    claims.port(fields, port, address=None)
    if protocol == "byte":
        frame = fields.get("frame", choice("frame", Frame), Frame.PLAIN)
        return ByteAcceptor(port, _read_coins(fields, _byte_code), frame)
    pattern = fields.get("pattern", _pattern, line.DEFAULT_PATTERN)
    acceptor = LineAcceptor(port, _read_coins(fields, _line_code), pattern)
    for code in acceptor.coins:
        if pattern == line.DEFAULT_PATTERN and not code.isdigit():
            advice = "the default pattern reads only digits, so set pattern"
            fields.warn("coins", f"{quoted(code)} can never be credited; {advice}")
    return acceptor


def _read_pulse(fields: Fields, claims: Claims) -> PulseAcceptor:
    pin = fields.require("pin", bcm_pin, "2")
    active = fields.get("active", choice("level", Level), Level.LOW)
    if pin in INPUT_ONLY_PINS and active is Level.HIGH:
        fields.fault("pin", f'pin {pin} has a fixed pull-up, so it needs active = "low"')
    elif pin is not None:
        claims.pin(fields, "pin", pin)
    credits = fields.get("credits_per_pulse", whole(1, MOST_COIN_CREDITS), 1)
    return PulseAcceptor(pin or 0, credits, active)


def _read_inhibit(fields: Fields, claims: Claims) -> Inhibit | None:
    pin = fields.get("inhibit_pin", bcm_pin, None)
    active = fields.get("inhibit_active", choice("level", Level), Level.LOW)
    if pin is None:
        if "inhibit_active" in fields and "inhibit_pin" not in fields:
            fields.warn("inhibit_active", "does nothing until inhibit_pin is set too")
        return None
    claims.pin(fields, "inhibit_pin", pin)
    return Inhibit(pin, active)


def _read_coins(acceptor: Fields, read_code: Callable[[str], Code]) -> dict[Code, int]:
    fields = acceptor.table("coins")
    if not list(fields) and not acceptor.has_fault("coins"):
        advice = "learn them in the service menu, or give each code's credits, as in { 1 = 1 }"
        acceptor.warn("coins", f"lists no coin, so none is credited; {advice}")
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
