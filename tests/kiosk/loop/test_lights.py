"""What the lights are told, frame by frame, by the real screen."""

import json
from contextlib import closing

import pytest
from msgspec.structs import replace

from hardware.serial_port import polled_port
from hardware.serial_port.emulator_pty import EmulatorPty
from hardware.wled.looks import Look
from kiosk.cabinet.page_content import Page, Tone
from kiosk.cabinet.view import view_of
from kiosk.cabinet.win_tier import WinTier
from kiosk.engine.catalogue import KINDS
from kiosk.errors import InputError
from kiosk.loop.lights import WIN_LOOKS, Lights
from kiosk.loop.peripherals import Peripherals
from kiosk.loop.recorded_cabinet import HOPPER_LOW
from kiosk.screen.renderer import Renderer
from kiosk.screen.scenes import attract
from kiosk.service.page_overlay import with_page
from kiosk.wiring.connections import plugs
from tests.rig import settings_of
from tests.screen_rig import ScreenRig

ROYAL = "Ts Js Qs Ks As"
HOLD_ALL = ("hold1", "hold2", "hold3", "hold4", "hold5")
WINS = {  # the cards, and the presses, of which the last settles the round
    "jacks-or-better": ("Ts Js Qs Ks 2d  As", ("max_bet", *HOLD_ALL[:4], "deal")),
    "triple-play": ("Ks Kd Kc 4h 4s", ("deal", *HOLD_ALL, "deal")),
    "blackjack": ("6d Ts Kh Tc 9s", ("deal", "stay")),
    "higher-or-lower": ("15 16 17 18 19 20", ("deal", *["hit"] * 5)),
    "five-card-draw": (f"{ROYAL}  2c 3c 4c 5c 7c", ("deal", *HOLD_ALL, "draw")),
    "three-card": ("9h 8c 7d  Qs 9d 4c", ("deal", "hold1")),
}


class LitRig(ScreenRig):
    """Listens as the main loop does. `frames` has each frame's look, and what it drew."""

    def __init__(self, monkeypatch, **options):
        self.lights, self.frames, self.drawn = Lights(print), [], None
        draw = Renderer.draw_scene  # only real frames pass here, not those drawn ahead of need

        def noting(renderer, canvas, shown):
            self.drawn = shown
            return draw(renderer, canvas, shown)

        monkeypatch.setattr(Renderer, "draw_scene", noting)
        super().__init__(size="320x240", **options)

    def wait(self, seconds):
        for turn in range(round(seconds * 10) + 1):
            self.now += 0.1 * bool(turn)
            super().wait(0)
            self.lights.follow(self.screen.on_show)
            self.frames.append((self.lights.look, self.drawn))
        return self

    @property
    def looks(self):
        return list(dict.fromkeys(look for look, _ in self.frames))


def test_the_wins_below_are_of_every_kind_of_game():
    assert {settings_of().games[game].kind for game in WINS} == set(KINDS)


@pytest.mark.parametrize("game", WINS)
def test_nothing_of_a_win_shows_until_its_last_card_has_landed(monkeypatch, game):
    cards, (*before, last) = WINS[game]
    with LitRig(monkeypatch, game=game) as rig:
        rig.insert(100).stack(cards).play(*before).frames.clear()
        rig.begin(last)
        final = view_of(rig.cabinet.setup, rig.cabinet.state)
        while rig.drawn.motion or rig.drawn.count:
            rig.wait(0.1) if rig.drawn.motion else rig.skip(0.7)
    dealing = [look for look, drawn in rig.frames if drawn.motion or drawn.table != final.table]
    assert len(dealing) > 1 and set(dealing) == {Look.PLAY}
    tier = WinTier.on(final.table, final.win)
    assert tier and rig.looks[-1] is WIN_LOOKS[tier]
    assert rig.looks == sorted(rig.looks, key=list(WIN_LOOKS.values()).index)


def test_a_demo_that_wins_is_only_attract_mode_and_then_all_goes_dark(monkeypatch):
    demos, draw = [], attract._draw_demo
    monkeypatch.setattr(
        attract, "_draw_demo", lambda c, shown, real: demos.append(shown) or draw(c, shown, real)
    )
    toml = '[cabinet]\ngames = ["demo"]\n[games.demo]\nkind = "video-poker"\n'
    toml += 'own_hands.any = { wilds = 0 }\nwild = "deuces"\npays = { any = 9, straight = 9 }'
    with LitRig(monkeypatch, toml=toml, screen="blank_after = 100") as rig:
        for _ in range(40):
            if not any(shown.win_tier and shown.view.win for shown in demos):
                rig.skip(1.5)
        assert demos[-1].win_tier and rig.looks == [Look.ATTRACT]
        assert rig.skip(100).lights.look is Look.DARK
        assert rig.insert(1).lights.look is Look.PLAY


