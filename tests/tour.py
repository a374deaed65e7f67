"""Every scene, with its extremes. Each tour yields a name whenever a picture is worth a look."""

from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from kiosk.cabinet.inputs import BatchDoubtful, BatchPaid, HopperRead, SetSideBet
from kiosk.screen.scenes import attract
from kiosk.service import about_page
from kiosk.text import tr
from tests import extremes, players_tour
from tests.rig import HOME_MADE
from tests.screen_rig import ScreenRig
from tests.service_rig import Operator

NO_PANEL = players_tour.NO_PANEL
HOLD_ALL = ("hold1", "hold2", "hold3", "hold4", "hold5")
NOW = 1_800_000_000.0
MONEY = '[cabinet]\ncurrency = "$"\ncredit_value = "0.25"\n'
HOST = "raspberrypi"
NAMED = f'{MONEY}id = "{HOST}"'
HOPPER = '[hopper]\nport = "bus"\ncredits_per_coin = 2\nmax_payout = 1200\n'
JACKPOT = '[games.bonus-poker.progressive]\nhand = "royal-flush"\nrate = 1\n'
SERVICE_PATHS = (
    *("", "Pays and cash", "Pays and cash/Attendant pay No. 1", "Pays and cash/Service credits"),
    *("Pays and cash/Collection", "Meters", "Meters/Totals", "Meters/By game, lifetime"),
    *("Meters/Returns, lifetime", "Log", "Tests", "Tests/Switches", "Tests/Lamps", "Tests/Coins"),
    *("Tests/Sound", "Settings", "Settings/Games", "Settings/Pay tables/Jacks or Better"),
    *("Settings/Volume", "Settings/PIN", "Settings/Learn the panel", "System"),
    *("System/Date and time", "System/Shut down", "System/Restore from USB stick", "System/About"),
    *("Settings/Language", "Settings/Theme", "Settings/Learn a coin switch"),
)
COLLECTION = "Pays and cash", "Collection"
LONG_FAULT = tr(
    "The coin acceptor on /dev/serial/by-id/usb-FTDI_FT232R_USB_UART_A50285BI-if00-port0 does not"
    " answer. Check its cable and its 12 V supply."
)


def poker(size):
    with ScreenRig(MONEY, size, "jacks-or-better", NO_PANEL) as rig:
        yield "no credits"
        rig.insert(100).stack("Kh 4c Ks Kd 7s  9s 9d").play("max_bet", "hold1", "hold3")
        yield "holding"
        rig.play("hold4", "draw")
        yield "full house"
        rig.stack("8c 3d Qh 6s Tc").play("hold5")
        yield "double up"
        rig.play("hold3")
        yield "doubled"
        rig.open("deuces-wild").stack("2c 2h Kd 9s 4c").play("deal")
        yield "deuces"
        rig.cabinet.finish_round()
        rig.open("joker-poker").stack("Jk Qh 5d 9s 4c  7c 8d 2s").play(
            "deal", "hold1", "hold2", "draw"
        )
        yield "joker"
        rig.open("triple-play").stack("Qs Qd 2c 7h 9s  Qh 4d 8c  5s 5h Kc  Qc Ah Ad")
        rig.play("max_bet", "hold1", "hold2", "draw")
        yield "three hands"
        rig.open("jacks-or-better").stack("Ts Js Qs Ks As").play("max_bet", *HOLD_ALL)
        rig.begin("draw")
        rig.screen.configure(rig.settings_with(screen={"reduced_motion": True}))  # no coins
        rig.skip(1).skip(3)
        yield "royal"


def tables(size):
    with ScreenRig("", size, "blackjack", NO_PANEL) as rig:
        rig.insert(125)
        yield "before the deal"
        rig.stack("7d 8s Kc 8h  3d Qh  Ac").play(*["bet"] * 9, "deal", "hold4", "hold3")
        yield "split"
        rig.play("stay")
        yield "settled"
        rig.stack("7d 9s Ac 5h").play("deal").choose("Insurance")
        yield "insured"
        rig.cabinet.finish_round()
        rig.open("higher-or-lower-52")
        yield "higher or lower"
        rig.open("higher-or-lower").stack("4 17 9 13 20").play("deal", "hit", "stay", "hit")
        yield "three right"
        rig.play("stay").cabinet.finish_round()
        rig.open("five-card-draw").stack("As Ad 3c 7h 9d  Ks Kd 2c 5h 8d  Qc Qh 4s  Jd 6c 3h")
        rig.play("deal", "hold1", "hold2")
        yield "five-card draw"
        rig.play("draw")
        yield "showdown"
        rig.play("deal").skip(50)
        yield "abandoned"


