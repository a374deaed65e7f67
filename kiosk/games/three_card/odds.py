"""The odds of Three Cards, which are exact: each hand meets all that the dealer could hold."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations
from math import comb
from typing import NamedTuple

from kiosk.cards.card import RANK_LETTERS, STANDARD_DECK, Card, Cards
from kiosk.engine.table import Table, face_up
from kiosk.errors import InputError
from kiosk.games.three_card.hands import HAND_SIZE, HandClass, Strength, strength_of
from kiosk.games.three_card.rules import BEST_FIRST, FOLD, PAIR, PLAY, ThreeCard
from kiosk.odds.figures import MoveValue, Par, ParDetails, Rarity, SideBetOdds
from kiosk.odds.game_odds import Odds
from kiosk.odds.large_tables import large_table
from kiosk.odds.typed_hands import check_supply

DEALS = comb(len(STANDARD_DECK), HAND_SIZE)
DEALER_HANDS = comb(len(STANDARD_DECK) - HAND_SIZE, HAND_SIZE)
FOLD_GAIN = -1


class Showdowns(NamedTuple):
    """One hand, and how many of the dealer's end each way against it."""

    strength: Strength
    unqualified: int
    wins: int
    ties: int
    losses: int


class RankedHands:
    """Every hand, weakest first. A set of them is an int, with a bit for each."""

    def __init__(self) -> None:
        self._strengths = sorted(map(strength_of, _every_hand()))
        self._unqualified = bisect_left(self._strengths, True, key=lambda each: each.qualifies)
        self._holding = dict.fromkeys(STANDARD_DECK, 0)
        last_free = {strength: place for place, strength in enumerate(self._strengths)}
        for hand in _every_hand():
            strength = strength_of(hand)
            for card in hand:
                self._holding[card] |= 1 << last_free[strength]
            last_free[strength] -= 1
        self.by_class = Counter(strength.hand for strength in self._strengths)
        self.deals = self._distinct()

    def against(self, cards: Cards) -> Showdowns:
        first, second, third = (self._holding[card] for card in cards)
        possible, strength = ~(first | second | third), strength_of(cards)
        ends = 0, bisect_left(self._strengths, strength), bisect_right(self._strengths, strength)
        unqualified, weaker, no_stronger = (
            (possible & ((1 << max(end, self._unqualified)) - 1)).bit_count() for end in ends
        )
        wins, ties, losses = weaker - unqualified, no_stronger - weaker, DEALER_HANDS - no_stronger
        return Showdowns(strength, unqualified, wins, ties, losses)

    def _distinct(self) -> list[tuple[Showdowns, int]]:
        """One of each set of hands that differ only in the names of their suits, and its size."""
        first: dict[object, Cards] = {}
        sizes: Counter[Cards] = Counter()
        for a, b, c in _every_hand():
            key = a.rank, b.rank, c.rank, a.suit == b.suit, b.suit == c.suit, a.suit == c.suit
            sizes[first.setdefault(key, (a, b, c))] += 1
        return [(self.against(hand), size) for hand, size in sizes.items()]


def _every_hand() -> Iterator[Cards]:
    """One at a time, as a list of them takes megabytes."""
    return combinations(sorted(STANDARD_DECK), HAND_SIZE)


_ranked_hands = large_table("three-card")(RankedHands)


class ThreeCardOdds(Odds[ThreeCard]):
    return_depends_on_bet = False
    how_to_lower = "Lower its ante_bonus"

    def best_return(self, bet: int) -> Par:
        return Par(1 + _mean(self._best_gains))

    def variance(self, bet: int) -> float:
        return _variance(self._best_gains)

    def side_bets(self) -> Mapping[str, SideBetOdds]:
        pays: Counter[int] = Counter()
        for hand, count in _ranked_hands().by_class.items():
            pays[self.game.pair_pay(hand)] += count
        return {PAIR: SideBetOdds(_mean(pays), _variance(pays))}

    def values_of_moves(self, table: Table, moves: Collection[str]) -> dict[str, float]:
        if table.hands[0].result:
            return {}
        played = self._gains(_ranked_hands().against(face_up(table.hands[0])))
        side_bet = sum(each.won for each in table.side_bets)
        gains = {PLAY: _mean(played), FOLD: FOLD_GAIN}
        return {move: (1 + gains[move]) * table.bet + side_bet for move in gains if move in moves}

    def rarity(self, bet: int, cards: Cards, result: str) -> Rarity | None:
        hand = strength_of(cards).hand
        chance = sum(n for other, n in _ranked_hands().by_class.items() if other >= hand) / DEALS
        return Rarity(hand.key, chance) if hand > HandClass.PAIR else None

    def hint(self, bet: int, cards: Cards, dealer: Card | None) -> list[MoveValue]:
        check_supply(self.game, cards, STANDARD_DECK)
        if len(cards) != HAND_SIZE:
            raise InputError(f"a hand of {self.game.name} has {HAND_SIZE} cards, not {len(cards)}")
        ends = _ranked_hands().against(cards)
        win_chance = (ends.unqualified + ends.wins) / DEALER_HANDS
        return [MoveValue(PLAY, _mean(self._gains(ends)), win_chance), MoveValue(FOLD, -1.0, 0.0)]

    def details(self, bet: int) -> ParDetails:
        game, variance = self.game, self.variance(bet)
        played = [(ends, count) for ends, count in _ranked_hands().deals if self._plays(ends)]
        lowest = " ".join(RANK_LETTERS[rank] for rank in min(played)[0].strength.ranks)
        play_rate = sum(count for _, count in played) / DEALS
        chances = {hand: _ranked_hands().by_class[hand] / DEALS for hand in BEST_FIRST}
        hands = [{"hand": hand.key, "probability": chance} for hand, chance in chances.items()]
        figures = [
            ["Lowest hand to play", lowest],
            ["Hands played", f"{play_rate:.4%}"],
            ["Variance", f"{variance:.4f}"],
        ]
        rows = [
            [hand.title, f"{chance:.6f}", f"{game.bonus_for(hand):,}", f"{game.pair_pay(hand):,}"]
            for hand, chance in chances.items()
        ]
        return ParDetails(
            {"lowest_hand_to_play": lowest, "variance": variance, "hands": hands},
            figures,
            [["Hand", "Probability", "Ante bonus", "Pair bet pays"], *rows],
        )

    def notes(self) -> Sequence[str]:
        return ["For each credit of the ante."]

    @cached_property
    def _best_gains(self) -> Counter[int]:
        """How many of all the deals end in each gain, in antes."""
        gains: Counter[int] = Counter()
        for ends, count in _ranked_hands().deals:
            best = self._gains(ends) if self._plays(ends) else {FOLD_GAIN: DEALER_HANDS}
            gains.update({gain: ways * count for gain, ways in best.items()})
        return gains

    def _plays(self, ends: Showdowns) -> bool:
        return _mean(self._gains(ends)) > FOLD_GAIN

    def _gains(self, ends: Showdowns) -> dict[int, int]:
        """How many of the dealer's hands give each gain to a hand that is played."""
        bonus = self.game.bonus_for(ends.strength.hand)
        gains = {1: ends.unqualified, 2: ends.wins, 0: ends.ties, -2: ends.losses}
        return {gain + bonus: ways for gain, ways in gains.items()}


def _mean(counts: Mapping[int, int], power: int = 1) -> float:
    return sum(value**power * count for value, count in counts.items()) / sum(counts.values())


def _variance(counts: Mapping[int, int]) -> float:
    return _mean(counts, power=2) - _mean(counts) ** 2
