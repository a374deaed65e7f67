"""The small values that drivers emit, from any thread."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Pressed:
    button: str
    at: float = field(default_factory=time.monotonic, compare=False)


@dataclass(frozen=True)
class Released:
    button: str


@dataclass(frozen=True)
class Coin:
    device: str
    credits: int


@dataclass(frozen=True)
class Fault:
    device: str
    text: str  # a plain sentence, for the screen


@dataclass(frozen=True)
class Mended:
    device: str


Signal = Pressed | Released | Coin | Fault | Mended
Emit = Callable[[Signal], None]  # must only enqueue: it may neither block nor raise
