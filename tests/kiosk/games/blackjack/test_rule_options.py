"""No hole card, restricted doubling, the ace rules and Charlie, alone and together."""

import pytest

from kiosk.cabinet.state import Book
from kiosk.cards.card import parse_cards
from kiosk.games.blackjack.rules import MOST_CARDS_IN_A_ROUND
from kiosk.games.blackjack.totals import value
from kiosk.ledger.audit import audit
from tests.kiosk.games.blackjack.test_rules import beats, options, outcome
from tests.rig import setup_from

NO_HOLE, CHARLIE = "hole_card = false\n", "charlie = 5\n"
RESPLIT, HIT_ACES = "resplit_aces = true\n", "hit_split_aces = true\n"
SURRENDER, CHASES = "surrender = true\n", 'dealer = "chases"\n'

# Each row: the rules, every card in order, the keys, the results, and what a bet of 5 gains.
ROUNDS = {
    "the dealer draws last": (NO_HOLE, "Tc 6h 5d  4c  Ts 2d", "Hit Stay", "win", 5),
    "a natural takes a double": (NO_HOLE, "6c Th 5d  Tc  As", "Double", "lose", -10),
    "and splits": (NO_HOLE, "8c Th 8d  3c Tc Td  As", "Split Double Stay", "lose lose", -15),
    "and beats a split 21": (NO_HOLE, "Ac Th Ad  Kc Kd  As", "Split", "lose lose", -10),
    "a plain 21 ties": (NO_HOLE, "6c Th 5d  Tc  5s 6s", "Hit", "push", 0),
    "two naturals": (NO_HOLE, "Ac Th Kd  As", "", "push", 0),
    "a natural sees one card": (NO_HOLE, "Ac 5h Kd  6s", "", "blackjack", 7.5),
    "so does a bust": (NO_HOLE, "Tc 5h 6d  Kc  6s", "Hit", "bust", -5),
    "peek changes nothing": (NO_HOLE + "peek = false", "6c Th 5d  Tc  As", "Hit", "lose", -5),
    "no naturals": (NO_HOLE + 'natural_pays = "none"', "6c Th 5d  Tc  As", "Hit", "push", 0),
    "insurance waits": (NO_HOLE, "Tc Ah 9d  Ks", "Insurance Stay", "lose", 0),
    "insurance loses": (NO_HOLE, "Tc Ah 9d  7s", "Insurance Stay", "win", 2.5),
    "insurance outlives a bust": (NO_HOLE, "Tc Ah 6d  Kc  Ks", "Insurance Hit", "bust", 0),
    "even money": (NO_HOLE, "Ac Ah Kd  Ks", "Insurance", "push", 5),
    "even money anyway": (NO_HOLE, "Ac Ah Kd  5s", "Insurance", "blackjack", 5),
    "surrender": (NO_HOLE + SURRENDER, "Tc Th 6d  2s", "Surrender", "surrender", -2.5),
    "surrender is late": (NO_HOLE + SURRENDER, "Tc Th 6d  As", "Surrender", "lose", -5),
    "a natural does not chase": (NO_HOLE + CHASES, "Tc Th 9d  As", "Stay", "lose", -5),
    "a Charlie": (CHARLIE, "Th 2c Ks 2d  2h 3c 3d", "Hit Hit Hit", "win", 5),
    "a fifth card busts": (CHARLIE, "Th 2c Ks 2d  2h Tc Td", "Hit Hit Hit", "bust", -5),
    "five are not six": ("charlie = 6", "Th 2c Ks 2d  2h 3c 3d", "Hit Hit Hit Stay", "lose", -5),
    "21 still stays": (CHARLIE, "Th Ac 6s 2d  3h 5c  5s", "Hit Hit", "push", 0),
    "nobody chases a Charlie": (CHARLIE + CHASES, "2s 2c 3s 2d  2h 3c 3d", "Hit Hit Hit", "win", 5),
    "a Charlie beats a natural": (
        CHARLIE + NO_HOLE,
        "2c Ks 2d  2h 3c 3d  As",
        "Hit " * 3,
        "win",
        5,
    ),
    "a peek comes first": (CHARLIE, "Ah 2c Ks 2d", "", "lose", -5),
    "each hand counts its own": (
        *(CHARLIE, "Th 2c Ks 2d  3c 3d 3h 4c  9c 8c"),
        *("Split Hit Hit Hit Double", "win lose", -5),
    ),
    "aces split again": (RESPLIT, "Th Ac 8s Ad  Ah 9c 7c 2c", "Split Split", "win push lose", 0),
    "or stay": (RESPLIT, "Th Ac 8s Ad  Ah 9c", "Split Stay", "lose win", 0),
    "up to the most hands": (
        *(RESPLIT + "split_to = 3", "Th Ac 8s Ad  Ah As 9c 9d"),
        *("Split Split", "lose win win", 5),
    ),
    "aces are hit": (HIT_ACES, "Th Ac 8s Ad  2c 7c  Kd", "Split Hit Stay", "win win", 10),
    "to a Charlie": (
        *(HIT_ACES + CHARLIE, "Th Ac Ks Ad  2c 2d 2h 2s  9d"),
        *("Split Hit Hit Hit Stay", "win push", 5),
    ),
}


