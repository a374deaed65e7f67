"""How the dealer's hand ends, for many shoes at once.

The hole card is unseen, so it may as well be drawn last. Every chance here leaves out the rounds
in which the dealer has a natural, and so adds up to `no_natural` and not to 1.
"""

from functools import lru_cache

import numpy as np

from kiosk.engine.table import Result
from kiosk.games.blackjack.analysis.hands import EMPTY, hands_for
from kiosk.games.blackjack.analysis.shoe import ACES, TENS
from kiosk.games.blackjack.table_rules import Dealer, Rules
from kiosk.games.blackjack.totals import BEST
from kiosk.odds.arrays import Floats, Ints, Signs
from kiosk.odds.large_tables import large_table

POINTS = range(BEST + 1)
_CELLS_AT_ONCE = 40_000  # stays in the processor's cache, and keeps each call short
_NEVER = 1e-60  # stands in for no cards left, which has no logarithm


def no_natural(rules: Rules, up: int | None, shoes: Ints) -> Floats:
    """The chance that the dealer has no natural."""
    if not rules.dealer_has_naturals or up not in (ACES, TENS):
        return np.ones(shoes.shape[:-1])
    natural: Floats = shoes[..., ACES if up == TENS else TENS] / shoes.sum(axis=-1)
    return 1 - natural


def goes_on(rules: Rules, up: int | None, shoes: Ints) -> Floats:
    """The chance that the round outlives any peek, so that a further stake is really put down."""
    return no_natural(rules, up if rules.peeks else None, shoes)


def staying(rules: Rules, up: int | None, shoes: Ints, points: Ints) -> Floats:
    """What a stake of 1 returns on each of these totals, with each of these shoes left."""
    short_of_a_win = np.empty(len(points))
    chased = points if rules.dealer is Dealer.CHASES else np.zeros_like(points)
    for target in np.flatnonzero(np.bincount(chased)).tolist():
        rows = chased == target
        ends = standing_on(rules, up, shoes[rows], target)
        short_of_a_win[rows] = (ends * _short_of_a_win(rules)[points[rows]]).sum(axis=1)
    return Result.WIN.at_evens(1) * no_natural(rules, up, shoes) - short_of_a_win


def wins_and_pushes(rules: Rules, up: int | None, shoe: Ints) -> tuple[Floats, Floats]:
    """The chances of a win and a push, by the player's points, after the peek."""
    targets = POINTS if rules.dealer is Dealer.CHASES else [0]
    ends = np.array([standing_on(rules, up, shoe[None], points)[0] for points in targets])
    played = goes_on(rules, up, shoe)
    ends = np.broadcast_to(ends / played, (len(POINTS), len(POINTS)))
    pushes = ends.diagonal() * [rules.tie_pushes(points) for points in POINTS]
    return no_natural(rules, up, shoe) / played - np.triu(ends).sum(axis=1), pushes


def standing_on(rules: Rules, up: int | None, shoes: Ints, player: int) -> Floats:
    """[shoe, points]: the chance that the dealer stops there. What is missing is a bust."""
    kinds, depths, signs, orders, points = _endings(rules, up, player)
    uses = signs.astype(np.float64)  # megabytes, if every table were kept so
    # An ending's chance is a product of counts, so its logarithm is one product of matrices.
    stocks = np.column_stack([shoes, shoes.sum(axis=1)])
    chances = np.zeros((len(shoes), len(POINTS)))
    step = _CELLS_AT_ONCE // max(len(orders), len(kinds))
    for start in range(0, len(shoes), step):
        logs = np.log(np.maximum(stocks[start : start + step, kinds] - depths, _NEVER)) @ uses
        chances[start : start + step, points] = np.exp(logs, out=logs) @ orders
    return chances


@large_table("blackjack", maxsize=len(POINTS) + 10)
def _endings(rules: Rules, up: int | None, player: int) -> tuple[Ints, Ints, Signs, Floats, Ints]:
    """Each set of cards on which the dealer stands.

    `uses[n, ending]` is 1 if it takes a card of `kinds[n]` with `depths[n]` of them gone, and -1
    for the same of the whole shoe. `orders[ending, n]` counts its orders, under `points[n]`.
    """
    hands = hands_for(rules.aces)
    start = EMPTY if up is None else hands.after[EMPTY, up]
    wants = np.array([rules.dealer_draws(total, player) for total in hands.totals])
    draws = wants[hands.total_of] | (hands.sizes < rules.first_cards)
    natural = rules.dealer_has_naturals & (hands.sizes == 2) & (hands.points == BEST)
    reached = hands.orders(start, draws)
    ends = np.flatnonzero(reached * ~draws * ~natural)
    drawn = hands.counts[ends] - hands.counts[start]
    taken = np.column_stack([drawn, drawn.sum(axis=1)])
    kinds, depths = np.nonzero(taken.max(axis=0, initial=1)[:, None] > np.arange(len(POINTS)))
    uses = (taken[:, kinds] > depths) * np.where(kinds > TENS, -1, 1)
    points = np.flatnonzero(np.bincount(hands.points[ends]))
    orders = reached[ends, None] * (hands.points[ends, None] == points)
    return kinds, depths, np.ascontiguousarray(uses.T, dtype=np.int8), orders, points


@lru_cache(maxsize=4)
def _short_of_a_win(rules: Rules) -> Floats:
    """[player's points, dealer's points]: how much less than a win comes back."""

    def returned(mine: int, dealers: int) -> int:
        level = mine == dealers and rules.tie_pushes(mine)
        return Result.of_contest(mine > dealers, level).at_evens(1)

    table = [[returned(mine, dealers) for dealers in POINTS] for mine in POINTS]
    return Result.WIN.at_evens(1) - np.array(table, dtype=np.float64)