def look_at(lights, cabinet, **changes):
    lights.follow(replace(view_of(cabinet.setup, cabinet.state), **changes))
    return lights.look


@pytest.mark.parametrize(
    ("cards", "look"),
    [
        ("2s 4d 6c 9h Js", Look.PLAY),
        ("Js Jd 6c 9h 2s", Look.PLAY),  # which only returns the bet
        ("Js Jd 6c 6h 2s", Look.SMALL_WIN),
        ("Js Jd 6c 6h 6s", Look.MEDIUM_WIN),
        ("Js Jd Jc Jh 6s", Look.BIG_WIN),
        (ROYAL, Look.JACKPOT),
    ],
)
def test_a_win_is_cheered_by_its_size_until_the_next_deal(make_cabinet, cards, look):
    lights, cabinet = Lights(print), make_cabinet(game="jacks-or-better").insert(100)
    assert look_at(lights, cabinet.stack(cards).press("max_bet", *HOLD_ALL, "deal")) is look
    assert look_at(lights, cabinet.press("deal")) is Look.PLAY


def test_the_next_players_coin_does_not_cheer_the_last_ones_win(make_cabinet):
    lights, cabinet = Lights(print), make_cabinet(game="jacks-or-better").insert(5)
    cabinet.stack(ROYAL).press("max_bet", *HOLD_ALL, "deal", "cash_out")
    look_at(lights, cabinet)
    assert look_at(lights, cabinet.insert(5)) is Look.PLAY and cabinet.state.win
    look_at(lights, cabinet.stack(ROYAL).press("max_bet"))
    assert look_at(lights, cabinet.press(*HOLD_ALL, "deal")) is Look.JACKPOT


def test_a_fault_and_the_out_of_order_page_are_tilts(cabinet):
    lights = Lights(print)
    assert look_at(lights, cabinet, faults=("It is jammed.",)) is Look.TILT
    assert look_at(lights, cabinet, faults=(HOPPER_LOW,)) is Look.ATTRACT
    blank = view_of(cabinet.setup, cabinet.state)
    lights.follow(with_page(blank, Page("Out of Order", tone=Tone.BAD)))
    assert lights.look is Look.TILT


def test_the_controller_follows_views_and_settings_and_is_put_out(tmp_path, cabinet, monkeypatch):
    monkeypatch.setattr(polled_port, "TURN_SECONDS", 0.01)
    with closing(EmulatorPty(tmp_path / "strip")) as cable:
        toml = f'[lights]\nport = "{cable.path}"\npresets.attract = 3\n'
        peripherals = Peripherals(settings_of(toml), print, mock=True, cautious=False)
        peripherals.open({})
        peripherals.light_lamps(view_of(cabinet.setup, cabinet.state))
        assert json.loads(cable.receive(20)) == {"ps": 3}
        peripherals.configure(settings_of(toml + "[screen]\nreduced_motion = true"))
        peripherals.open({})
        peripherals.light_lamps(replace(view_of(cabinet.setup, cabinet.state), faults=("Jam.",)))
        assert json.loads(cable.receive(20))["seg"]["fx"] == 0
        peripherals.shut_down()
        assert json.loads(cable.receive(20).splitlines()[-1]) == {"on": False}


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ("[lights]", "lights.port: is missing"),
        ('[lights]\nport = "p"\nbrightness = 255', "from 1 to 100"),
        ('[lights]\nport = "p"\npresets.win = 1', "presets.win"),
        ('[lights]\nport = "p"\npresets.tilt = 251', "from 1 to 250"),
        ('[lights]\nport = "./p"\n[hopper]\nport = "p"', "lights.port: is already used by a coin"),
    ],
)
def test_a_bad_key_is_named(toml, words):
    with pytest.raises(InputError, match=words):
        settings_of(toml)


def test_the_wiring_table_lists_the_controller():
    assert plugs(settings_of('[Lights]\nPort = "p"\npresets.Big-Win = 2')) == [("lights", "p")]
