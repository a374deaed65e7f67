"""Plays back what the ledger already holds: a card at a time, and then the win counting up.

A round is settled and saved before any of it is seen. An update brings the final view, and the
beats that led to it, each with its own table. `Playback` steps through them by the clock, and gives
scenes a `Shown`: the view with whatever is still to come held back. So a press can skip to the end
at any moment, and a power cut loses only an animation.
"""

import math
from collections import deque
from collections.abc import Callable, Collection

from msgspec import Struct
from msgspec.structs import replace

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.inputs import Press
from kiosk.cabinet.outcome import CabinetEvent
from kiosk.cabinet.press_gate import BIG_WIN_SECONDS, PressGate
from kiosk.cabinet.state import Mode, Speed
from kiosk.cabinet.view import SoftKey, Update, View
from kiosk.cabinet.win_tier import WinTier
from kiosk.engine.table import Beat, Cue, Table
from kiosk.money import CREDIT
from kiosk.screen.clock import Clock
from kiosk.text import tr

PAUSE_BEFORE_COUNT = 0.2  # longer than a double tap, since a press during the count acts
TICK_SECONDS = 0.07
BET_SOUNDS = 5
AFTER_THE_LOCK = 1.5  # the least that a big win goes on for, so that there is something to end
POOL_RISE_SECONDS, POOL_WIN_SECONDS = 1.2, 12.0

PACE = {Speed.SLOW: 1.5, Speed.NORMAL: 1.0, Speed.FAST: 0.5, Speed.TURBO: 0.2}
CUES = {  # seconds until the next beat, how many of them the movement takes, and the sound
    Cue.SHUFFLE: (1.1, 1.1, "shuffle"),
    Cue.CLEAR: (0.22, 0.2, "card"),
    Cue.DEAL: (0.25, 0.2, "flip"),
    Cue.DEAL_ALL: (0.25, 0.2, "flip"),
    Cue.HOLD: (0.0, 0.0, "hold"),
    Cue.SLIDE: (0.42, 0.28, "card"),
    Cue.REVEAL: (0.8, 0.28, "flip"),
    Cue.STAKE: (0.35, 0.25, "chips"),
    Cue.PAUSE: (0.7, 0.7, ""),
}
NOTICE_SOUNDS = {
    CabinetEvent.BUTTON: "button",
    CabinetEvent.COIN: "coin",
    CabinetEvent.WON: "win-medium",  # in the sound test; in play it depends on the win
    CabinetEvent.COIN_OUT: "coin-out",
    CabinetEvent.CASHED_OUT: "cash-out",
    CabinetEvent.GAME_OVER: "game-over",
    CabinetEvent.TOP_PRIZE: "win-large",
    CabinetEvent.QUESTION: "bet-5",
}


COUNT_SECONDS = {WinTier.BLINK: 0.8, WinTier.SHINE: 1.8, WinTier.SHOWER: 3.5, WinTier.JACKPOT: 8.0}
WIN_SOUNDS = {
    WinTier.NONE: "count",
    WinTier.BLINK: "win-small",
    WinTier.SHINE: "win-medium",
    WinTier.SHOWER: "win-large",
    WinTier.JACKPOT: "win-large",
}


class Motion(Struct, frozen=True):
    """The beat that is being animated, and the table that it starts from."""

    before: Table | None
    start: float
    seconds: float
    cue: Cue


class CountUp(Struct, frozen=True):
    start: float
    seconds: float

    @property
    def end(self) -> float:
        return self.start + self.seconds


class Shown(Struct, frozen=True):
    """The view as far as it has been played back. Nothing in it gives a result away early."""

    view: View
    motion: Motion | None = None  # while cards are being dealt
    count: CountUp | None = None
    win_tier: WinTier = WinTier.NONE
    settled_at: float = 0
    just_played: bool = False  # so any change of wager is the credits' doing, not the player's

    @property
    def table(self) -> Table | None:
        """The cards so far, or None before the first deal."""
        return self.view.table


