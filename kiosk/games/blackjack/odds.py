"""The odds of a blackjack table, from the workings in `analysis`."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property

from kiosk.cards.card import Card, Cards, cards_text
from kiosk.engine.table import Result, Table
from kiosk.errors import InputError
from kiosk.games.blackjack.analysis.chart import strategy_chart
from kiosk.games.blackjack.analysis.plays import table_return, values_of_plays
from kiosk.games.blackjack.analysis.shoe import chance_in_order, counted, fresh_shoe
from kiosk.games.blackjack.analysis.side_bets import side_bet_odds
from kiosk.games.blackjack.chart_lessons import Chart, lesson_for
from kiosk.games.blackjack.position import DOUBLE, HIT, SPLIT, STAY, SURRENDER
from kiosk.games.blackjack.rules import Blackjack
from kiosk.games.blackjack.table_rules import NOT_EUROPEAN, Dealer
from kiosk.games.blackjack.totals import total
from kiosk.odds.figures import ChartLesson, MoveValue, Par, Rarity, SideBetOdds, StrategyChart
from kiosk.odds.game_odds import Odds
from kiosk.odds.typed_hands import check_supply
from kiosk.text import tr

_NOISE = 1e-10  # of a bet: far above rounding, and far below anything that a player could feel
_LETTERS = {HIT: "H", STAY: "S", DOUBLE: "D", SPLIT: "P", SURRENDER: "R"}
_CHART_KEY = (
    "H hit, S stay, D double, P split, R surrender; a small letter is the play where that is not\n"
    "on offer. A total's row is for its shortest hands; kiosk hint values any other."
)
_CHARLIE_KEY = "Longer hands have a row of their own where the play changes."
_LEGEND = tr(
    "H hit, S stay, D double, P split, R surrender. A small letter is the play if that is not on"
    " offer. Never take insurance."
)


class BlackjackOdds(Odds[Blackjack]):
    return_depends_on_bet = False
    hint_takes_dealer = True

    def best_return(self, bet: int) -> Par:
        # Side bets leave it as it is, so the pay editor need not wait for it at each step.
        return Par(table_return(replace(self.game.rules, side_bets=())))

    def variance(self, bet: int) -> float:
        from kiosk.games.blackjack.analysis.variance import table_variance

        return table_variance(self.game.rules)

    def side_bets(self) -> dict[str, SideBetOdds]:
        rules = self.game.rules
        return {pays.name: side_bet_odds(pays, rules.decks) for pays in rules.side_bets}

    def values_of_moves(self, table: Table, moves: Collection[str]) -> dict[str, float]:
        """The value of each move. INSURE or PEEK among them says that the peek is to come."""
        from kiosk.games.blackjack.analysis.round_values import values_on_the_table

        if not moves or all(hand.result for hand in table.hands):
            return {}
        values = _levelled(values_on_the_table(self.game.rules, table, moves))
        return {move: value * table.bet for move, value in values.items() if move in moves}

    def hint(self, bet: int, cards: Cards, dealer: Card | None) -> list[MoveValue]:
        """The plays once any peek has found no natural."""
        name, rules = self.game.name, self.game.rules
        check_supply(self.game, (*cards, dealer) if dealer else cards, self.game.supply)
        if len(cards) < rules.first_cards:
            fewest = "1 card" if rules.first_cards == 1 else "2 cards"
            raise InputError(f"a hand of {name} has at least {fewest}, not {len(cards)}")
        if (count := total(cards, rules.aces)).bust:
            bust = f"{cards_text(cards)} is bust, at {count.points}"
            raise InputError(f"{bust}, so there is nothing to play")
        if rules.is_charlie(len(cards) - 1):
            raise InputError(f"a hand of {name} has won at {rules.charlie} cards; give no more")
        if dealer and rules.first_cards == 1:
            raise InputError(f"the dealer shows no card in {name}; leave out --dealer")
        if not dealer and rules.first_cards == 2:
            raise InputError("name the dealer's up card with --dealer, such as --dealer Th")
        values = _levelled(values_of_plays(rules, cards, dealer))
        return [MoveValue(move, value - 1) for move, value in values.items()]

    def chart(self) -> StrategyChart:
        plays = {
            hand: {up: _letters(*play) for up, play in row.items()}
            for hand, row in self._chart.items()
        }
        key = f"{_CHART_KEY}\n{_CHARLIE_KEY}" if self.game.rules.charlie else _CHART_KEY
        return StrategyChart(tr("Dealer shows"), plays, key, _LEGEND, "".join(_LETTERS.values()))

    def by_the_chart(
        self, table: Table, moves: Collection[str], made: Sequence[str]
    ) -> ChartLesson | None:
        return lesson_for(self.game.rules, self._chart, table, moves, *made)

    def rarity(self, bet: int, cards: Cards, result: str) -> Rarity | None:
        if result != Result.BLACKJACK:
            return None
        shoe = fresh_shoe(self.game.rules)
        return Rarity(result, 2 * float(chance_in_order(counted(cards), shoe)))

    @cached_property
    def _chart(self) -> Chart:
        return strategy_chart(self.game.rules)

    def notes(self) -> Sequence[str]:
        notes = ["Off the top of a fresh shoe, for each credit of the first bet."]
        if self.game.rules.dealer is Dealer.CHASES and self.game.rules.split_to > 1:
            notes.append(
                "Against a dealer who chases, the value of a split is close but not exact."
            )
        if self.game.rules.looks_european:
            notes.append(f"peek = {NOT_EUROPEAN}.")
        return notes

    def cautions(self) -> Sequence[str]:
        rules, cards = self.game.rules, len(self.game.supply)
        if rules.shuffle_each_round or cards - 2 * rules.first_cards < rules.shuffle_under:
            return []
        return [
            f"the shoe can be counted, as it is shuffled only at under {rules.shuffle_under}"
            f" of its {cards} cards. Set shuffle_each_round = true to prevent that."
        ]


def _letters(best: str, otherwise: str) -> str:
    fallback = _LETTERS[otherwise].lower() if best in (DOUBLE, SURRENDER) else ""
    return _LETTERS[best] + fallback


def _levelled(values: dict[str, float]) -> dict[str, float]:
    """Values that differ only by rounding, made equal."""
    return {
        move: max(other for other in values.values() if other < value + _NOISE)
        for move, value in values.items()
    }
