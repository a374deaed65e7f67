"""The whole game at 720p, on a clock that counts each second of this thread's CPU time as ten.

That stands in for a Zero 2 W. Presses are committed to a real ledger, with a card's delay added,
and come whenever the player is ready, even while the screen is making a picture ahead of need.
"""

import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from unittest.mock import patch

from benchmarks.speed.animation import ANIMATIONS
from benchmarks.speed.fake_clock import PATIENCE, FakeClockCabinet
from benchmarks.speed.first_use import visit_every_game
from benchmarks.speed.press import CARD_SECONDS
from benchmarks.speed.row import Row, ms
from kiosk.buttons import Button
from kiosk.cabinet.outcome import Outcome
from kiosk.cabinet.view import Update
from kiosk.ledger.ledger import Ledger
from kiosk.loop.main_loop import POLL_SECONDS

DEARER, SIZE = 10, "1280x720"
FRAME_SECONDS, LEAST_SHARE, PRESS_SECONDS = 0.033, 0.95, 0.1


class SlowCabinet(FakeClockCabinet):
    def __init__(self, toml: str, ledger: Ledger) -> None:
        self.presses: dict[bool, list[float]] = {False: [], True: []}  # by a change of scene
        self.every_frame: list[float] = []
        self._ledger, self._slept, self._press_at = ledger, 0.0, float("inf")
        self._frame_at = self._answered_at = 0.0
        with patch("time.monotonic", self.clock):
            super().__init__(toml, SIZE)
        ledger.commit(Outcome(self.state))

    def clock(self) -> float:
        return DEARER * time.thread_time() + self._slept

    def commit(self, outcome: Outcome) -> None:
        self._ledger.commit(outcome)
        self._slept += CARD_SECONDS

    def turn(self) -> None:
        """A frame is timed from when it was due, so a picture that holds it up counts."""
        self.now, self.drew = self.clock(), False
        due = max(self.screen._due or self.now, self._frame_at)
        self.screen.poll()
        self._due = self.screen.draw(self.now, 0, lambda: self.clock() >= self._press_at)
        done = self.clock()
        if self.drew:
            self.every_frame.append(done - due)
            self._frame_at = done
        self._slept += max(0, min(self._due, done + POLL_SECONDS, self._press_at) - done)
        self.now = self.clock()

    def settle(self) -> None:
        self._press_at = float("inf")
        while self.busy:
            self.turn()
        self._press_at = self.now + PATIENCE
        while self.now < self._press_at:
            self.turn()

    def tap(self, button: Button) -> bool:
        pressed_at, before = self._press_at, self._scene
        self._press_at, self._answered_at = float("inf"), 0.0
        admitted = super().tap(button)
        self.presses[self._scene != before].append(self._answered_at - pressed_at)
        return admitted

    def show(self, update: Update) -> None:
        self.now = self.clock()
        super().show(update)
        self._answered_at = self._answered_at or self._frame_at

    @property
    def _scene(self) -> object:
        state = self.state
        table = state.play.game.name if state.play else state.game
        return state.mode, table, state.help_page, state.lobby_path


def measure(work: Path, display: str) -> Iterator[Row]:
    frames: list[float] = []
    whole: list[float] = []
    presses: dict[bool, list[float]] = {False: [], True: []}
    for number, animation in enumerate([None, *ANIMATIONS.values()]):
        with closing(Ledger(work / str(number))) as ledger:
            cabinet = SlowCabinet(animation[0] if animation else "", ledger)
            with patch("time.monotonic", cabinet.clock):
                if animation:
                    cabinet.open(*animation[1:3])
                    cabinet.press(*map(Button, animation[3]))
                else:
                    visit_every_game(cabinet)
            cabinet.screen.close()
        frames += cabinet.every_frame
        whole += cabinet.fills
        for changes, seconds in cabinet.presses.items():
            presses[changes] += seconds
    share = sum(seconds <= FRAME_SECONDS for seconds in frames) / len(frames)
    found = f"{share:.1%} of {len(frames):,}"
    yield Row("Ten times slower: frames within 33 ms", found, "", "95%", share >= LEAST_SHARE)
    for changes, what in ((False, "at the table"), (True, "that changes the scene")):
        late = sum(seconds > PRESS_SECONDS for seconds in presses[changes])
        found = f"{late} of {len(presses[changes])} late, the longest {ms(max(presses[changes]))}"
        yield Row(f"Ten times slower: a press {what}", found, "", "none over 100 ms", not late)
    found = f"{len(whole)}, median {ms(median(whole))}, the longest {ms(max(whole))}"
    yield Row("Ten times slower: scenes that were filled in", found, "", "", True)
