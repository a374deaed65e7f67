"""A scene from outside the cabinet: what it can draw, and what happens when it fails."""

import sys

import pygame
import pytest
from msgspec.structs import replace

from kiosk.cabinet.win_tier import WinTier
from kiosk.engine.table import Cue
from kiosk.games.five_card_draw.rules import FiveCardDraw
from kiosk.games.five_card_draw.scene import FiveCardDrawScene
from kiosk.screen.art.image_cache import OutOfTime, image_cache
from kiosk.screen.playback import CountUp, Motion, Shown
from kiosk.screen.prefetcher import Prefetcher
from kiosk.screen.scenes import scene_loader
from tests.tour import NO_PANEL

START = "from kiosk.screen.scenes.game_scene import Scene\nclass Mine(Scene):\n"
PINK_TABLE = """
    def draw_backdrop(self, canvas):
        canvas.backdrop(("#FF00FF", "#FF00FF"))

    def draw_header(self, canvas, shown, area):
        words = f"{self.game.name} at {shown.table.bet}"
        title = canvas.write(words, 90, canvas.theme.highlight, midtop=area.midtop)
        return area.move(0, title.height).clip(area)
"""
BROKEN = {
    "ModuleNotFoundError": "import no_such_library",
    "SyntaxError": "class Mine(",
    "SystemExit": "raise SystemExit(1)",
    "not a subclass of Scene": "class Mine: pass",
    "ZeroDivisionError": START + "  def draw_header(self, canvas, *_): canvas.backdrop(); 1 / 0",
    "TypeError": START + "  def draw(self, canvas, shown): return ['not a box']",
    "AttributeError": START + "  def emblem(self): return ('As', 'Ks')",
    "ValueError": START + "  def cloth(self, theme): return ('no colour', 'at all')",
}


class Outside(FiveCardDraw):
    scene_class = "outside_scene:Mine"


class Sceneless(FiveCardDraw):
    scene_class = ""


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(scene_loader, "_classes", {})
    yield (tmp_path / "outside_scene.py").write_text
    sys.modules.pop("outside_scene", None)


@pytest.fixture
def dealt(make_rig):
    rig = make_rig(size="320x240", game="five-card-draw", screen=NO_PANEL).insert(5)
    return rig.stack("2c 3d 5h 7s 9c").play("deal")


def show_as(kind, rig, **changes):
    view = rig.cabinet.view
    game = kind(view.game.name, view.game.title)
    return rig.show_view(replace(view, game=game, game_on_table=game, **changes)).pixels


def test_two_hooks_give_a_backdrop_and_words_with_the_usual_cards_and_message(
    install, proofreader, dealt, capsys
):
    install(START + PINK_TABLE)
    show_as(Outside, dealt)
    assert dealt.picture.get_at((2, 100))[:3] == pytest.approx((255, 0, 255), abs=12)
    assert {"five-card-draw at 100", dealt.cabinet.view.prompt.upper()} <= set(proofreader.read())
    assert pygame.mask.from_threshold(dealt.picture, "#FFFDF6", (9, 9, 9)).count() > 2000
    assert not proofreader.faults
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("cause", "source"), BROKEN.items(), ids=BROKEN)
def test_a_broken_scene_is_named_once_and_the_plain_one_is_used(
    install, dealt, capsys, cause, source
):
    install(source)
    pages = {"help_page": 1}, {}, {"help_page": 0}
    plain = [show_as(Sceneless, dealt, **page) for page in pages]
    assert [show_as(Outside, dealt, **page) for page in pages] == plain
    [line] = capsys.readouterr().err.splitlines()
    assert "outside_scene:Mine" in line
    assert cause in line


def test_a_prefetch_that_runs_out_of_time_is_no_failure_of_the_scene(install, dealt, capsys):
    install(START + "  pass")
    game = Outside("mine", "Mine")

    def two_pictures(scene):
        for name in ("one", "another"):
            image_cache.fetch((scene, name), lambda: dealt.screen._renderer.pen.blank((9, 9)))

    with pytest.raises(OutOfTime), image_cache.prefetching(0, set()):
        scene_loader.with_scene(game, two_pictures)
    assert scene_loader.with_scene(game, type).__name__ == "Mine"


def test_a_bug_in_the_cabinets_own_scene_is_not_hidden(dealt, monkeypatch):
    monkeypatch.setattr(FiveCardDrawScene, "draw", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        dealt.show(())


def test_it_is_given_no_made_up_hold_or_win_ahead_of_need(install, dealt, monkeypatch):
    install(START + "  def draw(self, canvas, shown): return self.seen.append(shown.view) or []")
    monkeypatch.setattr("kiosk.screen.scenes.game_scene.Scene.seen", seen := [], raising=False)
    game = Outside("mine", "Mine")
    view = replace(dealt.cabinet.view, game=game, game_on_table=game, win=500)
    canvas = dealt.screen._renderer.prefetcher._canvas
    counting = Shown(view, None, CountUp(0, 9), WinTier.SHINE)
    for shown in Shown(view, Motion(None, 0, 1, Cue.DEAL)), counting:
        prefetcher = Prefetcher(canvas, shown, view, iter(()), has_gaps=False)
        while prefetcher.in_a_hurry:
            prefetcher.work(0, 99, lambda: False)
    assert {(each.win, each.table.hands[0].held) for each in seen} == {(500, frozenset())}
