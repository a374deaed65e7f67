"""What a program written against the first release relies on. The lists here never shrink."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

from kiosk import plugin
from kiosk.cli import main
from kiosk.engine import catalogue
from tests.fixtures.red_or_black import RedOrBlack
from tests.rig import setup_from

PAGE = (Path(__file__).parents[1] / "docs" / "compatibility.md").read_text("utf-8")
# Each callable's arguments, in order. A later release may add optional ones after them.
FIRST_RELEASE = {
    "kiosk.games.interface": {
        "Game": "name title",
        "Game.read": "name title fields",
        "Game.cost": "self bet",
        "Game.arrange": "self stacked chance shoe",
        "Game.deal": "self bet cards",
        "Round.play": "self move",
        "Round.encore": "self",
        "Move": "name label button holds picks allowed cost otherwise",
        "Turn": "round beats",
        "Help": "rules pays",
        "Order": "cards shoe new_shoe",
    },
    "kiosk.games.table": {
        "Table": "bet staked hands dealer message",
        "Hand": "cards held made result caption total stake won active",
        "Dealt": "card serial",
        "Beat": "cue table",
        "Result.of_contest": "ahead level",
        "Result.at_evens": "self stake",
    },
    "kiosk.cards.card": {"Card": "rank suit"},
    "hardware.signals": {
        "Coin": "device credits bookmark",
        "Pressed": "button at by_keyboard",
        "Released": "button",
        "Fault": "device text",
        "Mended": "device",
    },
}


def test_every_name_on_the_page_imports():
    rows = re.findall(r"\| `([a-z.]+)` \| (.*) \|", PAGE)
    assert {*FIRST_RELEASE, "kiosk.games.catalogue"} <= {module for module, _ in rows}
    for module, names in rows:
        missing = [
            n for n in re.findall(r"`(\w+)`", names) if not hasattr(import_module(module), n)
        ]
        assert missing == []


def test_the_page_lists_exactly_the_plug_in_modules_names():
    rows = re.findall(r"\| `kiosk.plugin` \| (.*) \|", PAGE)
    assert sorted(re.findall(r"`(\w+)`", " ".join(rows))) == sorted(plugin.__all__)


@pytest.mark.parametrize("module", FIRST_RELEASE)
def test_a_released_call_still_binds_and_its_classes_are_todays(module):
    for path, released in FIRST_RELEASE[module].items():
        owner, _, method = path.partition(".")
        found = getattr(import_module(module), owner)
        assert found is getattr(plugin, owner, found)
        parameters = inspect.signature(getattr(found, method) if method else found).parameters
        assert list(parameters)[: len(released.split())] == released.split()
        added = list(parameters.values())[len(released.split()) :]
        assert all(parameter.default is not parameter.empty for parameter in added)


@pytest.mark.parametrize("assigned", [True, False], ids=["assigned", "changed in place"])
def test_the_released_guides_game_plays_once_it_is_in_kinds(
    assigned, install, make_cabinet, tmp_path
):
    from kiosk.games import catalogue as released

    install()  # which puts KINDS back afterwards
    if assigned:
        released.KINDS = {**released.KINDS, RedOrBlack.kind: RedOrBlack}
    else:
        released.KINDS[RedOrBlack.kind] = RedOrBlack
    toml = '[games.colours]\nkind = "red-or-black"'
    assert list(setup_from(toml).games)[-2:] == ["three-card", "colours"]
    cabinet = make_cabinet(toml, data=tmp_path).insert(5).choose("Games", "Colours")
    assert cabinet.stack("7h").press("max_bet", "deal").restart().hands == ["??"]
    assert (cabinet.choose("Red").hands, cabinet.credits) == (["7h"], 10)
    assert main(["verify", "--data", str(tmp_path)]) == 0


def test_an_owners_game_stays_as_it_was_when_a_later_preset_takes_its_name():
    kind = 'kind = "video-poker"\npays = { flush = 5 }\n'
    games = setup_from(f"[games.bonus-deuces]\n{kind}[games.bonus-poker]\n{kind}").games
    assert list(games)[-1] == "bonus-deuces"
    assert games["bonus-deuces"].definition()["pays"].keys() == {"flush"}
    assert games["bonus-deuces"].definition()["wild"] == "none"
    assert "four-aces" in games["bonus-poker"].definition()["pays"]
    assert setup_from('[games.three-card]\nkind = "blackjack"').games["three-card"].rules.decks == 6


def test_there_is_still_room_for_as_many_games_of_the_owners():
    toml = "".join(f'[games.mine-{n}]\nkind = "five-card-draw"\n' for n in range(84))
    assert "mine-83" in setup_from(toml).games


def test_kinds_has_the_released_ones_in_their_order():
    assert list(catalogue.KINDS)[:4] == [
        "video-poker",
        "blackjack",
        "higher-or-lower",
        "five-card-draw",
    ]
