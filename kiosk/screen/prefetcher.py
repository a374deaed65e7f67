"""Draws what may come next, unseen and in idle moments, so that its pictures are ready in time."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from kiosk.cabinet.preview import one_press_away
from kiosk.cabinet.state import Mode
from kiosk.cabinet.view import View
from kiosk.cards.card import JACK, JOKER
from kiosk.screen.art.image_cache import OutOfRoom, OutOfTime, image_cache
from kiosk.screen.canvas import Canvas, DrawStep
from kiosk.screen.clock import Clock
from kiosk.screen.playback import Shown
from kiosk.screen.scenes import current_scene

SLICE_SECONDS = 0.004
LINGER_SECONDS = 0.6  # a player who is quicker than this is playing on, and must not be held up


class Prefetcher:
    def __init__(self, canvas: Canvas, shown: Shown, view: View, demo: Iterator[DrawStep]) -> None:
        """`canvas` is the frame on show, and `view` is where its animation ends."""
        self._canvas = canvas
        self._free_until = shown.count.start if shown.count else 0  # a press would only skip
        self._wanted = {sprite.surface for sprite in canvas.sprites}
        self._pending: DrawStep | None = None
        self._finished = False
        self._soon = _celebration(shown) if shown.count else _slow_cards(canvas, view)
        self._later = iter(()) if shown.count or shown.motion else _scenes(canvas, view, demo)

    def work(self, now: float) -> None:
        """Draws for a few milliseconds, and then to the end of one picture."""
        if self._finished:
            return
        until = time.monotonic() + max(SLICE_SECONDS, self._free_until - now)
        lingering = now > self._canvas.clock.now + LINGER_SECONDS
        try:
            with suppress(OutOfTime), image_cache.prefetching(until, self._wanted):
                while step := self._next(lingering):
                    step(replace(self._canvas, clock=Clock(now), sprites=[], targets=[]))
                    self._pending = None
                    if time.monotonic() > until:
                        return
                self._finished = lingering
        except OutOfRoom:
            self._finished = True

    def _next(self, lingering: bool) -> DrawStep | None:
        self._pending = self._pending or next(self._soon, None)
        if lingering and not self._pending:
            self._pending = next(self._later, None)
        return self._pending


def _celebration(shown: Shown) -> Iterator[DrawStep]:
    from kiosk.screen.widgets import celebration

    def at(moment: float, canvas: Canvas) -> None:
        current_scene.draw(replace(canvas, clock=Clock(moment)), shown)

    return (partial(at, moment) for moment in celebration.moments(shown))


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