def ladder_and_three_cards(size):
    with ScreenRig("", size, "higher-or-lower-ladder", NO_PANEL) as rig:
        rig.insert(200)
        yield "ladder"
        rig.stack("9 17 19 6 2").play("max_bet", "deal", "hit", "hit", "stay")
        yield "three rungs"
        rig.choose("Collect")
        yield "collected"
        rig.stack("9 17 19").play("deal", "hit", "stay")
        yield "a wrong call"
        rig.stack("15 16 17 18 19 20").play("deal", *["hit"] * 5)
        yield "the top rung"
        rig.open("three-card")
        yield "three cards"
        rig.cabinet.give(SetSideBet("pair", 200))
        rig.stack("9h 8c 7d  Qs 9d 4c").play("max_bet", "deal")
        yield "play or fold"
        rig.choose("Play")
        yield "a straight wins"
        rig.stack("Kh 8c 3d  Js 9d 4c").play("deal").choose("Play")
        yield "no queen high"
        rig.stack("9h 8c 3d  Js 9d 4c").play("deal").choose("Fold")
        yield "folded"
        rig.choose("Help")
        yield "three cards' rules"
        rig.choose("Pays")
        yield "three cards' pays"


def extreme_rounds(size):
    with ScreenRig(MONEY + extremes.TOML, size, screen=NO_PANEL) as rig:
        rig.insert(9_900_000)
        for play in (*extremes.ROUNDS, extremes.a_hundred_hands):
            play(rig.cabinet)
            rig.show(())
            yield play.__name__.replace("_", " ")
        rig.open("double-double-bonus").choose("Help")
        yield "longest rules"
        rig.choose("Pays")
        yield "longest pays"
        rig.choose("Back", "Games").play("hold1")
        yield "long titles"


def blackjack_tables(size):
    with ScreenRig(HOME_MADE, size, "blackjack-side-bets", NO_PANEL) as rig:
        rig.insert(500).cabinet.side("pairs", 5).side("poker", 2)
        rig.show(())
        yield "side bets placed"
        rig.stack("7d 8s Kc 8c  3d Qh  Ac").play(*["bet"] * 9, "deal")
        yield "a pair"
        rig.choose("Split", "Double", "Stay").stack("Td 7h 8h 9h").play("deal", "stay")
        yield "a side bet wins alone"
        rig.choose("Help")
        yield "rules with side bets"
        rig.choose("Pays")
        yield "pays with side bets"
        rig.choose("Back").open("blackjack-european").stack("6d Ac 5h").play("deal")
        yield "no hole card"
        rig.cabinet.finish_round()
        rig.open("every-rule").stack("2d Kc 3h 2s 4c 5d As").play("deal", "hit", "hit", "hit")
        yield "a Charlie"
        rig.choose("Help")
        yield "every rule"


def many_hands(size):
    toml = f'{JACKPOT}[games.deuces-and-joker.progressive]\nhand = "five-wilds"\nrate = 0.5'
    with ScreenRig(toml, size, "bonus-poker", NO_PANEL) as rig:
        rig.insert(5000).choose("Hands / Speed", *["More hands"] * 4)
        yield "choosing hands"
        rig.stack("Qs Qd 2c 7h 9s").play("max_bet", "hold1", "hold2")
        yield "fifty hands held"
        rig.play("draw")
        yield "fifty hands drawn"
        rig.open("deuces-and-joker").stack("2c 2d 2h 2s Jk").play("max_bet", *HOLD_ALL, "draw")
        yield "a jackpot won"
        rig.choose("Games", "Video Poker")
        yield "groups of poker games"
        rig.choose("Wild Cards")
        yield "wild games"
        rig.play("deal").choose("Bonus Games")
        yield "bonus games"


def lobby_and_help(size):
    with ScreenRig("", size, "blackjack", NO_PANEL) as rig:
        rig.insert(50).choose("Games")
        yield "lobby"
        rig.play("hold1")
        yield "poker games"
        rig.play("deal", "hold2")
        yield "blackjack tables"
        rig.play("hold1").choose("Help")
        yield "rules"
        rig.choose("Pays")
        yield "pays"
        rig.open("double-double-bonus")
        yield "longest pay table"
        rig.open("higher-or-lower").choose("Help", "Pays")
        yield "shortest pays"
        rig.choose("Back").open("five-card-draw").choose("Help", "Pays")
        yield "two pays"
    with ScreenRig("", size, "jacks-or-better") as rig:
        rig.insert(100).stack("Js Jd 2c 7h Ts").play("max_bet", "hold1", "hold2")
        yield "mock panel"


