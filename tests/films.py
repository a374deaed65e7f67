"""Every animation. Each film yields its name and its length when it is ready to roll."""

from kiosk.cabinet.inputs import HopperRead
from tests.screen_rig import Arcade
from tests.tour import HOLD_ALL, HOPPER, NO_PANEL


def poker(size):
    with Arcade("", size, "jacks-or-better", NO_PANEL) as arcade:
        arcade.insert(100).stack("Kh 4c Ks Kd 7s  9s 9d").begin("max_bet")
        yield arcade, "deal", 1.3
        arcade.play("hold1", "hold3", "hold4").begin("draw")
        yield arcade, "draw and shine", 1.8
        arcade.skip(9).stack("7c 7d 7h 7s 2d").play("deal", *HOLD_ALL).begin("draw")
        yield arcade, "shower", 3.6
        arcade.skip(9).stack("Ts Js Qs Ks As").play("deal", *HOLD_ALL).begin("draw")
        yield arcade, "royal", 2.4
        arcade.skip(9).stack("8c 3d Qh 6s Tc").play("hold5").begin("hold3")
        yield arcade, "double up", 2.0
        arcade.skip(9).open("triple-play").play("deal", "hold1").begin("draw")
        yield arcade, "three hands", 3.0


def tables(size):
    with Arcade("", size, "blackjack", NO_PANEL) as arcade:
        arcade.insert(100).stack("6d 8s Kc 8h  3d Qh  Ac 9c").begin("deal")
        yield arcade, "shuffle and deal", 2.8
        arcade.skip(9).begin("hold4")
        yield arcade, "split", 1.0
        arcade.play("hold3").begin("stay")
        yield arcade, "dealer", 2.4
        arcade.skip(9).open("higher-or-lower").stack("4 17 18").play("deal").begin("hit")
        yield arcade, "call", 0.5
        arcade.play("stay").open("five-card-draw").play("deal", "hold1").begin("draw")
        yield arcade, "showdown", 4.5
    with Arcade(HOPPER, size, screen=NO_PANEL) as arcade:
        yield arcade, "marquee", 1.2
        arcade.insert(80).play("cash_out").cabinet.give(HopperRead(7, 0))
        arcade.coins_falling = 13
        yield arcade.show(), "paying out", 1.0


def real_play(size):
    """For the README. Each scene is as long as a player would take over it."""
    with Arcade("", size, screen=NO_PANEL) as arcade:
        yield arcade, "marquee", 1.3
        yield arcade.insert(100), "coin", 0.5
        yield arcade.stack("Kh 4c Ks Kd 7s  9s 9d").begin("max_bet"), "deal", 1.6
        for button in ("hold1", "hold3", "hold4"):
            yield arcade.begin(button), "hold", 0.35
        yield arcade.begin("draw"), "draw", 3.4
        arcade.open("blackjack").stack("6d 8s Kc 3h  Qh 9c").play(*["bet"] * 4)
        yield arcade.begin("deal"), "blackjack", 3.3
        yield arcade.begin("hold3"), "double", 6.5


FILMS = (poker, tables)
