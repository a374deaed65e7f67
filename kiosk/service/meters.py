"""The meters: in total, by game, and each game's return against its odds."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from kiosk.cabinet.menu_page import MOST_ROWS, Page, ReturnBand, ReturnPlot, Row
from kiosk.cabinet.outcome import Meter
from kiosk.cabinet.state import Book
from kiosk.ledger.books import GAMES_PLAYED, HAND_PAID, REFILLED, Meters, Played, Totals, meters_in
from kiosk.ledger.dates import date_text
from kiosk.money import credits_text, with_money
from kiosk.service.asking import Working, worth
from kiosk.service.lists import Chooser, Item, Pager, opener, reader
from kiosk.service.page_base import MenuContext, MenuPage

DEVIATIONS = 1.96  # either side, for 19 times in 20
AMOUNTS = {
    Meter.COIN_IN: "Coin in",
    Meter.SERVICE_IN: "Service credits",
    Meter.WAGERED: "Wagered",
    Meter.WON: "Won",
    Meter.CASH_OUT: "Cash out",
    HAND_PAID: "Of which by hand",
    REFILLED: "Hopper refills",
}
NO_PLAY = "No rounds have been played."
PERIODS: dict[str, Callable[[dict[Book, Meters]], Totals]] = {
    "since collection": lambda books: books[Book.COIN].since_collection,
    "lifetime": lambda books: books[Book.COIN],
    "free play": lambda books: books[Book.FREE],
}


def sheet(desk: MenuContext) -> MenuPage:
    items = [Item("Totals", opener(desk, _totals), about="Money in and out")]
    for period in PERIODS:
        about = "Rounds, wagered and won, for each game"
        items.append(
            Item(f"By game, {period}", opener(desk, partial(_by_game, period)), about=about)
        )
    for period in PERIODS:
        about = "What each game has paid back, against what best play should get"
        items.append(Item(f"Returns, {period}", partial(_plot, desk, period), about=about))
    return Chooser(desk, "Meters", lambda: items)


def spread_of(label: str, play: Sequence[Played]) -> ReturnBand | None:
    """Each round counts with the rules and the bet that it was played at."""
    from kiosk.odds.spread import round_odds

    gain = variance = 0.0
    for played in play:
        if (odds := round_odds(played.game, played.bet)) is None:
            return None
        gain += played.rounds * odds.gain
        variance += played.rounds * odds.variance
    staked = sum(played.staked for played in play)
    exact, margin = 1 + gain / staked, DEVIATIONS * math.sqrt(variance) / staked
    actual = sum(played.won for played in play) / staked
    return ReturnBand(label, actual, exact, max(0, exact - margin), exact + margin)


def _totals(desk: MenuContext) -> MenuPage:
    meters, currency = meters_in(desk.data)[Book.COIN], desk.settings.cabinet.currency
    periods = meters.since_collection, meters

    def figure(amount: int) -> str:
        return with_money(credits_text(amount), currency, amount)

    rows = [
        Row((name, *(figure(p.total(meter)) for p in periods))) for meter, name in AMOUNTS.items()
    ]
    rows.append(Row(("Rounds", *(f"{p.total(GAMES_PLAYED):,}" for p in periods))))
    collected = "never" if meters.collected_at is None else date_text(meters.collected_at)
    message = f"On the machine: {worth(desk.settings, meters.credits)}."
    if pending := meters.total(Meter.PENDING):
        message += f" Pending: {worth(desk.settings, pending)}."
    message += f" Last collected: {collected}."
    headings = ("Credits", "Since collection", "Lifetime")
    return reader(desk, Page("Totals", headings=headings, rows=tuple(rows), message=message))


def _by_game(period: str, desk: MenuContext) -> MenuPage:
    totals, currency = PERIODS[period](meters_in(desk.data)), desk.settings.cabinet.currency
    currency = None if period == "free play" else currency
    titles = {played.game.name: played.game.title for played in totals.play}
    rows = []
    for game in totals.games:
        wagered, won = totals.values[game, Meter.WAGERED], totals.values[game, Meter.WON]
        figures = (f"{totals.values[game, GAMES_PLAYED]:,}", *map(credits_text, (wagered, won)))
        kept = currency.text(wagered - won) if currency else credits_text(wagered - won)
        rows.append(Row((titles.get(game, game), *figures, kept)))
    headings = ("Game", "Rounds", "Wagered", "Won", "House kept") if rows else ()
    text = () if rows else (NO_PLAY,)
    return reader(desk, Page(f"By Game, {period}", text, headings=headings, rows=tuple(rows)))


def _plot(desk: MenuContext, period: str) -> None:
    totals, title = PERIODS[period](meters_in(desk.data)), f"Returns, {period}"

    def work_out() -> list[ReturnBand]:
        games: dict[str, list[Played]] = {}
        for played in totals.play:
            games.setdefault(played.game.name, []).append(played)
        spreads = (spread_of(play[-1].game.title, play) for play in games.values())
        return [spread for spread in spreads if spread]

    def show(spreads: list[ReturnBand]) -> None:
        def page(at: int) -> Page:
            plot = ReturnPlot(tuple(spreads[at * MOST_ROWS :][:MOST_ROWS]))
            message = "Best play lands in the band about 19 times in 20. Most players fall short."
            return Page(title, figure=plot, message=message) if spreads else Page(title, (NO_PLAY,))

        desk.instead(Pager(desk, math.ceil(len(spreads) / MOST_ROWS), page))

    desk.open(Working(desk, title, "Working out the odds."))
    desk.later(work_out, show)
