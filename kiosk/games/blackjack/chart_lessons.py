"""What the strategy chart says of a hand on the table."""

from collections.abc import Collection, Mapping

from kiosk.engine.table import Table, face_up, hand_in_play
from kiosk.games.blackjack.analysis import chart
from kiosk.games.blackjack.analysis.shoe import kind_of
from kiosk.games.blackjack.position import DOUBLE, HIT, INSURE, SPLIT, STAY, SURRENDER
from kiosk.games.blackjack.table_rules import Rules
from kiosk.games.blackjack.totals import total
from kiosk.odds.figures import ChartLesson
from kiosk.text import pgettext, tr

_WORDS = {
    HIT: pgettext("play", "hit"),
    STAY: pgettext("play", "stay"),
    DOUBLE: pgettext("play", "double"),
    SPLIT: pgettext("play", "split"),
    SURRENDER: pgettext("play", "surrender"),
}

Chart = Mapping[str, Mapping[str, chart.ChartPlay]]


def lesson_for(
    rules: Rules, plays: Chart, table: Table, moves: Collection[str], made: str
) -> ChartLesson | None:
    """The chart's play and its lesson for the hand in play. None for a hand that has no row."""
    if made == INSURE:
        return ChartLesson("", tr("Never take insurance, nor even money"))
    cards = face_up(hand_in_play(table))
    name = chart.total_name(total(cards, rules.aces))
    longer = (chart.longer_name(name, size) for size in range(len(cards), 1, -1))
    rows = [*longer, name]
    if len(cards) == 1:
        rows = [chart.lone_name(kind_of(cards[0]))]
    elif SPLIT in moves:
        rows = [chart.pair_name(kind_of(cards[0]))]
    if not (row := next((row for row in rows if row in plays), None)):
        return None
    shown = face_up(table.dealer) if table.dealer else ()
    up = chart.card_name(kind_of(shown[0])) if shown else chart.NO_UP_CARD
    best, otherwise = plays[row][up]
    move = best if best in moves else otherwise
    if move not in moves:
        return None
    hand = tr("{hand} against {card}", hand=row, card=up) if shown else row
    words = tr("{hand}: {right}, not {wrong}", hand=hand, right=_WORDS[move], wrong=_WORDS[made])
    return ChartLesson(move, words)
