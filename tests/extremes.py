"""Rounds and service pages that strain a layout."""

import dataclasses

from msgspec.structs import replace

from kiosk.buttons import HOLDS
from kiosk.cabinet.page_content import (
    LargeText,
    Page,
    Pattern,
    RecalledRound,
    ReturnBand,
    ReturnPlot,
    Row,
    Tone,
)
from kiosk.cabinet.state import Mode
from kiosk.cabinet.view import SoftKey
from kiosk.text import joined, tr
from tests.rig import Cabinet

LONG_TITLE = "Wonderful Extraordinary Midnight Special"
TOML = f"""
[games.double-double-bonus]
hands = 10
title = "{LONG_TITLE}"
[games.blackjack]
shuffle_each_round = true
[games.bonus-poker]
hands = 5
[games.joker-poker]
hands = 100
progressive = {{ hand = "full-house", rate = 50 }}
[games.higher-or-lower]
calls = 9
title = "{LONG_TITLE}"
"""
MENU_KEYS = (tr("Back"), tr("Up"), tr("Down"), "", tr("Open"))
ACES = "Ac Ad Ah As "


def four_split_hands(cabinet: Cabinet):
    draws = " ".join(f"3{suit} 3{suit} 4{suit}" + f" A{suit}" * 6 for suit in "cdhs")
    cabinet.open("blackjack").stack(f"Tc 2s 7d 2h  2c 2d {draws}")
    cabinet.press("max_bet", "deal").choose("Split", "Split", "Split")
    cabinet.press(*(["hit"] * 8 + ["stay"]) * 4)
    assert [len(hand["cards"]) for hand in cabinet.shown["hands"]] == [10] * 4


def four_hands_and_side_bets(cabinet: Cabinet):
    draws = " ".join(f"3{suit} 3{suit} 4{suit}" + f" A{suit}" * 5 for suit in "cdhs")
    cabinet.open("blackjack-side-bets").side("pairs", 5).side("poker", 5)
    cabinet.stack(f"7c 2s As 2s  2c 2d {draws}").press("max_bet", "deal")
    cabinet.choose("Insurance", "Split", "Split", "Split").press(*(["hit"] * 7 + ["stay"]) * 4)
    assert [len(hand["cards"]) for hand in cabinet.shown["hands"]] == [9] * 4


def long_dealers_hand(cabinet: Cabinet):
    cabinet.open("blackjack").stack(f"2c Ts 2d 9h  2h 2s 2c 2d {ACES} Ac").press("deal", "stay")
    assert len(cabinet.shown["dealer"]["cards"]) == 11


def ten_hands(cabinet: Cabinet):
    cabinet.open("double-double-bonus").stack(f"{ACES} 2c")
    cabinet.press("max_bet", "hold1", "hold2", "hold3", "hold4", "hold5", "draw")


def a_hundred_hands(cabinet: Cabinet):
    cabinet.open("joker-poker").stack("Jk Tc 2d 7h 9s").press("max_bet", "hold1", "hold2", "draw")


def five_hands(cabinet: Cabinet):
    cabinet.open("bonus-poker").press("max_bet", "hold1", "draw")


def nine_calls(cabinet: Cabinet):
    cabinet.open("higher-or-lower").stack("1 20 2 19 3 18 4 17 5 16")
    cabinet.press("deal", *["hit", "stay"] * 4, "hit")


def wordy_showdown(cabinet: Cabinet):
    cabinet.open("five-card-draw").stack("As Ad Ac 7h 7d  Qs Qd 2c 5h 9d  8c 8h 8s")
    cabinet.press("deal", "hold1", "hold2", "hold3", "hold4", "hold5", "draw")


ROUNDS = (
    four_split_hands,
    four_hands_and_side_bets,
    long_dealers_hand,
    ten_hands,
    five_hands,
    nine_calls,
    wordy_showdown,
)


def service_view(cabinet, page, labels=MENU_KEYS, faults=()):
    return replace(
        cabinet.view,
        mode=Mode.SERVICE,
        page=page,
        table=None,
        faults=faults,
        keys=tuple(SoftKey(label, bool(label)) for label in labels),
        lit=tuple(button for button, label in zip(HOLDS, labels, strict=True) if label),
        focus=("service", page.title),
    )


def recall_of(play):
    cabinet = Cabinet(TOML).insert(1000)
    play(cabinet)
    game, table = cabinet.view.game_on_table, cabinet.view.table
    first = dataclasses.replace(table.hands[0], won=0, result=None)
    dealt = dataclasses.replace(table, hands=(first,), dealer=None) if first.held else None
    text = (tr("Round 1,000,000, dealt on 2031-12-28 at 23:59. Bet 50, paid 20,000."),)
    return Page(game.title, text, RecalledRound(game, table, dealt), position=tr("100 of 100"))


def service_pages():
    sentence = tr("The hopper did not answer after batch 12, so nobody can tell how much was paid.")
    tones = (*Tone, *Tone)
    spreads = tuple(
        ReturnBand(tr(LONG_TITLE[: 12 + 4 * n]), 0.6 + n / 9, 0.9954, 0.99 - 0.04 * n, 1 + 0.04 * n)
        for n in range(8)
    )
    return {
        "menu": Page(
            tr("Service"),
            rows=tuple(Row((tr("Item {n}", n=n), tr("On") if n % 2 else "")) for n in range(8)),
            selected=2,
            position=tr("3 of 12"),
            message=tr("What this row does"),
        ),
        "figures": Page(
            LONG_TITLE,
            (sentence, sentence),
            headings=tuple(map(tr, ("Game", "Played", "Wagered", "Won", "Actual", "Exact"))),
            rows=tuple(
                Row((LONG_TITLE, *["9,999,999"] * 3, "199.54%", "99.54%"), t) for t in tones
            ),
            selected=7,
            message=joined(" ", (sentence, sentence)),
            tone=Tone.BAD,
        ),
        "log": Page(
            tr("Log"),
            headings=(tr("When"), tr("Kind"), tr("What")),
            rows=tuple(Row(("2031-12-28 23:59", tr("payout"), sentence), t) for t in tones),
            prose=True,
            message=tr("Saved"),
            tone=Tone.GOOD,
        ),
        "words": Page(tr("Shut down?"), (sentence, tr("Press the button for Hold 1."))),
        "date": Page(tr("Set the date"), (sentence,), LargeText("2031-12-28 23:59", 6)),
        "amount": Page(
            tr("Service credits"), (), LargeText("9,999,999"), rows=(Row((tr("Now"), "12")),)
        ),
        "plot": Page(tr("Returns"), (sentence,), ReturnPlot(spreads)),
        **{f"recall {play.__name__}": recall_of(play) for play in (*ROUNDS, a_hundred_hands)},
        **{
            f"pattern {p.name}": Page(tr("Screen"), figure=p, message=tr("Any button"))
            for p in Pattern
        },
    }
