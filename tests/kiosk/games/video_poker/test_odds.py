import tomllib
from itertools import combinations, combinations_with_replacement, product
from math import comb
from pathlib import Path
from random import Random

import numpy as np
import pytest
import tomlkit
from pytest import approx

from kiosk.cards.card import JOKER, RANKS, Card, Suit, cards_text, parse_cards
from kiosk.games.video_poker.best_play import poker_odds
from kiosk.games.video_poker.hand_classes import hand_classes
from kiosk.games.video_poker.pay_hands import summary_of
from kiosk.games.video_poker.wild_cards import WILD_NAMES, read_wild
from kiosk.odds.game_odds import best_return, odds_of
from kiosk.odds.poker.deals import all_deals
from kiosk.odds.poker.pay_sums import SUIT_NUMBERS, PaySums
from kiosk.odds.poker.rank_sets import symbol_of
from tests.rig import setup_from

KNOWN, KNOWN_OWN_HANDS = (
    tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
    for name in ("known_poker.toml", "known_own_hands.toml")
)
# The well-known returns of these tables, at the top bet.
PUBLISHED = {
    "tens-or-better": 0.9914,
    "bonus-deluxe": 0.9964,
    "triple-double-bonus": 0.9958,
    "aces-and-faces": 0.9926,
    "aces-and-eights": 0.9978,
    "bonus-deuces": 0.9945,
    "deuces-and-joker": 0.9907,
}
BY_BET = "straight = [0, 0, 1.5, 2, 1000], flush = [9, 9, 9, 9, 9], four-deuces = 500"
UPSIDE_DOWN = (
    "royal-flush = 1, straight-flush = 2, four-of-a-kind = 3, full-house = 4, flush = 5,"
    " straight = 6, three-of-a-kind = 7, two-pair = 8, tens-or-better = 9"
)
# Wild card, pays and bet; then the return, and the variance of a deal's value. These two are from
# a separate program, with its own hand ranking, that tries every hold of every deal.
ODD_TABLES = [
    ("none", UPSIDE_DOWN, 5, 4.612187347751, 5.532156066528),
    ("none", "flush = 1", 5, 0.03017669602531, 0.003274197977554),
    ("none", f"{BY_BET}, kings-or-better = 0.35", 1, 0.4136138484944, 5.665858997386),
    ("none", f"{BY_BET}, kings-or-better = 0.35", 3, 0.2639143495781, 5.468494582311),
    ("none", f"{BY_BET}, kings-or-better = 0.35", 5, 7.124289104532, 195.184065419),
    (
        "none",
        "royal-flush = 1000000000000, four-2-4-kicker = 999999999999, jacks-or-better = 0.01",
        *(5, 295845822.0272, 1.968085424381e19),
    ),
    (
        "deuces",
        "wild-royal-flush = 40, full-house = 12, two-pair = 1",
        *(5, 1.600144151255, 3.680518736087),
    ),
    (
        "deuces",
        "royal-flush = 1000000000000, four-aces-kicker = 7, straight = 300, five-of-a-kind = 2",
        *(5, 43326160.58029, 1.716101159389e18),
    ),
    (
        "joker",
        "four-deuces = 900, four-5-k = 30, flush = 40, straight-flush = 3, tens-or-better = 1",
        *(5, 2.09168508275, 23.62909004289),
    ),
    (
        "joker",
        "five-of-a-kind = 1000000000000, wild-royal-flush = 100000000000, two-pair = 0.07",
        *(5, 113857672.3412, 5.113823515617e18),
    ),
]


def three_hands_of(wild, pays):
    toml = f'[games.odd]\nkind = "video-poker"\nhands = 3\nwild = "{wild}"\npays = {{ {pays} }}'
    return setup_from(toml).games["odd"]


def hint(game, bet, cards):
    return sorted(odds_of(game).hint(bet, cards, None), key=lambda hold: -hold.pay)


@pytest.mark.parametrize("name", KNOWN)
def test_known_returns_and_probabilities(name):
    game, known = setup_from().games[name], KNOWN[name]
    assert best_return(game, 500).value == approx(known["return"], abs=1e-9)
    at_bet_1 = known.get("return_at_bet_1", known["return"])
    assert best_return(game, 100).value == approx(at_bet_1, abs=1e-9)
    odds = poker_odds(game.pays, 500)
    assert odds.variance == approx(known["variance"], abs=5e-6)
    found = {row.hand.key: row.probability for row in odds.hands}
    found["nothing"] = 1 - odds.hit_rate
    assert found == approx(known["probability"], abs=1e-9)


@pytest.mark.parametrize("name", KNOWN_OWN_HANDS)
def test_known_returns_with_own_hands(name):
    table = dict(KNOWN_OWN_HANDS[name], kind="video-poker")
    returned = table.pop("return")
    game = setup_from(tomlkit.dumps({"games": {name: table}})).games[name]
    assert best_return(game, 500).value == approx(returned, abs=1e-8)


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_returns(name):
    assert best_return(setup_from().games[name], 500).value == approx(PUBLISHED[name], abs=5e-5)


@pytest.mark.parametrize("name", KNOWN)
def test_known_holds(name):
    for hand, best in KNOWN[name]["holds"].items():
        holds = hint(setup_from().games[name], 500, parse_cards(hand))
        pays = {cards_text(hold.cards): hold.pay for hold in holds}
        assert len(pays) == 32
        assert {held: pays[held] for held in best} == approx(best, abs=5e-9)
        assert [hold.pay for hold in holds[:3]] == approx(list(best.values()), abs=5e-9)


