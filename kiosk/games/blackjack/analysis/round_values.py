"""The plays in a round under way, from what lies face up."""

from collections.abc import Collection

import numpy as np

from kiosk.cards.card import Card, Cards
from kiosk.engine.table import Hand, Table, face_up
from kiosk.games.blackjack.analysis import dealer
from kiosk.games.blackjack.analysis.chased_split import ChasedSplit, after_staying
from kiosk.games.blackjack.analysis.hands import hands_for
from kiosk.games.blackjack.analysis.plays import values_of_plays
from kiosk.games.blackjack.analysis.shoe import counted, fresh_shoe, kind_of
from kiosk.games.blackjack.analysis.split import split_hands
from kiosk.games.blackjack.analysis.strategy import Strategy
from kiosk.games.blackjack.position import (
    DOUBLE,
    HIT,
    INSURANCE_RETURN,
    INSURE,
    PEEK,
    SPLIT,
    STAY,
    insurance_on,
)
from kiosk.games.blackjack.table_rules import Dealer, Rules
from kiosk.odds.arrays import Ints


def values_on_the_table(rules: Rules, table: Table, moves: Collection[str]) -> dict[str, float]:
    """The round's value after each move, in first bets. The moves show if the peek is to come."""
    shown = face_up(table.dealer) if table.dealer else ()
    up = shown[0] if shown else None
    seen = [*shown, *(card for hand in table.hands for card in face_up(hand))]
    shoe = fresh_shoe(rules) - counted(seen)
    cards, up_kind = face_up(table.hands[0]), None if up is None else kind_of(up)
    if len(table.hands) > 1:
        values = _after_a_split(rules, table, up_kind, shoe)
    elif up is not None and (INSURE in moves or PEEK in moves):
        values = _before_the_peek(rules, cards, up, shoe, moves)
    else:
        values = values_of_plays(rules, cards, up)
    besides = _whatever_the_move(rules, table, up_kind, shoe) / table.bet
    return {move: value + besides for move, value in values.items()}


def _whatever_the_move(rules: Rules, table: Table, up: int | None, shoe: Ints) -> float:
    """What side bets and Charlies have won, and the worth of insurance that is still open."""
    natural = dealer.goes_on(rules, up, shoe) - dealer.no_natural(rules, up, shoe)
    won = sum(hand.won for hand in table.hands) + sum(side.won for side in table.side_bets)
    return won + INSURANCE_RETURN * insurance_on(table) * float(natural)


def _before_the_peek(
    rules: Rules, cards: Cards, up: Card, shoe: Ints, moves: Collection[str]
) -> dict[str, float]:
    values = values_of_plays(rules, cards, up, peeked=False)
    natural = 1 - float(dealer.no_natural(rules, kind_of(up), shoe))
    best = max(value for move, value in values.items() if move in moves or move in (HIT, STAY))
    return values | {INSURE: best + (INSURANCE_RETURN * natural - 1) / 2}


def _after_a_split(rules: Rules, table: Table, up: int | None, shoe: Ints) -> dict[str, float]:
    turn = next(number for number, hand in enumerate(table.hands) if hand.active)
    stayed = [_stayed(hand, table.bet) for hand in table.hands[:turn] if not hand.result]
    waiting, spare = len(table.hands) - turn - 1, rules.split_to - len(table.hands)
    cards = face_up(table.hands[turn])
    pair, hand = kind_of(cards[0]), hands_for(rules.aces).holding(counted(cards))
    if rules.dealer is Dealer.CHASES:
        plays = ChasedSplit(rules, up, pair, shoe).plays(hand, waiting, spare)
        return {move: float(value[after_staying(stayed)]) for move, value in plays.items()}

    strategy = Strategy(rules, up, shoe + counted(cards))
    to_come = split_hands(strategy, pair, shoe, waiting, spare)
    values = {STAY: strategy.stay[hand] + to_come, HIT: strategy.hit[hand] + to_come}
    if strategy.may_double[hand] and rules.double_after_split:
        values[DOUBLE] = strategy.double[hand] + to_come
    if [kind_of(card) for card in cards] == [pair, pair] and spare:
        resplit = split_hands(strategy, pair, shoe, waiting + 2, spare - 1)
        values[SPLIT] = resplit - strategy.goes_on[hand]
    earlier = sum(
        stake * dealer.staying(rules, up, shoe[None], np.array([points]))[0]
        for points, stake in stayed
    )
    goes_on = strategy.goes_on[hand]
    return {move: float((value + earlier) / goes_on) for move, value in values.items()}


def _stayed(hand: Hand, bet: int) -> tuple[int, int]:
    return hand.total or 0, hand.stake // bet
