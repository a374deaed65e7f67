"""Every scene, with its extremes. Each tour yields a name whenever a picture is worth a look."""

from contextlib import closing
from functools import cache, partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from kiosk.cabinet.inputs import BatchDoubtful, BatchPaid, HopperRead
from kiosk.screen.scenes import attract
from tests import extremes
from tests.screen_rig import Arcade
from tests.service_rig import Operator

NO_PANEL = "mock_panel = false"
HOLD_ALL = ("hold1", "hold2", "hold3", "hold4", "hold5")
MONEY = '[cabinet]\ncurrency = "$"\ncredit_value = "0.25"\n'
HOPPER = '[hopper]\nport = "bus"\ncredits_per_coin = 2\nmax_payout = 1200\n'
SERVICE_PATHS = (
    *("", "Pays and cash", "Pays and cash/Attendant pay No. 1", "Pays and cash/Service credits"),
    *("Pays and cash/Collection", "Meters", "Meters/Totals", "Meters/By game, lifetime"),
    *("Meters/Returns, lifetime", "Log", "Tests", "Tests/Switches", "Tests/Lamps", "Tests/Coins"),
    *("Tests/Sound", "Settings", "Settings/Games", "Settings/Pay tables/Jacks or Better"),
    *("Settings/Volume", "Settings/PIN", "Settings/Learn the panel", "System"),
    *("System/Date and time", "System/Shut down"),
)
LONG_FAULT = (
    "The coin acceptor on /dev/serial/by-id/usb-FTDI_FT232R_USB_UART_A50285BI-if00-port0 does not"
    " answer. Check its cable and its 12 V supply."
)


def poker(size):
    with Arcade(MONEY, size, "jacks-or-better", NO_PANEL) as arcade:
        yield "no credits"
        arcade.insert(100).stack("Kh 4c Ks Kd 7s  9s 9d").play("max_bet", "hold1", "hold3")
        yield "holding"
        arcade.play("hold4", "draw")
        yield "full house"
        arcade.stack("8c 3d Qh 6s Tc").play("hold5")
        yield "double up"
        arcade.play("hold3")
        yield "doubled"
        arcade.open("deuces-wild").stack("2c 2h Kd 9s 4c").play("deal")
        yield "deuces"
        arcade.cabinet.finish_round()
        arcade.open("joker-poker").stack("Jk Qh 5d 9s 4c  7c 8d 2s").play(
            "deal", "hold1", "hold2", "draw"
        )
        yield "joker"
        arcade.open("triple-play").stack("Qs Qd 2c 7h 9s  Qh 4d 8c  5s 5h Kc  Qc Ah Ad")
        arcade.play("max_bet", "hold1", "hold2", "draw")
        yield "three hands"
        arcade.open("jacks-or-better").stack("Ts Js Qs Ks As").play("max_bet", *HOLD_ALL)
        arcade.begin("draw")
        arcade.screen.configure(arcade.settings_with(screen={"reduced_motion": True}))  # no coins
        arcade.skip(1).skip(3)
        yield "royal"


def tables(size):
    with Arcade("", size, "blackjack", NO_PANEL) as arcade:
        arcade.insert(125)
        yield "before the deal"
        arcade.stack("7d 8s Kc 8h  3d Qh  Ac").play(*["bet"] * 9, "deal", "hold4", "hold3")
        yield "split"
        arcade.play("stay")
        yield "settled"
        arcade.stack("7d 9s Ac 5h").play("deal").choose("Insurance")
        yield "insured"
        arcade.cabinet.finish_round()
        arcade.open("higher-or-lower-52")
        yield "higher or lower"
        arcade.open("higher-or-lower").stack("4 17 9 13 20").play("deal", "hit", "stay", "hit")
        yield "three right"
        arcade.play("stay").cabinet.finish_round()
        arcade.open("five-card-draw").stack("As Ad 3c 7h 9d  Ks Kd 2c 5h 8d  Qc Qh 4s  Jd 6c 3h")
        arcade.play("deal", "hold1", "hold2")
        yield "five-card draw"
        arcade.play("draw")
        yield "showdown"
        arcade.play("deal").skip(50)
        yield "abandoned"


def extreme_rounds(size):
    with Arcade(MONEY + extremes.TOML, size, screen=NO_PANEL) as arcade:
        arcade.insert(9_900_000)
        for play in extremes.ROUNDS:
            play(arcade.cabinet)
            arcade.show(())
            yield play.__name__.replace("_", " ")
        arcade.open("double-double-bonus").choose("Help")
        yield "longest rules"
        arcade.choose("Pays")
        yield "longest pays"
        arcade.choose("Back", "Games").play("hold1")
        yield "long titles"


