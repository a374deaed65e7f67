"""Follows docs/new-games.md, block by block."""

import os
import re
import subprocess
import sys
import tomllib
from random import Random
from textwrap import indent
from types import ModuleType

import pytest

from kiosk.buttons import HOLDS
from kiosk.cabinet.demo import demo_round
from kiosk.cabinet.state import Book
from kiosk.cli import main
from kiosk.coach import advise
from kiosk.engine import catalogue
from kiosk.ledger.audit import audit
from tests.proofreader import Proofreader
from tests.rig import setup_from
from tests.screen_rig import ScreenRig


@pytest.fixture
def blocks(pytestconfig):
    guide = (pytestconfig.rootpath / "docs/new-games.md").read_text(encoding="utf-8")
    names = "pay table", "rules", "package", "odds", "scene", "keys", "round", "return"
    return dict(
        zip(names, re.findall(r"```(?:toml|python)\n(.*?)```", guide, re.DOTALL), strict=True)
    )


def module_from(name, source, monkeypatch):
    monkeypatch.setitem(sys.modules, name, ModuleType(name))
    exec(source, vars(sys.modules[name]))
    return sys.modules[name]


@pytest.fixture
def red_or_black(blocks, monkeypatch, install):
    """Installs it as its entry point says. It needs no config."""
    [target] = tomllib.loads(blocks["package"])["project"]["entry-points"][catalogue.GROUP].values()
    module, name = target.split(":")
    install(getattr(module_from(module, blocks["rules"], monkeypatch), name))
    return ""


def test_every_block_imports_the_cabinet_from_one_module(blocks):
    assert set(re.findall(r"from ((?:kiosk|hardware)\S*)", "".join(blocks.values()))) == {
        "kiosk.plugin"
    }


def test_the_new_pay_table_pays_for_tens(make_cabinet, blocks, tmp_path):
    cabinet = make_cabinet(blocks["pay table"], game="house-tens", data=tmp_path).insert(5)
    cabinet.stack("Ts Td 2c 7h 9s").press("max_bet", *HOLDS, "draw")
    assert cabinet.results == ["tens-or-better"]
    assert audit(tmp_path)[Book.COIN].values["house-tens", "won"] == 500


def test_the_new_game_plays_from_the_lobby_through_a_power_cut(
    make_cabinet, red_or_black, tmp_path
):
    cabinet = make_cabinet(red_or_black, data=tmp_path).insert(5).choose("Games", "Red or Black")
    assert cabinet.stack("7h").press("max_bet", "deal").restart().hands == ["??"]
    assert (cabinet.choose("Red").hands, cabinet.credits) == (["7h"], 10)
    assert cabinet.stack("7h").press("deal").choose("Black").credits == 5
    assert audit(tmp_path)[Book.COIN].values["red-or-black", "games_played"] == 2


def test_the_new_game_has_help_and_a_demo(red_or_black):
    game = setup_from(red_or_black).games["red-or-black"]
    *_, last = demo_round(game, Random(1), advise)
    assert last.view.table.hands[0].result in ("win", "lose")
    assert game.help().pays[0][2] == "2 × bet"


def test_par_names_the_new_game_as_unknown_and_goes_on(red_or_black, tmp_path, capsys):
    config = tmp_path / "cabinet.toml"
    config.write_text('cabinet.games = ["red-or-black", "higher-or-lower"]\n' + red_or_black)
    assert main(["par", "--config", str(config)]) == 0
    output, errors = capsys.readouterr()
    assert "89.8099%" in output
    unknown = "kiosk: the odds of red-or-black cannot be worked out without an odds_class\n"
    assert errors == unknown
    assert main(["par", "red-or-black", "--config", str(config)]) == 2
    assert capsys.readouterr().err == unknown


def test_hint_does_not_take_the_new_game_for_poker(red_or_black, tmp_path, capsys):
    config = tmp_path / "cabinet.toml"
    config.write_text(red_or_black)
    assert main(["hint", "red-or-black", "Ah", "--config", str(config)]) == 2
    assert capsys.readouterr().err == "kiosk: there are no hints for red-or-black\n"


def test_its_odds_give_it_a_par_sheet(red_or_black, blocks, monkeypatch, capsys):
    module_from("red_or_black.odds", blocks["odds"], monkeypatch)
    monkeypatch.setattr(
        catalogue.KINDS["red-or-black"], "odds_class", "red_or_black.odds:ColourOdds"
    )
    assert main(["par", "red-or-black", "--config", os.devnull]) == 0
    assert "100.0000%" in capsys.readouterr().out


@pytest.mark.parametrize("values_its_moves", [False, True])
def test_check_finds_a_coach_that_cannot_value_the_moves(
    red_or_black, blocks, monkeypatch, tmp_path, capsys, values_its_moves
):
    odds = module_from("red_or_black.odds", blocks["odds"], monkeypatch).ColourOdds
    if values_its_moves:
        odds.values_of_moves = lambda self, table, moves: dict.fromkeys(moves, table.bet)
    kind = catalogue.KINDS["red-or-black"]
    kind.odds_class, kind.has_best_play = "red_or_black.odds:ColourOdds", True
    assert main(["check", "--config", os.devnull, "--data", str(tmp_path)]) == 0
    said = capsys.readouterr().out
    assert ("is good" in said) is values_its_moves
    assert ("lacks values_of_moves" in said) is not values_its_moves


def test_its_scene_is_drawn(red_or_black, blocks, monkeypatch, capsys):
    module_from("red_or_black.scene", blocks["scene"], monkeypatch)
    monkeypatch.setattr(
        catalogue.KINDS["red-or-black"], "scene_class", "red_or_black.scene:ColourScene"
    )
    proofreader = Proofreader(monkeypatch)
    with ScreenRig(game="red-or-black") as rig:
        rig.insert(5).press("deal").settle()
        assert "Call the colour" in proofreader.read()
    assert (proofreader.faults, capsys.readouterr().err) == (set(), "")


def test_its_config_key_is_stored_and_sets_the_pay_the_help_and_the_odds(
    blocks, monkeypatch, install, make_cabinet
):
    keys, of_the_round, of_the_odds = (
        indent(blocks[name], "    ") for name in ("keys", "round", "return")
    )
    round_class = "@dataclass(frozen=True)\nclass ColourRound"
    source = blocks["rules"].replace(round_class, keys + round_class) + of_the_round
    source = source.replace("Table, Turn", "Table, Turn, whole")
    install(module_from("with_keys", source, monkeypatch).RedOrBlack)
    odds = module_from("with_keys_odds", blocks["odds"] + of_the_odds, monkeypatch).ColourOdds
    config = "[games.red-or-black]\nprize = 3"
    game = setup_from(config).games["red-or-black"]
    assert (game.prize, catalogue.as_stored(game)) == (3, game)
    assert (game.help().pays[0][2], odds(game).best_return(100).value) == ("3 × bet", 1.5)
    cabinet = make_cabinet(config, game="red-or-black").insert(5)
    assert cabinet.stack("7h").press("max_bet", "deal").choose("Red").credits == 15
    assert cabinet.stack("7h").press("deal").choose("Black").credits == 10


def test_rules_that_import_the_one_module_load_neither_pygame_nor_numpy(blocks):
    program = f"{blocks['rules']}\nimport sys\nprint({{'pygame', 'numpy'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
