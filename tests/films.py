"""Every animation. Each film yields its name and its length when it is ready to roll."""

from kiosk.cabinet.inputs import HopperRead
from tests.screen_rig import ScreenRig
from tests.tour import HOLD_ALL, HOPPER, NO_PANEL


def poker(size):
    with ScreenRig("", size, "jacks-or-better", NO_PANEL) as rig:
        rig.insert(100).stack("Kh 4c Ks Kd 7s  9s 9d").begin("max_bet")
        yield rig, "deal", 1.3
        rig.play("hold1", "hold3", "hold4").begin("draw")
        yield rig, "draw and shine", 1.8
        rig.skip(9).stack("7c 7d 7h 7s 2d").play("deal", *HOLD_ALL).begin("draw")
        yield rig, "shower", 3.6
        rig.skip(9).stack("Ts Js Qs Ks As").play("deal", *HOLD_ALL).begin("draw")
        yield rig, "royal", 2.4
        rig.skip(9).stack("8c 3d Qh 6s Tc").play("hold5").begin("hold3")
        yield rig, "double up", 2.0
        rig.skip(9).open("triple-play").play("deal", "hold1").begin("draw")
        yield rig, "three hands", 3.0


def tables(size):
    with ScreenRig("", size, "blackjack", NO_PANEL) as rig:
        rig.insert(100).stack("6d 8s Kc 8h  3d Qh  Ac 9c").begin("deal")
        yield rig, "shuffle and deal", 2.8
        rig.skip(9).begin("hold4")
        yield rig, "split", 1.0
        rig.play("hold3").begin("stay")
        yield rig, "dealer", 2.4
        rig.skip(9).open("higher-or-lower").stack("4 17 18").play("deal").begin("hit")
        yield rig, "call", 0.5
        rig.play("stay").open("five-card-draw").play("deal", "hold1").begin("draw")
        yield rig, "showdown", 4.5
    with ScreenRig(HOPPER, size, screen=NO_PANEL) as rig:
        yield rig, "marquee", 1.2
        rig.insert(80).play("cash_out").cabinet.give(HopperRead(7, 0))
        rig.coins_falling = 13
        yield rig.show(), "paying out", 1.0


def real_play(size):
    """For the README. Each scene is as long as a player would take over it."""
    with ScreenRig("", size, screen=NO_PANEL) as rig:
        yield rig, "marquee", 1.3
        yield rig.insert(100), "coin", 0.5
        yield rig.stack("Kh 4c Ks Kd 7s  9s 9d").begin("max_bet"), "deal", 1.6
        for button in ("hold1", "hold3", "hold4"):
            yield rig.begin(button), "hold", 0.35
        yield rig.begin("draw"), "draw", 3.4
        rig.open("blackjack").stack("6d 8s Kc 3h  Qh 9c").play(*["bet"] * 4)
        yield rig.begin("deal"), "blackjack", 3.3
        yield rig.begin("hold3"), "double", 6.5


FILMS = (poker, tables)