@pytest.mark.parametrize("case", ROUNDS)
def test_a_round(sit, case):
    rules, cards, keys, results, gain = ROUNDS[case]
    cabinet = sit(rules=rules).stack(cards).press("deal").choose(*keys.split())
    assert (outcome(cabinet)[0], cabinet.credits) == (results, 100 + gain)
    assert sorted(" ".join([*cabinet.hands, cabinet.dealer]).split()) == sorted(cards.split())


def test_with_no_hole_card_the_dealer_has_one_card_and_never_peeks(sit):
    cabinet = sit("blackjack-european").stack("2c Th 3d").press("deal")
    assert (cabinet.hands, cabinet.dealer) == (["2c 3d"], "Th")
    assert not any(beat.table.message for beat in beats(cabinet))


def test_a_player_who_cannot_afford_insurance_plays_on_through_a_restart(sit, tmp_path):
    cabinet = sit(rules=NO_HOLE, credits=5, data=tmp_path).stack("Tc Ah 9d 7s").press("deal")
    assert options(cabinet.restart()) == set()
    assert outcome(cabinet.press("stay")) == ("win", 10)
    assert audit(tmp_path)[Book.COIN].credits == 1000


def test_a_bust_is_not_blamed_on_a_later_natural(sit):
    cabinet = sit(rules=NO_HOLE).stack("Tc Th 6d Kc As").press("deal", "hit")
    assert cabinet.view.table.message == "Bust"


@pytest.mark.parametrize(("double", "totals"), [("9-11", {9, 10, 11}), ("10-11", {10, 11})])
def test_doubling_takes_only_its_hard_totals(double, totals):
    game = setup_from(f'[games.blackjack]\ndouble = "{double}"').games["blackjack"]
    for first in "23456789A":
        for second in "23456789":
            cards = parse_cards(f"7h {first}c 7s {second}d")
            moves = {move.name: move.allowed for move in game.deal(100, cards).round.moves()}
            assert moves["double"] == (first != "A" and int(first) + int(second) in totals)


@pytest.mark.parametrize(("card", "offered"), [("2c", {"Double"}), ("4c", set())])
def test_the_totals_hold_after_a_split(sit, card, offered):
    cabinet = sit(rules='double = "9-11"').stack(f"Th 8c 7s 8d {card}").press("deal")
    assert options(cabinet.choose("Split")) == offered


@pytest.mark.parametrize(
    ("rules", "keys"),
    [(RESPLIT, "Stay Split"), (HIT_ACES, "Hit Stay"), (RESPLIT + HIT_ACES, "Hit Stay Split")],
)
def test_split_aces_are_never_doubled(sit, rules, keys):
    cabinet = sit(rules=rules).stack("Th Ac 7s Ad Ah").press("deal").choose("Split")
    assert list(cabinet.keys) == keys.split()
    assert not cabinet.finish_round().shown["in_round"]


def test_a_charlie_is_announced_as_it_is_made(sit):
    cabinet = sit(rules=CHARLIE).stack("Th 2c Ks 2d  3c 3d 3h 4c  9c").press("deal")
    cabinet.choose("Split", "Hit", "Hit", "Hit")
    assert "5-card Charlie wins" in [beat.table.message for beat in beats(cabinet)]
    assert (cabinet.results, cabinet.view.table.hands[0].caption) == (["win", None], "Charlie")


@pytest.mark.parametrize("decks", [1, 8])
@pytest.mark.parametrize("aces", ["1-or-11", "always-1"])
def test_the_longest_rounds_leave_cards_over(decks, aces):
    rules = f'{NO_HOLE}{RESPLIT}{HIT_ACES}decks = {decks}\naces = "{aces}"'
    game = setup_from(f"[games.blackjack]\n{rules}").games["blackjack"]
    cards = tuple(sorted(game.supply, key=value))[:MOST_CARDS_IN_A_ROUND]
    now = game.deal(100, cards).round
    while offered := {move.name for move in now.moves() if move.allowed}:
        now = now.play(next(m for m in ("split", "hit", "stay") if m in offered)).round
    assert len(now.seats) >= 3
    assert 20 < now.cards_used < len(cards)


def test_help_follows_them(sit):
    rules = f'{NO_HOLE}{CHARLIE}{HIT_ACES}{SURRENDER}double = "10-11"'
    shown = " ".join(sit(rules=rules).view.game.help().rules)
    for words in ("comes last", "5 cards", "hard 10 to 11", "may be hit", "unless the dealer"):
        assert words in shown
