"""All that is printed of a strategy card, in the terminal or on paper."""

from collections.abc import Sequence
from typing import NamedTuple

from kiosk.cards.card import Cards
from kiosk.engine.game import BETS, Game
from kiosk.money import credits_phrase, credits_text
from kiosk.odds.strategy_card import StrategyCard


class SheetLine(NamedTuple):
    number: int  # from 1
    section: str
    text: str
    example: Cards
    held: frozenset[int]  # places in the example


class StrategySheet(NamedTuple):
    title: str
    subtitle: str
    pays: Sequence[tuple[str, str]]  # each hand, and its pay at the bet
    lines: list[SheetLine]
    notes: tuple[str, ...]
    result: str


def strategy_sheet(game: Game, bet: int, card: StrategyCard, short: bool) -> StrategySheet:
    kind = "Short strategy" if short else "Strategy"
    subtitle = f"{kind} for a bet of {credits_phrase(bet)}. Play the first line that fits."
    rows = (game.editable_pays() or ()) if bet in BETS else ()
    totals = [(row.label, row.totals[BETS.index(bet)]) for row in rows]
    pays = [(hand, credits_text(total)) for hand, total in totals if total]
    lines = [
        SheetLine(number, line.section, line.text, line.example, card.follow(line.example)[1])
        for number, line in enumerate(card.lines, 1)
    ]
    result = (
        f"This card returns {card.value:.4%}, which is {100 * (card.perfect - card.value):.4f}"
        f" points under perfect play's {card.perfect:.4%}."
    )
    jackpot = ("The card and its return are for an empty jackpot.",) if game.pool_rate() else ()
    return StrategySheet(game.title, subtitle, pays, lines, (*card.notes, *jackpot), result)
