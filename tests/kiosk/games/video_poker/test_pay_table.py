import pytest

from kiosk.cards.card import parse_cards
from kiosk.money import CREDIT
from tests.rig import setup_from

ROYAL = [250, 500, 750, 1000, 4000]
LOWER_HANDS = ("full-house", "flush", "straight", "three-of-a-kind", "two-pair", "jacks-or-better")


def natural_table(fours, *lower, royal=ROYAL):
    top = {"royal-flush": royal, "straight-flush": 50}
    return top | fours | dict(zip(LOWER_HANDS, lower, strict=True))


def bonus_fours(aces, low, others):
    return {"four-aces": aces, "four-2-4": low, "four-5-k": others}


KICKERS = {"four-aces-kicker": 400, "four-2-4-kicker": 160}
TABLES = {
    "jacks-or-better": natural_table({"four-of-a-kind": 25}, 9, 6, 4, 3, 2, 1),
    "jacks-or-better-8-5": natural_table({"four-of-a-kind": 25}, 8, 5, 4, 3, 2, 1, royal=800),
    "bonus-poker": natural_table(bonus_fours(80, 40, 25), 8, 5, 4, 3, 2, 1),
    "double-bonus": natural_table(bonus_fours(160, 80, 50), 10, 7, 5, 3, 1, 1),
    "double-double-bonus": natural_table(KICKERS | bonus_fours(160, 80, 50), 9, 6, 4, 3, 1, 1),
    "deuces-wild": {
        "royal-flush": ROYAL,
        "four-deuces": 200,
        "wild-royal-flush": 25,
        "five-of-a-kind": 15,
        "straight-flush": 9,
        "four-of-a-kind": 5,
        "full-house": 3,
        "flush": 2,
        "straight": 2,
        "three-of-a-kind": 1,
    },
    "joker-poker": {
        "royal-flush": ROYAL,
        "five-of-a-kind": 200,
        "wild-royal-flush": 100,
        "straight-flush": 50,
        "four-of-a-kind": 20,
        "full-house": 7,
        "flush": 5,
        "straight": 3,
        "three-of-a-kind": 2,
        "two-pair": 1,
        "kings-or-better": 1,
    },
}
WILD_CARD = {"deuces-wild": "2d", "joker-poker": "Jk"}
EXAMPLES = {
    "royal-flush": "Ts Js Qs Ks As",
    "four-deuces": "2c 2d 2h 2s As",
    "wild-royal-flush": "Ts Js {wild} Ks As",
    "five-of-a-kind": "9c 9d 9h 9s {wild}",
    "four-aces-kicker": "Ac Ad Ah As 4c",
    "four-2-4-kicker": "4c 4d 4h 4s Ac",
    "straight-flush": "9h Th Jh Qh Kh",
    "four-aces": "Ac Ad Ah As 5c",
    "four-2-4": "4c 4d 4h 4s 5c",
    "four-5-k": "5c 5d 5h 5s Ac",
    "four-of-a-kind": "8c 8d 8h 8s 3c",
    "full-house": "8c 8d 8h Ks Kc",
    "flush": "3d 5d 9d Jd Kd",
    "straight": "9c Td Jh Qs Kc",
    "three-of-a-kind": "Ac Ad Ah 3s 9c",
    "two-pair": "Ac Ad 3h 3s 9c",
    "kings-or-better": "Kc Kd 3h 5s 9c",
    "jacks-or-better": "Jc Jd 3h 5s 9c",
}


def winner(game, cards, toml="", bet=1):
    row = setup_from(toml).games[game].pays.winner(parse_cards(cards), bet * CREDIT)
    return row and row.hand.key


@pytest.mark.parametrize("game", TABLES)
def test_a_built_in_table_has_these_rows_and_no_others(game):
    assert {row.hand.key for row in setup_from().games[game].pays.rows} == set(TABLES[game])


@pytest.mark.parametrize(("game", "hand"), [(g, hand) for g in TABLES for hand in TABLES[g]])
def test_every_row_pays_what_it_should_at_every_bet(cabinet, game, hand):
    pay = TABLES[game][hand]
    totals = pay if isinstance(pay, list) else [pay * bet for bet in range(1, 6)]
    cabinet.insert(15).open(game)
    for total in totals:
        cabinet.stack(EXAMPLES[hand].format(wild=WILD_CARD.get(game)))
        cabinet.press("deal", "hold1", "hold2", "hold3", "hold4", "hold5", "draw")
        assert (cabinet.shown["hands"][0]["result"], cabinet.shown["win"]) == (hand, total)
        cabinet.press("bet")
    assert cabinet.credits == sum(totals)


@pytest.mark.parametrize(
    ("game", "cards", "hand"),
    [
        ("jacks-or-better", "Ah 2h 3h 4h 5h", "straight-flush"),
        ("jacks-or-better", "Tc Td 3h 5s 9c", None),
        ("jacks-or-better", "Qc Kd Ah 2s 3c", None),
        ("deuces-wild", "Ac Ad Kh Ks 9c", None),
        ("deuces-wild", "2c 2d 2h Ks As", "wild-royal-flush"),
        ("joker-poker", "Qc Jk 3h 5s 9c", None),
        ("joker-poker", "Kc Jk 3h 5s 9c", "kings-or-better"),
        ("joker-poker", "5c 6d Jk 9s Tc", None),
    ],
)
def test_hands_at_the_edge_of_a_row(game, cards, hand):
    assert winner(game, cards) == hand


@pytest.mark.parametrize("game", TABLES)
def test_no_straight_flush_is_paid_as_a_flush(game):
    for low in range(9):
        cards = " ".join(rank + "s" for rank in "A23456789TJQK"[low : low + 5])
        assert winner(game, cards) == "straight-flush"


@pytest.mark.parametrize(
    ("change", "bet", "hand"),
    [
        ("two-pair = 10", 1, "two-pair"),
        ("two-pair = 9", 1, "full-house"),
        ("full-house = 0", 1, "three-of-a-kind"),
        ("full-house = 0\ntwo-pair = 3", 1, "three-of-a-kind"),
        ("two-pair = [2, 4, 6, 8, 99]", 4, "full-house"),
        ("two-pair = [2, 4, 6, 8, 99]", 5, "two-pair"),
        ("full-house = [0, 18, 27, 36, 45]", 1, "three-of-a-kind"),
    ],
)
def test_the_highest_contained_pay_wins_and_a_tie_takes_the_rarer_name(change, bet, hand):
    toml = f"[games.jacks-or-better.pays]\n{change}"
    assert winner("jacks-or-better", "8c 8d 8h Ks Kc", toml, bet) == hand


def test_a_wild_card_takes_the_reading_that_pays_most():
    toml = "[games.joker-poker.pays]\nkings-or-better = 6"
    assert winner("joker-poker", "Kd Jk 3d 5d 9d") == "flush"
    assert winner("joker-poker", "Kd Jk 3d 5d 9d", toml) == "kings-or-better"
