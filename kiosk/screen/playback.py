"""Plays back what the ledger already holds: a card at a time, and then the win counting up."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.messages import Notice
from kiosk.cabinet.state import Speed
from kiosk.cabinet.view import SoftKey, Update, View
from kiosk.games.table import Beat, Cue, Table
from kiosk.money import CREDIT
from kiosk.screen.clock import Clock

MOVE_SECONDS = 0.2
PAUSE_BEFORE_COUNT = 0.2  # longer than a double tap, since a press during the count acts
TICK_SECONDS = 0.07
BET_SOUNDS = 5

PACE = {Speed.SLOW: 1.5, Speed.NORMAL: 1.0, Speed.FAST: 0.5, Speed.TURBO: 0.2}
CUE_SECONDS = {Cue.CLEAR: 0.22, Cue.DEAL: 0.25, Cue.HOLD: 0.0}
CUE_SOUNDS = {Cue.CLEAR: "card", Cue.DEAL: "flip", Cue.HOLD: "hold"}
NOTICE_SOUNDS = {Notice.BUTTON: "button", Notice.COIN: "coin", Notice.CASHED_OUT: "cash-out"}


class Cheer(IntEnum):
    """Each is the least multiple of the stake that earns it."""

    NONE = 0
    BLINK = 1
    SHINE = 4
    SHOWER = 20
    JACKPOT = 200

    @classmethod
    def of(cls, win: int, staked: int) -> "Cheer":
        return max(c for c in cls if win >= c * staked) if win > staked else cls.NONE


COUNT_SECONDS = {Cheer.BLINK: 0.8, Cheer.SHINE: 1.8, Cheer.SHOWER: 3.5, Cheer.JACKPOT: 8.0}
CHEER_SOUNDS = {
    Cheer.NONE: "count",
    Cheer.BLINK: "win-small",
    Cheer.SHINE: "win-medium",
    Cheer.SHOWER: "win-large",
    Cheer.JACKPOT: "win-large",
}


@dataclass(frozen=True)
class Motion:
    before: Table | None
    start: float
    seconds: float


@dataclass(frozen=True)
class Count:
    start: float
    seconds: float

    @property
    def end(self) -> float:
        return self.start + self.seconds


@dataclass(frozen=True)
class Shown:
    """The view as far as it has been played back. Nothing in it gives a result away early."""

    view: View
    motion: Motion | None = None  # while cards are being dealt
    count: Count | None = None
    cheer: Cheer = Cheer.NONE
    settled_at: float = 0


class Playback:
    def __init__(self, view: View, sound: Callable[[str], None]) -> None:
        self.view = view
        self._sound = sound
        self._beats: deque[Beat] = deque()
        self._table = view.table
        self._motion: Motion | None = None
        self._next_at = 0.0
        self._win_due = False
        self._count: Count | None = None
        self._ticks = 0
        self._settled_at = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._motion or self._count)

    def counting(self, now: float) -> bool:
        return self._count is not None and now >= self._count.start

    def holds_a_card_on_show(self, button: Button) -> bool:
        place = self.view.keys[HOLDS.index(button)].holds if button in HOLDS else None
        if place is None or not self._table or not self._table.hands:
            return False
        cards = self._table.hands[0].cards
        return any(dealt and dealt.card for dealt in cards[place : place + 1])

    def show(self, update: Update, now: float) -> None:
        view = update.view
        beats = [event for event in update.events if isinstance(event, Beat)]
        if beats or view.focus != self.view.focus:
            self.finish(now)
        if set(view.faults) - set(self.view.faults):
            self._sound("fault")
        self.view = view
        for event in update.events:
            if event is Notice.BET:
                step = view.game.bets.index(view.bet) * BET_SOUNDS // len(view.game.bets)
                self._sound(f"bet-{step + 1}")
            elif isinstance(event, Notice) and event in NOTICE_SOUNDS:
                self._sound(NOTICE_SOUNDS[event])
        if beats:
            self._beats.extend(beats)
            self._win_due, self._next_at = Notice.WON in update.events, now
            self._advance(Clock(now))
        elif not self._motion:
            self._table = view.table

    def finish(self, now: float) -> None:
        if self._motion:
            self._beats.clear()
            self._settle(now)
        self._count = None

    def shown(self, clock: Clock) -> Shown:
        self._advance(clock)
        view = self.view
        if self._motion:
            return Shown(self._while_dealing(), self._motion)
        if self._count:
            share = max(0, clock.now - self._count.start) / self._count.seconds
            counted = math.floor(view.win // CREDIT * share) * CREDIT
            view = replace(view, win=counted, credits=view.credits - view.win + counted)
        return Shown(view, None, self._count, self._cheer(), self._settled_at)

    def _advance(self, clock: Clock) -> None:
        pace = PACE[self.view.speed]
        while self._beats and clock.reached(self._next_at):
            beat = self._beats.popleft()
            seconds = CUE_SECONDS[beat.cue] * pace
            self._motion = Motion(self._table, self._next_at, min(seconds, MOVE_SECONDS))
            self._table = beat.table
            self._next_at += seconds if self._beats else self._motion.seconds
            self._sound(CUE_SOUNDS[beat.cue])
        if self._motion and not self._beats and clock.reached(self._next_at):
            self._settle(clock.now)
        if self._count and clock.reached(self._count.start):
            if clock.reached(self._count.end):
                self._count = None
            elif (ticks := clock.beat(TICK_SECONDS, self._count.start) + 1) != self._ticks:
                self._ticks = ticks
                self._sound("count")

    def _settle(self, now: float) -> None:
        self._motion, self._table, self._settled_at = None, self.view.table, now
        if self._win_due:
            self._win_due = False
            cheer = self._cheer()
            self._sound(CHEER_SOUNDS[cheer])
            if cheer:
                seconds = min(COUNT_SECONDS[cheer], 2 * TICK_SECONDS * self.view.win / CREDIT)
                hurried = 1 if cheer is Cheer.JACKPOT else min(1, PACE[self.view.speed])
                self._count, self._ticks = Count(now + PAUSE_BEFORE_COUNT, seconds * hurried), 0

    def _cheer(self) -> Cheer:
        table = self.view.table
        return Cheer.of(self.view.win, table.bet) if table else Cheer.NONE

    def _while_dealing(self) -> View:
        """Credits, bet, keys and lamps would each tell how the round ends."""
        view = self.view
        assert self._table
        live = tuple(button for button in HOLDS if self.holds_a_card_on_show(button))
        keys = (k if b in live else SoftKey() for b, k in zip(HOLDS, view.keys, strict=True))
        return replace(
            view,
            table=self._table,
            credits=view.credits - view.win,
            bet=self._table.bet,
            win=0,
            in_round=True,
            lit=live,
            keys=tuple(keys),
            prompt=self._table.message or "Good luck",
        )