def coach(size):
    with ScreenRig('[cabinet]\nfree_play = true\ncoach = "trainer"', size, None, NO_PANEL) as rig:
        rig.open("jacks-or-better").stack("Th Jh Qh Kh Kc  2c 3d 7s").play("max_bet")
        yield "hint on offer"
        rig.play("bet", "hold1")
        yield "hinted holds"
        rig.play("hold1", "hold4", "hold5", "draw")
        rig.stack("Th Jh Qh Kh Kc  Ks 3d 7s").play("deal", "hold4", "hold5", "draw")
        yield "a mistake that won"
        rig.stack("Th Jh Qh Kh Ah  2s 4s 6d 8c 9d").play("deal", "draw")
        yield "a dear mistake"
        rig.open("blackjack").stack("7d 8s 6c 3h 2c").play("deal", "bet")
        yield "hinted double"
        rig.play("stay", "cash_out")
        yield "initials"
        rig.play("hold3", "deal", "deal", "deal")
        yield "game over"
        rig.cabinet.idle()
        rig.show(())
        yield "free play"
        with patch.object(attract, "DEMO_ROUNDS", 0):
            rig.skip(attract.PLAN_DEMOS_AFTER).skip(attract.TITLE_SECONDS)
        yield "pays on show"
        rig.skip(attract.PAYS_SECONDS)
        yield "high scores"


def paying(size):
    with ScreenRig(MONEY + HOPPER, size, "jacks-or-better", NO_PANEL) as rig:
        cabinet = rig.insert(80).play("cash_out").cabinet.give(HopperRead(7, 0))
        rig.coins_falling = 13
        rig.screen.configure(rig.settings_with(screen={"reduced_motion": True}))  # no coins
        rig.show(())
        yield "hopper counting"
        cabinet.give(BatchPaid(cabinet.state.payout.batch.number, 40))
        rig.show(())
        yield "paid"
        rig.insert(81).play("cash_out").cabinet.give(HopperRead(7, 40))
        cabinet.give(BatchDoubtful(cabinet.state.payout.batch.number, tr("The hopper was reset.")))
        rig.show(())
        yield "held"
        rig.insert(9_999_999).play("cash_out")
        yield "attendant pay"
        rig.faults = (tr("The hopper is empty."),)
        rig.insert(5).play("deal")
        yield "a tilt"
        rig.faults = (LONG_FAULT, *rig.faults)
        rig.show(())
        yield "two tilts"


def attract_mode(size):
    with ScreenRig(f'[cabinet]\ngames = ["bonus-poker"]\n{JACKPOT}', size, screen=NO_PANEL) as rig:
        yield "marquee"
        rig.skip(attract.PLAN_DEMOS_AFTER).skip(attract.TITLE_SECONDS).skip(1).skip(3)
        yield "demo"
    with ScreenRig(
        f'{MONEY}name = "The {extremes.LONG_TITLE} Arcade"', size, None, NO_PANEL
    ) as rig:
        rig.insert(9_999_999).cabinet.idle()
        rig.show(())
        yield "a long name"


@cache
@patch("time.time", lambda: NOW)
@patch.multiple(about_page, gethostname=lambda: HOST, addresses=lambda: ["192.168.1.23"])
def service_views():
    """The real menu, after a little play. The time stands still, so that its pages repeat."""
    with TemporaryDirectory() as folder, closing(Operator(Path(folder), NAMED)) as operator:
        operator.insert(200).stack("Kh 4c Ks Kd 7s  9s 9d", "jacks-or-better")
        operator.press("max_bet", "hold1", "hold3", "hold4", "draw")
        operator.stack("8c 3d Qh 6s Tc").key("Double up").press("hold3")
        operator.stack("7d 8s Kc 8h  3d Qh  Ac", "blackjack").press("deal")
        operator.key("Split", "Double", "Stay").stack("As Ad 3c 7h 9d", "five-card-draw")
        operator.press("deal", "hold1", "hold2", "draw", "cash_out").insert(20)
        views = {"recall 1": operator.go("Recall").view}
        views |= {f"recall {n}": operator.press("hold3").view for n in (2, 3, 4)}
        views["counting the box"] = operator.restart().go(*COLLECTION).key("Count", "Less 1").view
        views["the box is short"] = operator.key("Next").view
        views["Past collections"] = operator.key("Collect").go("Past collections").view
        operator.press("service").insert(20)
        return views | {
            p or "home": operator.restart().go(*filter(None, p.split("/"))).view
            for p in SERVICE_PATHS
        }


def service(size):
    with ScreenRig(MONEY, size, screen=NO_PANEL) as rig:
        for name, view in service_views().items():
            rig.show_view(view)
            yield name


def service_extremes(size):
    with ScreenRig("", size, screen=NO_PANEL) as rig:
        rig.insert(9_999_999)
        for name, page in extremes.service_pages().items():
            rig.show_page(page)
            yield name


TOURS = (
    *(
        poker,
        many_hands,
        tables,
        blackjack_tables,
        ladder_and_three_cards,
        extreme_rounds,
        lobby_and_help,
    ),
    *(coach, paying, attract_mode, service, service_extremes),
    *players_tour.TOURS,
)
