"""Good configs, and what they mean."""

from decimal import Decimal

import pytest

from hardware.byte.settings import ByteFraming, ByteSettings
from hardware.line.settings import LineSettings
from hardware.panel import DEFAULT_WIRING, Wire
from hardware.serial_port.settings import Parity, Port
from kiosk.cabinet.coach_types import CoachMode
from kiosk.cabinet.state import Speed
from kiosk.money import CREDIT, Currency
from kiosk.settings.load import load
from kiosk.settings.model import (
    DEFAULT_KEYS,
    Backend,
    CabinetSettings,
    PanelSettings,
    SoundSettings,
)
from kiosk.settings.panel import NEEDED
from kiosk.settings.screen import ScreenSettings


def pays(game):
    return {row.hand.key: [total / CREDIT for total in row.totals] for row in game.pays.rows}


def test_with_no_config_every_game_is_in_the_lobby():
    settings = load(None)
    assert settings.lobby == tuple(settings.games)
    assert {"jacks-or-better", "deuces-wild", "joker-poker"} < set(settings.lobby)
    assert (settings.acceptors, settings.warnings) == ((), ())


def test_every_setting_arrives(settings_of):
    settings = settings_of("""
        [cabinet]
        name = "Café Royal"
        free_play = true
        games = ["joker-poker", "bonus-poker"]
        attract_after = 0.5
        credit_limit = 90
        coach = "Trainer"
        speed = "fast"
        currency = "€"
        credit_value = 0.1
        [panel]
        backend = "gpio"
        debounce_ms = 0
        buttons = { deal = { pin = "GPIO6", lamp = 13 }, draw = { pin = 5 } }
        [screen]
        size = "800 X 480"
        fullscreen = true
        mock_panel = false
        four_colour_deck = true
        reduced_motion = true
        blank_after = 0
        rotation = "270"
        margin = 15
        [sound]
        volume = 0
        in_attract = true
        card = "HDMI"
    """)
    assert list(settings.setup.games) == ["joker-poker", "bonus-poker"]
    money = Currency("€", Decimal("0.1"))
    assert settings.cabinet == CabinetSettings(
        "Café Royal", True, 90, 0.5, Speed.FAST, money, CoachMode.TRAINER
    )
    wires = {"deal": Wire(6, 13), "draw": Wire(5)}
    assert settings.panel == PanelSettings(Backend.GPIO, 0, wires, saved=True)
    assert settings.screen == ScreenSettings((800, 480), True, False, True, True, 0, 270, 15)
    assert settings.sound == SoundSettings(0, True, "HDMI")


@pytest.mark.parametrize(
    ("written", "coach"), [("true", CoachMode.HINTS), ("'FALSE'", CoachMode.OFF)]
)
def test_the_coach_may_be_just_on_or_off(settings_of, written, coach):
    assert settings_of(f"cabinet.coach = {written}").cabinet.coach is coach


@pytest.mark.parametrize(
    ("written", "control"),
    [
        ("0", "button 0"),
        ("'03'", "button 3"),
        ("'Button_3'", "button 3"),
        ("' HAT 0  Up'", "hat 0 up"),
        ("'hat-1-left'", "hat 1 left"),
        ("'axis1-'", "axis 1 -"),
    ],
)
def test_a_joysticks_control_has_one_name(settings_of, written, control):
    assert settings_of(f"panel.joystick.bet = {written}").panel.joystick == {"bet": control}


@pytest.mark.parametrize(
    ("config", "wired", "saved"),
    [
        ("keys.draw = 'x'", set(DEFAULT_WIRING), False),
        ("panel.backend = 'gpio'", set(DEFAULT_WIRING), True),
        ("panel.backend = 'usb'\nkeys.bet = 'x'", {*NEEDED, "bet"}, True),
        ("panel.backend = 'usb'\npanel.joystick.hit = 1\nkeys.bet = 'x'", {"hit"}, True),
        ("panel.backend = 'usb'\npanel.buttons.bet.pin = 5", set(NEEDED), True),
        ("panel.joystick.deal = 1", {"deal"}, True),
        (
            "[panel]\nbuttons.bet.pin = 5\njoystick.deal = 1\nkeyboard.draw = 'x'",
            {"bet", "deal", "draw"},
            True,
        ),
    ],
)
def test_only_the_panels_own_buttons_count_as_wired(settings_of, config, wired, saved):
    settings = settings_of(config)
    assert (settings.setup.wired, settings.panel.saved) == (wired, saved)


