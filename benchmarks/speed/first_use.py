"""A new cabinet's frames, as a player goes by the lobby to a round and the help of each game."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.fake_clock import FakeClockCabinet
from benchmarks.speed.row import FRAME, Row, ms
from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.inputs import Insert
from kiosk.engine.game import Game
from kiosk.money import CREDIT


def walk_to(cabinet: FakeClockCabinet, game: Game) -> None:
    cabinet.press(cabinet.key("Games"))
    while tiles := cabinet.view.tiles:
        cabinet.press(HOLDS[[game in tile.games for tile in tiles].index(True)])


def visit_every_game(
    cabinet: FakeClockCabinet, one_of_a_kind: bool = False
) -> tuple[list[float], list[float]]:
    """The frames on the way to each scene, and those of the rounds."""
    scenes: list[float] = []
    rounds: list[float] = []
    cabinet.settle()
    cabinet.frames = scenes
    cabinet.give(Insert(500 * CREDIT, "mock"))
    cabinet.settle()
    games = cabinet.setup.games.values()
    for game in {game.kind: game for game in games}.values() if one_of_a_kind else games:
        walk_to(cabinet, game)
        cabinet.frames = rounds
        cabinet.play_a_round()
        cabinet.frames = scenes
        for label in ("Help", "Pays", "Back"):
            cabinet.press(cabinet.key(label))
    cabinet.press(Button.CASH_OUT)
    return scenes, rounds


def measure(work: Path, display: str) -> Iterator[Row]:
    cabinet = FakeClockCabinet()
    scenes, rounds = visit_every_game(cabinet)
    for what, frames in (("a card or sound", rounds), ("a scene", scenes)):
        late = sum(taken > FRAME for taken in frames)
        found = f"{late} of {len(frames)} frames late, the longest {ms(max(frames))}"
        yield Row(f"First use of {what}", found, "", f"none over {ms(FRAME)}", not late)
    found = f"{len(cabinet.fills)}, the longest in {ms(max(cabinet.fills, default=0))}"
    yield Row("Scenes that were filled in after their first frame", found, "", "", True)
