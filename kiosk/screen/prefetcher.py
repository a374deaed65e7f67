"""Draws what may come next, unseen and in idle moments, so that its pictures are ready in time."""

import dataclasses
import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from msgspec.structs import replace
from pygame import Surface

from kiosk.buttons import HOLDS
from kiosk.cabinet.preview import one_press_away
from kiosk.cabinet.state import Mode
from kiosk.cabinet.view import View
from kiosk.cabinet.win_tier import WinTier
from kiosk.cards.card import JACK, JOKER
from kiosk.plugin_errors import is_plugin
from kiosk.screen.art import interruption
from kiosk.screen.art.image_cache import OutOfRoom, image_cache
from kiosk.screen.art.interruption import OutOfTime
from kiosk.screen.canvas import Canvas, DrawStep
from kiosk.screen.playback import CountUp, Shown, unlit
from kiosk.screen.scenes import current_scene

SLICE_SECONDS, FILLING_SECONDS = 0.004, 0.1  # of work at a time
QUIET_SECONDS, LEAST_QUIET_SECONDS = 0.05, 0.008  # before the next frame, for any to be done
DEAL_SECONDS = 60.0  # longer than any
LINGER_SECONDS = 0.6  # a player who is quicker than this is playing on, and must not be held up


class Prefetcher:
    def __init__(
        self, canvas: Canvas, shown: Shown, view: View, demo: Iterator[DrawStep], has_gaps: bool
    ) -> None:
        """`canvas` is the frame on show, and `view` is where its animation ends.

        If it `has_gaps`, where pictures were left out for lack of time, those are made first.
        """
        self._canvas = canvas
        self._free_until = shown.count.start if shown.count else 0  # a press would only skip
        self._wanted: set[Surface] = set()
        self.keep(canvas)
        self._pending: DrawStep | None = None
        self._finished = self._was_late = False
        self._soon = _celebration(shown, view) if shown.count else _slow_cards(canvas, view)
        if shown.motion:
            self._soon = chain(_end_of_the_deal(view, canvas.clock.now + DEAL_SECONDS), self._soon)
        if has_gaps:
            self._pending = partial(current_scene.draw, shown=shown)
        self._later = iter(()) if shown.count or shown.motion else _scenes(canvas, view, demo)
        self.has_gaps = has_gaps
        self.in_a_hurry = bool(shown.count or shown.motion)  # so it works between frames too

    @property
    def still_filling(self) -> bool:
        return self.has_gaps and self._pending is not None

    def keep(self, frame: Canvas) -> None:
        """Nothing that is made ahead of need will push out this frame's pictures."""
        self._wanted.update(sprite.surface for sprite in (*frame.sprites, *(frame.flying or ())))

    def is_lingering(self, now: float) -> bool:
        """Whether the player has paused, so that slower work holds nobody up."""
        return now > self._canvas.clock.now + LINGER_SECONDS

    def may_work(self, gap: float) -> bool:
        """Whether so many seconds before the next frame are enough."""
        return self.has_gaps or gap > (LEAST_QUIET_SECONDS if self.in_a_hurry else QUIET_SECONDS)

    def work(self, now: float, frame_due: float, pressed: Callable[[], bool]) -> None:
        """Draws for a few milliseconds, and then to the end of one picture.

        It gives that up for a press. It does so for a frame too, but not twice in a row, or a slow
        picture might never be made.
        """
        if self._finished:
            return
        seconds = FILLING_SECONDS if self.has_gaps else max(SLICE_SECONDS, self._free_until - now)
        until, lingering = time.monotonic() + seconds, self.is_lingering(now)
        patient = self.has_gaps or self._was_late or self._free_until > now
        late_at = math.inf if patient else time.monotonic() + frame_due - now
        try:
            with (
                suppress(OutOfTime),
                interruption.allowed(lambda: pressed() or time.monotonic() > late_at),
                image_cache.prefetching(until, self._wanted),
            ):
                while step := self._next(lingering):
                    interruption.check()
                    step(self._canvas.unseen(now))
                    self._pending = None
                    if self.has_gaps or time.monotonic() > until:
                        return
                self._finished, self.in_a_hurry = lingering, False
        except OutOfRoom:
            self._finished, self.in_a_hurry, self._pending = True, False, None
        finally:
            self._was_late = time.monotonic() > late_at

    def _next(self, lingering: bool) -> DrawStep | None:
        self._pending = self._pending or next(self._soon, None)
        if lingering and not self._pending:
            self._pending = next(self._later, None)
        return self._pending


def _end_of_the_deal(view: View, at: float) -> Iterator[DrawStep]:
    """The table as the last card will leave it, once a win is counted, and with its cards held."""
    from kiosk.screen.widgets import bottom_bar

    if not view.in_round:  # its keys are unlit at first
        yield partial(bottom_bar.soft_keys, view=unlit(view, HOLDS))
    tier = WinTier.on(view.table, view.win)
    for count in (CountUp(at, 1), None) if tier else (None,):
        yield partial(current_scene.draw, shown=Shown(view, None, count, tier, at, True))
    places = frozenset(key.holds for key in view.keys if key.holds is not None)
    if places and view.table and not is_plugin(type(view.game_on_table)):  # it may forbid this
        hands = tuple(dataclasses.replace(hand, held=places) for hand in view.table.hands)
        all_held = replace(view, table=dataclasses.replace(view.table, hands=hands))
        yield partial(current_scene.draw, shown=Shown(all_held))


def _celebration(shown: Shown, view: View) -> Iterator[DrawStep]:
    """Its frames, every digit that it may count through, and the table that follows it."""
    from kiosk.screen.widgets import celebration

    def at(moment: float, what: Shown, canvas: Canvas) -> None:
        current_scene.draw(canvas.unseen(moment), what)

    yield partial(celebration.make_digits, shown=shown)
    for moment in celebration.moments(shown):
        yield partial(at, moment, shown)
    yield partial(at, shown.settled_at, replace(shown, view=view, count=None))


def _slow_cards(canvas: Canvas, view: View) -> Iterator[DrawStep]:
    """The picture cards. The rest are quick, and a whole deck would crowd out the scenes."""
    if view.mode is Mode.PLAY:
        from kiosk.screen.widgets import dealing

        game = view.game_on_table
        pictures = canvas.settings.card_pictures.get(game.name, ())
        for height in sorted(canvas.card_heights):
            for card in dict.fromkeys(game.supply):
                if card.rank >= JACK if card.suit else card == JOKER or pictures:
                    yield partial(dealing.face, card=card, height=height, pictures=pictures)


def _scenes(canvas: Canvas, view: View, demo: Iterator[DrawStep]) -> Iterator[DrawStep]:
    if view.mode in (Mode.ATTRACT, Mode.LOBBY, Mode.PLAY) and not (view.in_round or view.receipt):
        for coming in one_press_away(canvas.settings.setup, view):
            yield partial(current_scene.draw, shown=Shown(coming))
    yield from demo
