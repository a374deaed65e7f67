"""Rounds that strain a layout."""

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
[games.higher-or-lower]
calls = 9
title = "{LONG_TITLE}"
"""
ACES = "Ac Ad Ah As "


def four_split_hands(cabinet: Cabinet):
    draws = " ".join(f"3{suit} 3{suit} 4{suit}" + f" A{suit}" * 6 for suit in "cdhs")
    cabinet.open("blackjack").stack(f"Tc 2s 7d 2h  2c 2d {draws}")
    cabinet.press("max_bet", "deal").choose("Split", "Split", "Split")
    cabinet.press(*(["hit"] * 8 + ["stay"]) * 4)
    assert [len(hand["cards"]) for hand in cabinet.shown["hands"]] == [10] * 4


def long_dealers_hand(cabinet: Cabinet):
    cabinet.open("blackjack").stack(f"2c Ts 2d 9h  2h 2s 2c 2d {ACES} Ac").press("deal", "stay")
    assert len(cabinet.shown["dealer"]["cards"]) == 11


def ten_hands(cabinet: Cabinet):
    cabinet.open("double-double-bonus").stack(f"{ACES} 2c")
    cabinet.press("max_bet", "hold1", "hold2", "hold3", "hold4", "hold5", "draw")


def five_hands(cabinet: Cabinet):
    cabinet.open("bonus-poker").press("max_bet", "hold1", "draw")


def nine_calls(cabinet: Cabinet):
    cabinet.open("higher-or-lower").stack("1 20 2 19 3 18 4 17 5 16")
    cabinet.press("deal", *["hit", "stay"] * 4, "hit")


def wordy_showdown(cabinet: Cabinet):
    cabinet.open("five-card-draw").stack("As Ad Ac 7h 7d  Qs Qd 2c 5h 9d  8c 8h 8s")
    cabinet.press("deal", "hold1", "hold2", "hold3", "hold4", "hold5", "draw")


ROUNDS = (four_split_hands, long_dealers_hand, ten_hands, five_hands, nine_calls, wordy_showdown)