@pytest.mark.parametrize(("wild", "pays", "bet", "returned", "covariance"), ODD_TABLES)
def test_odd_tables(wild, pays, bet, returned, covariance):
    game, bet = three_hands_of(wild, pays), bet * 100
    odds = poker_odds(game.pays, bet)
    assert best_return(game, bet).value == approx(returned, rel=1e-11)
    assert sum(row.pays * row.probability for row in odds.hands) / bet == approx(
        returned, rel=1e-11
    )
    assert odds.round_variance(3) == approx(3 * odds.variance + 6 * covariance, rel=1e-11)


@pytest.mark.parametrize(("wild", "pays", "bet"), [table[:3] for table in ODD_TABLES])
def test_a_hold_is_worth_the_mean_of_what_its_draws_are_paid(wild, pays, bet):
    game, bet = three_hands_of(wild, pays), bet * 100
    royal_draw = parse_cards("Ts Js Qs 2s " + ("Jk" if wild == "joker" else "2d"))
    for cards in (royal_draw, tuple(Random(pays).sample(game.deck, 5))):
        rest = [card for card in game.deck if card not in cards]
        for held, pay in hint(game, bet, cards):
            if len(held) > 3 or held == cards[:3]:
                rows = [game.pays.winner(held + d, bet) for d in combinations(rest, 5 - len(held))]
                paid = sum(row.pays(bet) for row in rows if row)
                assert pay == approx(paid / len(rows) / bet, rel=1e-12)


@pytest.mark.parametrize("wild", ["none", "deuces", "two-jokers"])
def test_a_table_of_zeros_returns_nothing(wild):
    game = three_hands_of(wild, "flush = 0, straight = [0, 0, 0, 0, 0]")
    odds = poker_odds(game.pays, 500)
    assert (best_return(game, 500).value, odds.hit_rate, odds.round_variance(3)) == (0, 0, 0)
    assert {hold.pay for hold in hint(game, 500, parse_cards("Ts Js Qs Ks As"))} == {0}


def all_but_for_the_names_of_suits(*splits):
    """A split gives the suits' lengths, each with how many suits are that long."""
    for split in splits:
        choices = [
            combinations_with_replacement(combinations(RANKS, length), suits)
            for length, suits in split.items()
        ]
        for chosen in product(*choices):
            by_suit = zip(Suit, sum(chosen, ()), strict=False)
            yield tuple([CARDS[rank, suit] for suit, ranks in by_suit for rank in ranks])


CARDS = {(rank, suit): Card(rank, suit) for rank in RANKS for suit in Suit}


@pytest.fixture(scope="module")
def every_hand():
    fives = ({5: 1}, {4: 1, 1: 1}, {3: 1, 2: 1}, {3: 1, 1: 2}, {2: 2, 1: 1}, {2: 1, 1: 3})
    fours = ({4: 1}, {3: 1, 1: 1}, {2: 2}, {2: 1, 1: 2}, {1: 4})
    threes = ({3: 1}, {2: 1, 1: 1}, {1: 3})
    by_jokers = [
        [(*cards, *[JOKER] * jokers) for cards in all_but_for_the_names_of_suits(*splits)]
        for jokers, splits in enumerate((fives, fours, threes))
    ]
    assert list(map(len, by_jokers)) == [134_459, 16_432, 1_755]
    return by_jokers


@pytest.mark.parametrize("name", ["none", "deuces", "two-jokers", "sevens-and-joker"])
def test_the_odds_and_the_paying_rules_agree_on_every_hand(name, every_hand, paying_every_hand):
    pays = paying_every_hand(name).pays
    wild, rows = pays.wild, pays.paying_rows[500]
    hands = [hand for some in every_hand[: wild.jokers + 1] for hand in some]
    symbol = {card: symbol_of(card, wild) for card in wild.deck}
    symbols = np.array([symbol[card] for hand in hands for card in hand]).reshape(-1, 5)
    suits = np.array([SUIT_NUMBERS.get(card.suit, 0) for hand in hands for card in hand])
    # Each hand pays the number of its row.
    sums = PaySums(wild, hand_classes(wild, tuple(row.hand for row in rows)))
    some = zip(np.array_split(symbols, 50), np.array_split(suits.reshape(-1, 5), 50), strict=True)
    pat = np.concatenate([sums.values(*each)[-1] // sums.scale for each in some]).tolist()
    assumed = [[*rows, None][number] for number in pat]
    # The rules see only a hand's summary, so one hand with each will do for them.
    summaries = [summary_of(hand, wild) for hand in hands]
    paid = {
        s: pays.winner(hand, 500) for s, hand in dict(zip(summaries, hands, strict=True)).items()
    }
    cases = zip(hands, summaries, assumed, strict=True)
    assert not [hand for hand, summary, row in cases if paid[summary] is not row][:5]


@pytest.mark.parametrize("name", WILD_NAMES.values())
def test_every_wild_card_has_its_name(name):
    assert WILD_NAMES[read_wild(name.upper().replace("-", " "))] == name


@pytest.mark.parametrize(
    ("wild", "cards"), [("none", 52), ("jacks", 52), ("deuces-and-joker", 53), ("two-jokers", 54)]
)
def test_the_deals_stand_for_the_whole_deck(wild, cards):
    deals = all_deals(read_wild(wild))
    assert sum(each.copies.sum() * len(each.symbols) for each in deals) == comb(cards, 5)