def test_acceptors(settings_of):
    settings = settings_of(r"""
        [[acceptor]]
        protocol = "byte"
        port = "first"
        parity = "even"
        frame = "checked"
        coins = { 1 = 1, 0x0A = 40 }
        [[acceptor]]
        protocol = "line"
        port = "second"
        baud = 115200
        pattern = 'coin:([\d.]+)'
        coins = { "0.50" = 2 }
    """)
    assert settings.acceptors == (
        ByteSettings(Port("first", 4800, Parity.EVEN), {1: 100, 10: 4000}, ByteFraming.CHECKED),
        LineSettings(Port("second", 115200), {"0.5": 200}, r"coin:([\d.]+)"),
    )
    assert settings.warnings == ()


def test_keys_change_one_at_a_time(settings_of):
    keys = settings_of('[keys]\ndeal = "Enter"\nhold1 = 0\nbet = "Left_Shift"').keys
    assert keys == {**DEFAULT_KEYS, "deal": "return", "hold1": "0", "bet": "left shift"}


def test_a_built_in_game_changes_only_in_the_rows_given(settings_of):
    games = settings_of("[games.Jacks_Or_Better.pays]\nFull_House = 8\ntwo-pair = 0").games
    expected = pays(load(None).games["jacks-or-better"]) | {"full-house": [8, 16, 24, 32, 40]}
    del expected["two-pair"]
    assert pays(games.pop("jacks-or-better")) == expected
    assert games.items() < load(None).games.items()


def test_a_new_game_joins_the_end_of_the_lobby(settings_of):
    settings = settings_of("""
        [games.king-of-the-hill]
        kind = "video-poker"
        pays = { tens-or-better = 0.5, royal-flush = [250, 500, 750, 1000, 4000] }
    """)
    game = settings.games[settings.lobby[-1]]
    assert game.title == "King of the Hill"
    assert list(pays(game).items()) == [
        ("royal-flush", [250, 500, 750, 1000, 4000]),
        ("tens-or-better", [0.5, 1, 1.5, 2, 2.5]),
    ]


@pytest.mark.parametrize(
    ("config", "warning"),
    [
        ("cabinet.credit_value = 1", "cabinet.credit_value: shows no money until currency"),
        ("panel.buttons.deal.pin = 6", "panel.buttons: has no hold1, hold2, hold3, hold4, hold5;"),
        ("panel.buttons.deal.pin = 14", "deal.pin: pin 14 is also used by the UART"),
        ("panel.buttons.deal = { pin = 6, lamp = 7 }", "deal.lamp: a lamp on pin 7 glows"),
        ('acceptor = [{ protocol = "byte", port = "p" }]', "acceptor[1].coins: lists no coin"),
        ('panel = { backend = "usb", buttons.bet.pin = 5 }', "panel.buttons: does nothing while"),
        ('keys.deal = "b"', 'keys.bet: lost its key "b"'),
        ("games.bonus-poker.pays.five-of-a-kind = 9", "five-of-a-kind: can never be made"),
        (
            'acceptor = [{ protocol = "line", port = "p", coins = { "0.50" = 2 } }]',
            'acceptor[1].coins: "0.5" can never be credited',
        ),
    ],
)
def test_a_doubtful_setting_loads_with_a_warning(settings_of, config, warning):
    first, *_ = settings_of(config).warnings
    assert first.startswith("cabinet.toml:1: ")
    assert warning in first


def test_a_built_in_game_keeps_the_other_rows_of_its_inner_tables(settings_of):
    toml = """
        [games.blackjack-side-bets]
        side_bets.Pairs = { Suited = 20, coloured = 0 }
        [games.aces-and-faces]
        own_hands.four-faces.title = "Courts"
    """
    games = settings_of(toml).games
    side_bets = games["blackjack-side-bets"].definition()["side_bets"]
    assert (side_bets["pairs"], len(side_bets["poker"])) == ({"suited": 20, "mixed": 6}, 5)
    hand = games["aces-and-faces"].pays.row("four-faces").hand
    assert (hand.caption, hand.ranks) == ("Courts", {11, 12, 13})
