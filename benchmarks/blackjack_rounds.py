"""Best play through the real rules: python -m benchmarks.blackjack_rounds [ROUNDS [GAME...]]."""

import math
import sys
from collections import Counter
from functools import cache
from random import Random

from kiosk.cards.card import Card, Cards
from kiosk.engine.game import Wager
from kiosk.engine.table import Cue
from kiosk.games.blackjack.analysis.plays import table_return, values_of_plays
from kiosk.games.blackjack.analysis.shoe import SPECIMENS, kind_of
from kiosk.games.blackjack.dealing import BlackjackRound, MoveRunner
from kiosk.games.blackjack.rules import MOST_CARDS_IN_A_ROUND, Blackjack
from kiosk.games.blackjack.table_rules import Rules
from kiosk.settings.document import Document
from kiosk.settings.load import settings_from

ROUNDS, SEED = 1_000_000, 1
# Besides the built-in tables, two that combine rules for which no figure is published.
MIXED_RULES = """
[games.european-charlie]
kind = "blackjack"
decks = 2
hole_card = false
charlie = 5
double = "9-11"
resplit_aces = true
hit_split_aces = true
surrender = true

[games.peek-charlie]
kind = "blackjack"
charlie = 6
double = "10-11"
resplit_aces = true
dealer_hits_soft_17 = true
"""


class UnwatchedRunner(MoveRunner):
    """Deals as ever, but draws up no pictures of the table, which take most of a round's time."""

    def _beat(self, cue: Cue, message: str = "") -> None:
        """Nobody is watching."""


@cache
def moves_best_first(rules: Rules, kinds: tuple[int, ...], up: Card | None) -> list[str]:
    values = values_of_plays(rules, tuple(SPECIMENS[kind] for kind in kinds), up)
    return sorted(values, key=lambda move: -values[move])


def gain(rules: Rules, bet: int, cards: Cards) -> int:
    runner = UnwatchedRunner(BlackjackRound.before_the_deal(rules, Wager(bet), cards))
    runner.deal()
    while (now := runner.round).turn is not None:
        kinds = tuple(sorted(kind_of(cards[serial]) for serial in now.seats[now.turn].serials))
        up = SPECIMENS[kind_of(cards[now.dealer_shows[0]])] if now.dealer_shows else None
        offered = {move.name for move in now.moves() if move.allowed}
        runner.play(next(m for m in moves_best_first(rules, kinds, up) if m in offered))
    return (now.won or 0) - now.staked


def played_return(game: Blackjack, rounds: int) -> tuple[float, float]:
    """The return over rounds from fresh shoes, and its standard error."""
    chance, bet, shoe = Random(SEED), game.bets[0], game.supply
    enough = min(len(shoe), MOST_CARDS_IN_A_ROUND // 2)  # more would fail loudly
    gains = Counter(
        gain(game.rules, bet, tuple(chance.sample(shoe, enough))) for _ in range(rounds)
    )
    mean = sum(each * times for each, times in gains.items()) / rounds
    variance = sum((each - mean) ** 2 * times for each, times in gains.items()) / rounds
    return 1 + mean / bet, math.sqrt(variance / rounds) / bet


def main(rounds: int, names: list[str]) -> None:
    print("| Game | Computed | Played | Standard errors apart |\n| --- | --- | --- | --- |")
    for name, game in settings_from(Document("the tables", MIXED_RULES)).games.items():
        if isinstance(game, Blackjack) and (name in names or not names):
            computed, (played, error) = table_return(game.rules), played_return(game, rounds)
            apart = (played - computed) / error
            print(f"| {name} | {computed:.3%} | {played:.3%} ± {error:.3%} | {apart:+.1f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else ROUNDS, sys.argv[2:])