def lobby_and_help(size):
    with Arcade("", size, "blackjack", NO_PANEL) as arcade:
        arcade.insert(50).choose("Games")
        yield "lobby"
        arcade.play("hold1")
        yield "poker games"
        arcade.play("deal", "hold2")
        yield "blackjack tables"
        arcade.play("hold1").choose("Help")
        yield "rules"
        arcade.choose("Pays")
        yield "pays"
        arcade.open("double-double-bonus")
        yield "longest pay table"
        arcade.open("higher-or-lower").choose("Help", "Pays")
        yield "shortest pays"
        arcade.choose("Back").open("five-card-draw").choose("Help", "Pays")
        yield "two pays"
    with Arcade("", size, "jacks-or-better") as arcade:
        arcade.insert(100).stack("Js Jd 2c 7h Ts").play("max_bet", "hold1", "hold2")
        yield "mock panel"


def coach(size):
    with Arcade('[cabinet]\nfree_play = true\ncoach = "trainer"', size, None, NO_PANEL) as arcade:
        arcade.open("jacks-or-better").stack("Th Jh Qh Kh Kc  2c 3d 7s").play("max_bet")
        yield "hint on offer"
        arcade.play("bet", "hold1")
        yield "hinted holds"
        arcade.play("hold1", "hold4", "hold5", "draw")
        arcade.stack("Th Jh Qh Kh Kc  Ks 3d 7s").play("deal", "hold4", "hold5", "draw")
        yield "a mistake that won"
        arcade.stack("Th Jh Qh Kh Ah  2s 4s 6d 8c 9d").play("deal", "draw")
        yield "a dear mistake"
        arcade.open("blackjack").stack("7d 8s 6c 3h 2c").play("deal", "bet")
        yield "hinted double"
        arcade.play("stay", "cash_out")
        yield "initials"
        arcade.play("hold3", "deal", "deal", "deal")
        yield "game over"
        arcade.cabinet.idle()
        arcade.show(())
        yield "free play"
        with patch.multiple(attract, DEMO_ROUNDS=0, Random=partial(Random, 0)):
            arcade.skip(attract.REHEARSAL_AFTER).skip(attract.FRONT_SECONDS)
        yield "pays on show"
        arcade.skip(attract.PAYS_SECONDS)
        yield "high scores"


def paying(size):
    with Arcade(MONEY + HOPPER, size, "jacks-or-better", NO_PANEL) as arcade:
        cabinet = arcade.insert(80).play("cash_out").cabinet.give(HopperRead(7, 0))
        arcade.coins_falling = 13
        arcade.show(())
        yield "hopper counting"
        cabinet.give(BatchPaid(cabinet.state.payout.batch.number, 40))
        arcade.show(())
        yield "paid"
        arcade.insert(81).play("cash_out").cabinet.give(HopperRead(7, 40))
        cabinet.give(BatchDoubtful(cabinet.state.payout.batch.number, "The hopper was reset."))
        arcade.show(())
        yield "held"
        arcade.insert(9_999_999).play("cash_out")
        yield "attendant pay"
        arcade.faults = ("The hopper is empty.",)
        arcade.insert(5).play("deal")
        yield "a tilt"
        arcade.faults = (LONG_FAULT, *arcade.faults)
        arcade.show(())
        yield "two tilts"


def attract_mode(size):
    with Arcade('[cabinet]\ngames = ["bonus-poker"]', size, screen=NO_PANEL) as arcade:
        yield "marquee"
        with patch.object(attract, "Random", partial(Random, 0)):
            arcade.skip(attract.REHEARSAL_AFTER).skip(attract.FRONT_SECONDS).skip(1).skip(3)
        yield "demo"
    with Arcade(
        f'{MONEY}name = "The {extremes.LONG_TITLE} Arcade"', size, None, NO_PANEL
    ) as arcade:
        arcade.insert(9_999_999).cabinet.idle()
        arcade.show(())
        yield "a long name"


@cache
def service_views():
    """The real menu, after a little play."""
    with TemporaryDirectory() as folder, closing(Operator(Path(folder), MONEY)) as operator:
        operator.insert(200).stack("Kh 4c Ks Kd 7s  9s 9d", "jacks-or-better")
        operator.press("max_bet", "hold1", "hold3", "hold4", "draw")
        operator.stack("8c 3d Qh 6s Tc").key("Double up").press("hold3")
        operator.stack("7d 8s Kc 8h  3d Qh  Ac", "blackjack").press("deal")
        operator.key("Split", "Double", "Stay").stack("As Ad 3c 7h 9d", "five-card-draw")
        operator.press("deal", "hold1", "hold2", "draw", "cash_out").insert(20)
        views = {"recall 1": operator.go("Recall").view}
        views |= {f"recall {n}": operator.press("hold3").view for n in (2, 3, 4)}
        return views | {
            p or "home": operator.restart().go(*filter(None, p.split("/"))).view
            for p in SERVICE_PATHS
        }


def service(size):
    with Arcade(MONEY, size, screen=NO_PANEL) as arcade:
        for name, view in service_views().items():
            arcade.show_view(view)
            yield name


def service_extremes(size):
    with Arcade("", size, screen=NO_PANEL) as arcade:
        arcade.insert(9_999_999)
        for name, page in extremes.service_pages().items():
            arcade.show_page(page)
            yield name


TOURS = (
    *(poker, tables, extreme_rounds, lobby_and_help),
    *(coach, paying, attract_mode, service, service_extremes),
)
