"""Coin acceptors: each protocol is free of I/O, under one thin thread that owns the port."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum


class Parity(StrEnum):
    NONE = "none"
    EVEN = "even"
    ODD = "odd"


class Frame(StrEnum):
    PLAIN = "plain"
    HEADER = "header"
    CHECKED = "checked"


@dataclass(frozen=True)
class Port:
    path: str
    baud: int
    parity: Parity = Parity.NONE


@dataclass(frozen=True)
class ByteAcceptor:
    port: Port
    coins: Mapping[int, int]  # code: credits
    frame: Frame = Frame.PLAIN


@dataclass(frozen=True)
class LineAcceptor:
    port: Port
    coins: Mapping[str, int]
    pattern: str


Acceptor = ByteAcceptor | LineAcceptor
