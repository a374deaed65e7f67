"""Every way that a round can go from a shoe of few ranks, played through the rules that pay."""

from collections import Counter
from dataclasses import replace

import pytest
from pytest import approx

from benchmarks.blackjack_rounds import UnwatchedRunner
from kiosk.cards.card import parse_cards
from kiosk.engine.game import Wager
from kiosk.games.blackjack.analysis import shoe
from kiosk.games.blackjack.analysis.plays import Plays, plays_against
from kiosk.games.blackjack.analysis.round_values import values_on_the_table
from kiosk.games.blackjack.dealing import BlackjackRound
from kiosk.games.blackjack.table_rules import Dealer, Rules

BET = 100
NO_HOLE, CHARLIE = {"hole_card": False}, {"charlie": 5}
RESPLIT, HIT_ACES = {"resplit_aces": True, "split_to": 3}, {"hit_split_aces": True}


@pytest.fixture
def use_shoe(monkeypatch):
    yield lambda cards: monkeypatch.setattr(shoe, "STANDARD_DECK", tuple(cards.elements()))
    plays_against.cache_clear()


def rules_with(keys):
    return Rules(decks=1, **{"split_to": 2} | keys)


def shoe_with(third_rank):
    return Counter(parse_cards("Ac " * 12 + "Tc " * 16 + f"{third_rank}c " * 8))


def courses(now, move, left):
    """Each chance, round and shoe after a move, or after the deal."""
    runner = UnwatchedRunner(now)
    try:
        runner.play(move) if move else runner.deal()
        if runner.round.cards_used > len(now.cards):
            raise IndexError
    except IndexError:
        for card, copies in left.items():
            more = replace(now, cards=(*now.cards, card))
            for chance, *rest in courses(more, move, left - Counter([card])):
                yield chance * copies / left.total(), *rest
    else:
        yield 1, runner.round, left


def mean_gain(now, move, left, plays):
    """In bets, after this move and then the best play on offer for each hand's own cards."""
    gain = 0
    for chance, then, rest in courses(now, move, left):
        if then.won is not None:
            gain += chance * (then.won - then.staked) / BET
            continue
        cards = shoe.counted(then.cards[serial] for serial in then.seats[then.turn].serials)
        values = plays.before_the_peek(plays.hands.holding(cards))
        offered = [each.name for each in then.moves() if each.allowed and each.name in values]
        if len(then.seats) > 1 and "split" in offered:
            offered = ["split"]
        gain += chance * mean_gain(then, max(offered, key=values.get), rest, plays)
    return gain


@pytest.mark.parametrize(
    ("keys", "third_rank", "hand", "up"),
    [
        (NO_HOLE | {"surrender": True}, "6", "Tc 6c", "Tc"),
        (NO_HOLE, "5", "Ac Tc", "Ac"),
        (NO_HOLE | {"double": "9-11"}, "5", "5c 5c", "Tc"),
        (NO_HOLE | {"split_to": 3}, "T", "Tc Tc", "Ac"),
        (NO_HOLE | RESPLIT, "6", "Ac Ac", "Tc"),
        (NO_HOLE | CHARLIE, "2", "2c Ac", "Tc"),
        (NO_HOLE | CHARLIE | RESPLIT | HIT_ACES, "T", "Ac Ac", "Tc"),
        (NO_HOLE | CHARLIE | {"dealer": Dealer.CHASES}, "3", "3c Ac", "Tc"),
        (CHARLIE | HIT_ACES, "7", "Ac Ac", "Tc"),
        (CHARLIE | {"peek": False}, "4", "4c Ac", "Tc"),
        (RESPLIT, "T", "Ac Ac", "Ac"),
        ({"charlie": 6, "double": "10-11"}, "5", "5c 5c", "Tc"),
        ({"charlie": 7}, "2", "Ac 2c", "Tc"),
    ],
)
def test_each_play_is_worth_what_the_rules_pay(use_shoe, keys, third_rank, hand, up):
    rules, (first, second, up) = rules_with(keys), parse_cards(f"{hand} {up}")
    cards = shoe_with(third_rank)
    use_shoe(cards)
    plays, left = Plays(rules, shoe.kind_of(up)), cards - Counter([first, second, up])
    holes = left.items() if rules.hole_card else [(None, left.total())]
    values = plays.before_the_peek(plays.hands.holding(shoe.counted([first, second])))
    for move, value in values.items():
        gain = 0
        for hole, copies in holes:
            order = (hole, first, up, second) if hole else (first, up, second)
            start = BlackjackRound.before_the_deal(rules, Wager(BET), order)
            for chance, now, rest in courses(start, None, left - Counter([hole])):
                played = mean_gain(now, move, rest, plays) if now.won is None else now.won / BET - 1
                gain += chance * played * copies / left.total()
        assert value - 1 == approx(gain, abs=1e-10), move


@pytest.mark.parametrize(
    ("keys", "cards", "moves"),
    [
        (NO_HOLE, "Tc Ac 5c", ""),
        (NO_HOLE, "Tc Ac 5c", "insure"),
        (NO_HOLE, "5c Ac 5c Tc 5c", "insure split stay"),
        (NO_HOLE | CHARLIE | HIT_ACES, "Ac Tc Ac  Ac Ac Ac 5c  5c", "split hit hit hit"),
        (NO_HOLE | RESPLIT, "Ac Tc Ac Ac", "split"),
    ],
)
def test_so_is_each_move_in_a_round_under_way(use_shoe, keys, cards, moves):
    rules, cards, whole = rules_with(keys), parse_cards(cards), shoe_with("5")
    use_shoe(whole)
    runner = UnwatchedRunner(BlackjackRound.before_the_deal(rules, Wager(BET), cards))
    runner.deal()
    for move in moves.split():
        runner.play(move)
    now, plays = runner.round, Plays(rules, shoe.kind_of(cards[1]))
    offered = [move.name for move in now.moves() if move.allowed]
    values = values_on_the_table(rules, now.table(), offered)
    for move in set(offered) - {"peek"}:
        gain = mean_gain(now, move, whole - Counter(cards), plays)
        assert values[move] - now.staked / BET == approx(gain, abs=1e-10), move
