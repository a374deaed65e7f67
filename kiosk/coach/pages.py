"""The pages that come from the odds: a game's strategy, and the best plays of one decision."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import TypeVar

from kiosk.cabinet.coach_types import CoachQuestion
from kiosk.cabinet.player_page import InfoPanel, PlayerPage
from kiosk.coach.plays import dealt_cards, held_cards, known_odds, plays_of
from kiosk.engine.game import Game
from kiosk.money import CREDIT, credits_text
from kiosk.odds.figures import Outlook, StrategyChart
from kiosk.odds.game_odds import reporting_odds_failure
from kiosk.odds.strategy_card import StrategyCard
from kiosk.text import figure, joined, pgettext, sentence, tr

T = TypeVar("T")

PANEL_ROWS, PANELS, MOST_PLAYS, MOST_CHANCES = 9, 2, 6, 2


def strategy(game: Game, bet: int, short: bool) -> tuple[PlayerPage, ...]:
    odds = known_odds(game)
    with reporting_odds_failure(game):
        card, chart = odds.strategy_card(bet, short), odds.chart()
    if card:
        return _card_pages(game, bet, card)
    return _chart_pages(game, chart) if chart else ()


def best_plays(question: CoachQuestion) -> PlayerPage:
    plays, table = plays_of(question), question.table
    best = sorted(plays, key=lambda play: -plays[play])[:MOST_PLAYS]
    outlooks: Sequence[Sequence[Outlook]] = ()
    if question.about_holds:
        holds = [question.places_held_by(play.moves) for play in best]
        with reporting_odds_failure(question.game):
            outlooks = known_odds(question.game).outlooks(table.bet, dealt_cards(question), holds)
    rows = [
        (held_cards(question, play) or sentence(play.words), figure(plays[play] / CREDIT, ",.2f"))
        for play in best
    ]
    about = tr("A play's value is what it brings back on average, in credits.")
    panel = InfoPanel("", tuple(rows), (pgettext("a move", "Play"), tr("Value")))
    if outlooks:
        full = tuple(
            (cards, _main_chances(each), _any_win(each), value)
            for (cards, value), each in zip(rows, outlooks, strict=True)
        )
        panel = InfoPanel("", full, (tr("Hold"), tr("Chances"), tr("Any win"), tr("Value")), wide=2)
    return PlayerPage(tr("Best Plays"), question.game.title, (about,), (panel,))


def _any_win(outlooks: Sequence[Outlook]) -> str:
    return figure(sum(each.chance for each in outlooks), ".1%")


def _main_chances(outlooks: Sequence[Outlook]) -> str:
    """The hands that give a hold most of its value."""
    best = sorted(outlooks, key=lambda each: -each.chance * each.pay)[:MOST_CHANCES]
    ones_in = ((each.caption, 1 / each.chance) for each in best)
    return joined(
        ", ",
        (
            tr("{hand} 1 in {n}", hand=hand, n=figure(n, ",.0f" if n >= 10 else ".1f"))
            if n > 1 + 1e-9
            else hand
            for hand, n in ones_in
        ),
    )


def _card_pages(game: Game, bet: int, card: StrategyCard) -> tuple[PlayerPage, ...]:
    panels = []
    for section, lines in groupby(enumerate(card.lines, 1), key=lambda line: line[1].section):
        rows = [(figure(number), line.text) for number, line in lines]
        panels += [InfoPanel(section, part, wide=2) for part in _evenly(rows, PANEL_ROWS)]
    about = tr(
        "Play the first line that fits. At a bet of {bet} that returns {share}, against {best} for"
        " perfect play.",
        bet=credits_text(bet),
        share=figure(card.value, ".3%"),
        best=figure(card.perfect, ".3%"),
    )
    parts = [((about,), tuple(panels[n : n + PANELS])) for n in range(0, len(panels), PANELS)]
    return _numbered(game, [*parts, (card.notes, ())] if card.notes else parts)


def _chart_pages(game: Game, chart: StrategyChart) -> tuple[PlayerPage, ...]:
    parts = []
    for rows in _evenly(list(chart.plays.items()), PANEL_ROWS + 1):
        cells = tuple((hand, *plays.values()) for hand, plays in rows)
        panel = InfoPanel("", cells, (chart.corner, *rows[0][1]), codes=chart.letters)
        parts.append(((chart.legend,), (panel,)))
    return _numbered(game, parts)


def _numbered(
    game: Game, parts: Sequence[tuple[tuple[str, ...], tuple[InfoPanel, ...]]]
) -> tuple[PlayerPage, ...]:
    return tuple(
        PlayerPage(game.title, tr("Strategy, {n} of {all}", n=n, all=len(parts)), *part)
        for n, part in enumerate(parts, 1)
    )


def _evenly(rows: Sequence[T], most: int) -> Iterator[tuple[T, ...]]:
    """The rows in as few parts as will hold them, all of about one size."""
    size = ceil(len(rows) / ceil(len(rows) / most))
    return (tuple(rows[first : first + size]) for first in range(0, len(rows), size))
