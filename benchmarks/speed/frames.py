"""Every frame of each lively animation, from its first, turn about with a bare blit and flip."""

import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.fake_clock import FakeClockCabinet
from benchmarks.speed.row import Row, against_floor, p99
from kiosk.buttons import HOLDS, Button

import pygame  # isort: skip  # after the screen, which silences its greeting

MANY_HANDS = "[games.triple-play]\nhands = 10\n[games.bonus-poker]\nhands = 100"
ROUNDS = 2
ANIMATIONS = {
    "a royal flush": ("jacks-or-better", "Ts Js Qs Ks As", (Button.MAX_BET, *HOLDS, Button.DEAL)),
    "ten winning hands": (
        *("triple-play", "Qs Qd Qh Qc 9s"),
        (Button.MAX_BET, *HOLDS[:4], Button.DEAL),
    ),
    "a hundred hands": ("bonus-poker", "9s 9d 9h 2c 7h", (Button.MAX_BET, *HOLDS[:3], Button.DEAL)),
    "blackjack": ("blackjack", "7d 8s Kc 3h 9d 5s", (Button.DEAL, Button.HIT, Button.STAY)),
}


def frames_and_floors(game: str, stack: str, presses: tuple[Button, ...]) -> tuple[float, float]:
    cabinet, floors = FakeClockCabinet(MANY_HANDS), []
    display = pygame.display.get_surface()
    assert display
    picture = display.copy()

    def bare_frame() -> None:
        began = time.perf_counter()
        display.blit(picture)
        pygame.display.flip()
        floors.append(time.perf_counter() - began)

    frames = []
    for _ in range(ROUNDS):
        cabinet.open(game, stack)
        cabinet.frames, cabinet.after_each_frame = [], bare_frame
        cabinet.press(*presses)
        assert not cabinet.state.open_play
        frames += cabinet.frames
    cabinet.screen.close()
    return p99(frames), p99(floors)


def measure(work: Path, display: str) -> Iterator[Row]:
    results = {name: frames_and_floors(*play) for name, play in ANIMATIONS.items()}
    busiest = max(results, key=lambda name: results[name][0] / results[name][1])
    what = f"A frame of the busiest animation, {busiest}, 99th percentile ({display})"
    yield against_floor(what, *results[busiest], 3)
