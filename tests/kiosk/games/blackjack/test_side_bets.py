import json
from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod

import pytest
from pytest import approx

from benchmarks.blackjack_rounds import UnwatchedRunner
from kiosk.cabinet.state import Book
from kiosk.cards.card import STANDARD_DECK, parse_cards
from kiosk.cli import main
from kiosk.engine.game import Wager
from kiosk.errors import InputError
from kiosk.games.blackjack.dealing import BlackjackRound
from kiosk.ledger.audit import audit
from kiosk.odds.game_odds import odds_of
from tests.kiosk.games.blackjack.test_rules import beats, outcome
from tests.rig import setup_from

GAME = "blackjack-side-bets"


def game_with(rules=""):
    """The built-in table, or if the rules give side bets, one that has no others."""
    kind = 'kind = "blackjack"\n' if "side_bets" in rules else ""
    return setup_from(f"[games.{GAME}]\n{kind}{rules}").games[GAME]


def settled(game, name, cards):
    """The bet on the player's two cards and the up card, as the rules settle it."""
    first, second, up = cards
    wager, order = Wager(100, 1, ((name, 100),)), (STANDARD_DECK[0], first, up, second)
    runner = UnwatchedRunner(BlackjackRound.before_the_deal(game.rules, wager, order))
    runner.deal()
    return runner.round.side_bets[0]


@pytest.mark.parametrize(
    ("rules", "name", "cards", "result", "won"),
    [
        ("", "pairs", "8h 8h 2c", "suited", 26),
        ("", "pairs", "8h 8d 2c", "coloured", 13),
        ("", "pairs", "8c 8s 2c", "coloured", 13),
        ("", "pairs", "8h 8s 2c", "mixed", 7),
        ("", "pairs", "Kh Th Kh", "lose", 0),
        ("", "poker", "8h 8h 8h", "suited-trips", 101),
        ("", "poker", "9h 7h 8h", "straight-flush", 41),
        ("", "poker", "8h 8h 8d", "three-of-a-kind", 31),
        ("", "poker", "Ah 2c 3d", "straight", 11),
        ("", "poker", "Ah Qc Kd", "straight", 11),
        ("", "poker", "Kh Ac 2d", "lose", 0),
        ("", "poker", "8h 8h 9h", "flush", 6),
        ("", "poker", "8h 8c 9d", "lose", 0),
        ("pairs = { mixed = 11 }", "pairs", "8h 8h 2c", "mixed", 12),
        ("pairs = { coloured = 20 }", "pairs", "8h 8h 2c", "coloured", 21),
        ("pairs = { coloured = 20 }", "pairs", "8h 8c 2c", "lose", 0),
        ("poker = { flush = 9 }", "poker", "8h 8h 8h", "flush", 10),
        ("poker = { straight = 4, flush = 9 }", "poker", "9h 7h 8h", "flush", 10),
        ("poker = { straight-flush = 2, straight = 9 }", "poker", "9h 7h 8h", "straight", 10),
    ],
)
def test_the_best_row_that_the_cards_make_pays(rules, name, cards, result, won):
    side = settled(game_with(rules and f"side_bets.{rules}"), name, parse_cards(cards))
    assert (side.result, side.won) == (result, won * 100)


def test_the_known_returns():
    returns = {name: odds.value for name, odds in odds_of(game_with()).side_bets().items()}
    assert returns == approx({"pairs": 0.93890675, "poker": 0.95379030}, abs=1e-8)


@pytest.mark.parametrize(
    ("name", "count", "rules"),
    [
        ("pairs", 2, ""),
        ("pairs", 2, "side_bets.pairs = { suited = 30, mixed = 5 }"),
        ("poker", 3, ""),
    ],
)
def test_the_odds_are_what_the_rules_pay_over_all_hands(name, count, rules):
    game, up = game_with(rules), STANDARD_DECK[:1]
    hands = combinations_with_replacement(STANDARD_DECK, count)
    alike = Counter(  # by what it returns, and how many there are of each of its cards
        (settled(game, name, (cards + up)[:3]).won // 100, tuple(Counter(cards).values()))
        for cards in hands
    )
    for decks in range(1, 9):
        chances = Counter()
        for (back, copies), number in alike.items():
            chances[back] += number * prod(comb(decks, n) for n in copies) / comb(52 * decks, count)
        mean = sum(back * chance for back, chance in chances.items())
        variance = sum((back - mean) ** 2 * chance for back, chance in chances.items())
        odds = odds_of(game_with(f"decks = {decks}\n{rules}")).side_bets()[name]
        assert odds == approx((mean, variance), abs=1e-10)


@pytest.mark.parametrize(
    ("rules", "cards"), [("", "7c 8h As 8d"), ("hole_card = false", "8h As 8d 7c")]
)
def test_they_are_shown_before_insurance_and_paid_with_the_round(sit, tmp_path, rules, cards):
    cabinet = sit(GAME, rules, data=tmp_path).side("pairs", 2).side("poker", 3)
    cabinet.stack(cards).press("deal")
    assert beats(cabinet)[-2].table.message == "Coloured pair wins 26"
    sides = [(side.result, side.won) for side in cabinet.restart().view.table.side_bets]
    assert sides == [("coloured", 2600), ("lose", 0)]
    assert ("Insurance" in cabinet.keys, cabinet.credits) == (True, 90)
    assert (outcome(cabinet.press("stay")), cabinet.credits) == (("lose", 26), 116)
    assert cabinet.view.table.message == "Dealer wins. Your side bet wins"
    assert cabinet.shown["side_bets"] == {"pairs": 2, "poker": 3}
    assert audit(tmp_path)[Book.COIN].credits == 11600


def test_none_is_shown_before_its_cards(sit):
    cabinet = sit(GAME).side("poker", 1).stack("7c 8h 9h Th").press("deal")
    for beat in beats(cabinet):
        assert len(beat.table.hands[0].cards) == 2 or beat.table.side_bets[0].result is None


def test_a_dealers_natural_does_not_take_one(sit):
    cabinet = sit(GAME).side("pairs", 1).stack("Ac 8h Ks 8h").press("deal")
    assert outcome(cabinet) == ("lose", 26)


def test_one_takes_up_to_five_credits(sit):
    with pytest.raises(InputError, match="1 to 5"):
        sit(GAME).side("pairs", 6)


def test_the_coach_counts_what_they_have_won_and_takes_none_for_insurance(sit):
    def values(cabinet):
        table = cabinet.stack("8h Ks 8d").press("deal").view.table
        return odds_of(cabinet.view.game).values_of_moves(table, ["hit", "stay"])

    plain = values(sit(GAME, "hole_card = false"))
    with_one = values(sit(GAME, "hole_card = false").side("pairs", 1))
    assert with_one == approx({move: value + 1300 for move, value in plain.items()})


def test_recall_shows_them(sit, tmp_path, capsys):
    sit(GAME, data=tmp_path).side("pairs", 2).stack("Ac 8h Ks 8c").press("deal").close()
    main(["recall", "--data", str(tmp_path)])
    assert "Side bet pairs 2: Mixed pair, pays 14" in capsys.readouterr().out
    main(["recall", "--json", "--data", str(tmp_path)])
    recalled = json.loads(capsys.readouterr().out)[0]
    assert recalled["side_bets"] == {"pairs": {"bet": 2, "result": "mixed", "won": 14}}