class Playback:
    def __init__(self, view: View, sound: Callable[[str], None], scripted: bool = False) -> None:
        self._scripted = scripted  # a script's presses are never ignored
        self.view = view
        self.gate = PressGate()
        self._sound = sound
        self._beats: deque[Beat] = deque()
        self._table = view.table
        self._motion: Motion | None = None
        self._next_at = 0.0
        self._after_the_beats: list[CabinetEvent] = []
        self._count: CountUp | None = None
        self._ticks = 0
        self._settled_at = 0.0
        self._just_played = False
        self._pool_before, self._beats_began = 0, 0.0

    @property
    def busy(self) -> bool:
        return bool(self._motion or self._count)

    def show(self, update: Update, now: float) -> None:
        view = update.view
        beats = [event for event in update.events if isinstance(event, Beat)]
        if beats or view.page or view.focus != self.view.focus:
            self.finish(now)
        if set(view.faults) - set(self.view.faults):
            self._sound("fault")
        if view.game_on_table != self.view.game_on_table:
            self._table = None
        from_service = self.view.page is not None
        other_wager = (view.hands, view.bet) != (self.view.hands, self.view.bet)
        if other_wager or (update.events and not self.busy):
            self._just_played = bool(beats)
        if beats:
            self._pool_before, self._beats_began = self.view.pool or 0, now
        self.view = view
        notices = [event for event in update.events if isinstance(event, CabinetEvent)]
        if beats:
            self._beats.extend(beats)
            self._after_the_beats, self._next_at = notices, now
            self._advance(Clock(now))
            return
        self._announce(notices, now)
        if not self._motion:
            if self._table != view.table and not from_service:
                self._settled_at = now
            self._table = view.table

    def admit(self, button: Button, at: float) -> Press | None:
        """Any press finishes the animation. It acts too if the player can see what it acts on.

        But a big win locks the buttons, and the first press after that only ends it.
        """
        counting = self._count is not None and at >= self._count.start
        seen = self.gate.had_time(self.view.focus, at) or self._holds_a_card_on_show(button)
        stale = self.gate.is_for_the_old_meaning(button, at)
        self._finish_the_beats(at)
        if at < self.gate.locked_until:
            return None
        celebrating = self._count is not None and self._win_tier() in BIG_WIN_SECONDS
        self._count = None
        acts = (counting or seen) and not (stale or celebrating)
        return Press(button, self.view.focus) if acts else None

    def finish(self, now: float) -> None:
        self._finish_the_beats(now)
        self._count, self.gate.locked_until = None, -math.inf

    def _finish_the_beats(self, now: float) -> None:
        if self._motion:
            self._beats.clear()
            self._settle(now)

    def shown(self, clock: Clock) -> Shown:
        self._advance(clock)
        view = self.view
        if self._motion:
            return Shown(self._without_ignored(self._while_dealing(clock), clock), self._motion)
        if self._count:
            share = max(0, clock.now - self._count.start) / self._count.seconds
            counted = math.floor(view.win // CREDIT * share) * CREDIT
            view = replace(view, win=counted, credits=view.credits - view.win + counted)
            if view.table and view.table.pool_won:
                view = replace(view, pool=view.table.pool)
        if not clock.reached(self.gate.locked_until):
            keys = tuple(SoftKey(key.label) for key in view.keys)
            view = replace(view, lit=(), keys=keys, button_names=(), hint_button=None)
        else:
            view = self._without_ignored(view, clock)
        tier = self._win_tier()
        return Shown(view, None, self._count, tier, self._settled_at, self._just_played)

    def _without_ignored(self, view: View, clock: Clock) -> View:
        ignored, until = self.gate.ignored_on(None if self._motion else self.view, clock.now)
        if self._scripted or not ignored or clock.reached(until):
            return view
        return unlit(view, ignored)

    def _holds_a_card_on_show(self, button: Button) -> bool:
        place = self.view.keys[HOLDS.index(button)].holds if button in HOLDS else None
        if place is None or not self._table or not self._table.hands:
            return False
        cards = self._table.hands[0].cards
        return any(dealt and dealt.card for dealt in cards[place : place + 1])

    def _advance(self, clock: Clock) -> None:
        pace = PACE[self.view.speed]
        while self._beats and clock.reached(self._next_at):
            beat = self._beats.popleft()
            seconds, moving, sound = CUES[beat.cue]
            seconds *= pace
            self._motion = Motion(self._table, self._next_at, min(seconds, moving), beat.cue)
            self._table = beat.table
            self._next_at += seconds if self._beats else self._motion.seconds
            if sound:
                self._sound(sound)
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
        self._announce(self._after_the_beats, now)

    def _announce(self, notices: list[CabinetEvent], now: float) -> None:
        view = self.view
        for notice in notices:
            self.gate.lock_for(view, notice, now)
            if notice is CabinetEvent.WON and not view.page:
                self._start_counting(now)
            elif notice is CabinetEvent.BET:
                self._sound(_bet_sound(view))
            else:
                self._sound(NOTICE_SOUNDS[notice])

    def _start_counting(self, now: float) -> None:
        win_tier = self._win_tier()
        self._sound(WIN_SOUNDS[win_tier])
        if win_tier:
            seconds = min(COUNT_SECONDS[win_tier], 2 * TICK_SECONDS * self.view.win / CREDIT)
            if self.view.table and self.view.table.pool_won:
                seconds = POOL_WIN_SECONDS
            hurried = 1 if win_tier is WinTier.JACKPOT else min(1, PACE[self.view.speed])
            least = BIG_WIN_SECONDS[win_tier] + AFTER_THE_LOCK if win_tier in BIG_WIN_SECONDS else 0
            self._count = CountUp(now + PAUSE_BEFORE_COUNT, max(least, seconds * hurried))
            self._ticks = 0

    def _win_tier(self) -> WinTier:
        return WinTier.on(self.view.table, self.view.win)

    def _rising_pool(self, clock: Clock) -> int | None:
        """The pool on its way up to what the round is played for, whether or not it is won."""
        view, before = self.view, self._pool_before
        pool = (view.table and view.table.pool) or view.pool
        if not pool or pool <= before:
            return pool
        risen = clock.progress(self._beats_began, POOL_RISE_SECONDS * PACE[view.speed])
        return pool - math.floor((pool - before) * (1 - risen))

    def _while_dealing(self, clock: Clock) -> View:
        """The view without the meters, keys, lamps and remark that tell how the round ends."""
        view = self.view
        assert self._table
        live = tuple(button for button in HOLDS if self._holds_a_card_on_show(button))
        keys = (
            replace(key, best=False) if button in live else SoftKey()
            for button, key in zip(HOLDS, view.keys, strict=True)
        )
        return replace(
            view,
            table=self._table,
            mode=Mode.PLAY,
            credits=max(0, view.credits - view.win - view.topped_up),
            bet=self._table.bet,
            stake=self._table.staked,
            win=0,
            pool=self._rising_pool(clock),
            in_round=True,
            lit=live,
            keys=tuple(keys),
            prompt=self._table.message or tr("Good luck"),
            remark="",
            hint_button=None,
            accuracy="",
            follow_up=None,
            button_names=(),
            notice=None,
            signing=None,
        )


def unlit(view: View, buttons: Collection[Button]) -> View:
    pairs = zip(HOLDS, view.keys, strict=True)
    keys = tuple(replace(key, lit=False) if hold in buttons else key for hold, key in pairs)
    lit = tuple(button for button in view.lit if button not in buttons)
    names = tuple((button, name) for button, name in view.button_names if button not in buttons)
    return replace(view, keys=keys, lit=lit, button_names=names)


def _bet_sound(view: View) -> str:
    """The game's bets are shared out over the sounds, smallest first."""
    bets = view.game.bets
    smaller = sum(bet < view.bet for bet in bets)
    return f"bet-{smaller * BET_SOUNDS // len(bets) + 1}"
