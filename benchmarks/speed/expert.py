"""Video poker at the fastest speed, by a player who makes the best holds at a human pace."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.fake_clock import FakeClockCabinet
from benchmarks.speed.row import Row
from kiosk.buttons import HOLDS, Button
from kiosk.engine.table import face_up
from kiosk.odds.game_odds import odds_of

HANDS, LEAST_AN_HOUR = 100, 1500
TO_CHOOSE, TO_READ_THE_RESULT, BETWEEN_PRESSES = 0.6, 0.3, 0.2  # seconds


def measure(work: Path, display: str) -> Iterator[Row]:
    cabinet = FakeClockCabinet('[cabinet]\nspeed = "turbo"')
    cabinet.open("jacks-or-better")
    began, own_time = cabinet.now, 0.0

    def press(button: Button, after: float) -> None:
        nonlocal own_time
        own_time += after
        cabinet.wait(after)
        while not cabinet.tap(button):
            cabinet.wait(BETWEEN_PRESSES)

    def see_the_last_card() -> None:
        while cabinet.screen._playback and cabinet.screen._playback._motion:
            cabinet.turn()

    for _ in range(HANDS):
        press(Button.MAX_BET, TO_READ_THE_RESULT)
        see_the_last_card()
        view = cabinet.view
        odds = odds_of(view.game)
        assert odds and view.table
        values = odds.values_of_holds(view.bet, face_up(view.table.hands[0]))
        best = values.index(max(values))
        holds = [hold for place, hold in enumerate(HOLDS) if best >> place & 1]
        for number, button in enumerate([*holds, Button.DEAL]):
            press(button, BETWEEN_PRESSES if number else TO_CHOOSE)
        see_the_last_card()
    assert cabinet.state.rounds_dealt == HANDS
    rate, alone = (3600 * HANDS / seconds for seconds in (cabinet.now - began, own_time))
    figures = f"{rate:,.0f}", f"{alone:,.0f} with no machine", f"{LEAST_AN_HOUR:,}"
    yield Row("An expert's hands an hour", *figures, rate >= LEAST_AN_HOUR)
