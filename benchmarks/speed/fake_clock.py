"""The real screen and rules, on a clock that is moved on instead of waited for."""

import gc
import time
from collections.abc import Callable, Collection
from random import Random
from typing import Any

from benchmarks.speed.displays import SIZE
from kiosk import coach
from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.coach_types import CoachRequest
from kiosk.cabinet.inputs import Input, Insert, OpenGame, Stack
from kiosk.cabinet.outcome import Outcome
from kiosk.cabinet.state import State
from kiosk.cabinet.step import boot, step
from kiosk.cabinet.view import Update, View, view_of
from kiosk.cards.card import parse_cards
from kiosk.loop.main_loop import POLL_SECONDS
from kiosk.money import CREDIT
from kiosk.screen.screen import Screen
from kiosk.settings.document import Document
from kiosk.settings.load import settings_from

PATIENCE = 1.5  # seconds that a player looks at a settled screen


class FakeClockCabinet:
    def __init__(self, toml: str = "", size: str = SIZE, screen: str = "") -> None:
        toml = f'{toml}\n[screen]\nsize = "{size}"\n{screen}'
        settings = self.settings = settings_from(Document("cabinet.toml", toml))
        self.setup = settings.setup
        self.state = boot(self.setup, State())
        self.rng = Random(1)
        self.now = self._due = 1000.0
        self.frames: list[float] = []  # the seconds that each took
        self.fills: list[float] = []  # the seconds from a press until no picture was missing
        self.after_each_frame: Callable[[], object] = lambda: None
        self.screen = Screen(settings, lambda _: None, mock=False, coin_key=False, scripted=False)
        self.drew, draw_frame = False, self.screen._draw_frame

        def noted(*arguments: Any) -> None:
            self.drew = True
            draw_frame(*arguments)

        self.screen._draw_frame = noted  # type: ignore[method-assign, assignment]
        gc.freeze()  # as the command does once it has loaded
        self.show(Update(self.view))

    @property
    def view(self) -> View:
        return view_of(self.setup, self.state)

    @property
    def busy(self) -> bool:
        return bool(self.screen._playback and self.screen._playback.busy)

    @property
    def has_gaps(self) -> bool:
        return bool(self.screen._renderer.prefetcher and self.screen._renderer.prefetcher.has_gaps)

    def show(self, update: Update) -> None:
        self.screen.show(update, self.now)
        self._due = self.now
        self.turn()

    def give(self, given: Input) -> None:
        outcome = step(self.setup, self.state, given, self.rng)
        self.commit(outcome)
        self.state = outcome.state
        self.show(Update(self.view, outcome.events))
        for request in outcome.requests:
            if isinstance(request, CoachRequest):
                self.give(coach.executor.submit(coach.answer, request).result())

    def commit(self, outcome: Outcome) -> None:
        """This one has no ledger."""

    def turn(self) -> None:
        """Once round the main loop. What it does between frames takes time too."""
        self.drew, began = False, time.perf_counter()
        self.screen.poll()
        self._due = self.screen.draw(self.now, idle=0)
        taken = time.perf_counter() - began
        if self.drew:
            self.frames.append(taken)
            self.after_each_frame()
        self.now = max(self.now + taken, min(self._due, self.now + POLL_SECONDS))

    def wait(self, seconds: float) -> None:
        end = self.now + seconds
        while self.now < end:
            self.turn()

    def settle(self) -> None:
        while self.busy:
            self.turn()
        self.wait(PATIENCE)

    def tap(self, button: Button) -> bool:
        """False if the screen swallowed it."""
        if press := self.screen.admit(button, self.now):
            pressed_at = self.now
            self.give(press)
            if self.has_gaps:
                while self.has_gaps:
                    self.turn()
                self.fills.append(self.now - pressed_at)
        self._due = self._due if press else self.now
        return press is not None

    def press(self, *buttons: Button) -> None:
        for button in buttons:
            admitted = self.tap(button)
            assert admitted, button
            self.settle()

    def key(self, label: str) -> Button:
        return HOLDS[[key.label for key in self.view.keys].index(label)]

    def open(self, game: str, stack: str = "") -> None:
        self.give(Insert(500 * CREDIT, "mock"))
        self.give(OpenGame(game))
        self.give(Stack(parse_cards(stack)))
        self.settle()

    def play_a_round(self) -> None:
        self.press(Button.DEAL)
        while self.state.open_play:
            self.press(quickest_move(self.view.lit))


def quickest_move(lit: Collection[Button]) -> Button:
    return next(button for button in (Button.STAY, Button.DEAL, *Button) if button in lit)
