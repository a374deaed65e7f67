"""How well the computer plays five-card draw: python -m benchmarks.draw_opponent [HANDS]."""

import math
import sys
from collections import Counter
from collections.abc import Callable
from random import Random

from kiosk.cards.card import Cards
from kiosk.cards.poker import HAND_SIZE
from kiosk.engine.holding import PLACES
from kiosk.games.five_card_draw.opponent import computer_holds
from kiosk.games.five_card_draw.rules import DrawRound, FiveCardDraw

HANDS, SEED = 200_000, 1

Player = Callable[[Cards, Random], frozenset[int]]


def keeps_the_pairs(cards: Cards, rng: Random) -> frozenset[int]:
    counts = Counter(card.rank for card in cards)
    return frozenset(place for place in PLACES if counts[cards[place].rank] > 1)


PLAYERS: dict[str, Player] = {
    "stand pat": lambda cards, rng: frozenset(PLACES),
    "random": lambda cards, rng: frozenset(p for p in PLACES if rng.random() < 0.5),
    "keep the pairs": keeps_the_pairs,
    "the computer's own way": lambda cards, rng: computer_holds(cards),
}


def returns(player: Player, hands: int) -> Counter[int | None]:
    """How often a bet of 1 came back as 0, 1 and 2, through the real rules."""
    game, rng = FiveCardDraw("five-card-draw", ""), Random(SEED)
    orders = (game.arrange((), rng, ()).cards for _ in range(hands))
    return Counter(
        DrawRound(1, cards, player(cards[:HAND_SIZE], rng), drawn=True).won for cards in orders
    )


def main(hands: int) -> None:
    print("| Player | Computer wins | Ties | Return to the player |\n| --- | --- | --- | --- |")
    for name, player in PLAYERS.items():
        counts = returns(player, hands)
        lost, tied, won = (counts[back] / hands for back in range(3))
        error = math.sqrt((won + lost - (won - lost) ** 2) / hands)
        print(f"| {name} | {lost:.1%} | {tied:.2%} | {tied + 2 * won:.1%} ± {error:.1%} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else HANDS)
