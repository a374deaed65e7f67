"""The pages of meters: in total, by game, and each game's return against its odds."""

import math
from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from kiosk.cabinet.outcome import Meter
from kiosk.cabinet.page_content import MOST_ROWS, Page, ReturnBand, ReturnPlot, Row
from kiosk.cabinet.state import Book
from kiosk.ledger.dates import date_text
from kiosk.ledger.meter_reader import GAMES_PLAYED, HAND_PAID, REFILLED, Played, Totals
from kiosk.ledger.state_reader import meters_in
from kiosk.money import credits_text, with_money
from kiosk.service.history import NO_ROUNDS
from kiosk.service.lists import Item, ListPage, Pager, link, paged
from kiosk.service.menu_page import MenuContext, MenuPage
from kiosk.service.questions import WaitPage, worth
from kiosk.text import figure, joined, pgettext, tr

DEVIATIONS = 1.96  # either side, for 19 times in 20
AMOUNTS = {
    Meter.COIN_IN: tr("Coin in"),
    Meter.SERVICE_IN: tr("Service credits"),
    Meter.WAGERED: tr("Wagered"),
    Meter.WON: tr("Won"),
    Meter.CASH_OUT: pgettext("meter", "Cash out"),
    HAND_PAID: tr("Of which by hand"),
    REFILLED: tr("Hopper refills"),
}
GAME_HEADINGS = (tr("Game"), tr("Rounds"), tr("Wagered"), tr("Won"), tr("House kept"))
NO_ODDS = tr("The odds of the games that were played are not known.")
BAND_KEY = tr("Best play is within the band about 19 times in 20. Most players get less.")


class Period(Struct, frozen=True):
    """The play that a page of meters covers."""

    name: str
    book: Book
    since_collection: bool = False

    def totals(self, menu: MenuContext) -> Totals:
        meters = meters_in(menu.data)[self.book]
        return meters.since_collection if self.since_collection else meters


PERIODS = (
    Period(tr("since collection"), Book.COIN, since_collection=True),
    Period(tr("lifetime"), Book.COIN),
    Period(tr("free play"), Book.FREE),
)


def page(menu: MenuContext) -> MenuPage:
    items = [link(menu, tr("Totals"), _totals, tr("Money in and out"))]
    about = tr("Rounds, wagered and won, for each game")
    for period in PERIODS:
        label = tr("By game, {period}", period=period.name)
        items.append(link(menu, label, partial(_by_game, period), about))
    about = tr("What each game has paid back, against what best play should get")
    for period in PERIODS:
        label = tr("Returns, {period}", period=period.name)
        items.append(Item(label, partial(_plot, menu, label, period), about=about))
    return ListPage(menu, tr("Meters"), lambda: items)


def _totals(menu: MenuContext) -> MenuPage:
    meters, currency = meters_in(menu.data)[Book.COIN], menu.settings.cabinet.currency
    periods = meters.since_collection, meters

    def cell(amount: int) -> str:
        return with_money(credits_text(amount), currency, amount)

    rows = [Row((name, *(cell(p.total(m)) for p in periods))) for m, name in AMOUNTS.items()]
    rows.append(Row((tr("Rounds"), *(figure(p.total(GAMES_PLAYED)) for p in periods))))
    notes = [tr("On the machine: {amount}.", amount=worth(menu, meters.credits))]
    if pending := meters.total(Meter.PENDING):
        notes.append(tr("Payouts not settled: {amount}.", amount=worth(menu, pending)))
    if jackpots := sum(meters.jackpots.values()):
        notes.append(tr("In jackpots: {amount}.", amount=worth(menu, jackpots)))
    if meters.collected_at is None:
        notes.append(tr("Last collected: never."))
    else:
        notes.append(tr("Last collected: {date}.", date=date_text(meters.collected_at)))
    headings, message = (tr("Credits"), tr("Since collection"), tr("Lifetime")), joined(" ", notes)
    return paged(menu, Page(tr("Totals"), headings=headings, rows=tuple(rows), message=message))


def _by_game(period: Period, menu: MenuContext) -> MenuPage:
    totals, title = period.totals(menu), tr("By Game, {period}", period=period.name)
    currency = menu.settings.cabinet.currency if period.book is Book.COIN else None
    titles = {played.game.name: played.game.title for played in totals.play}
    rows = []
    for game in totals.games:
        wagered, won = totals.values[game, Meter.WAGERED], totals.values[game, Meter.WON]
        figures = (figure(totals.values[game, GAMES_PLAYED]), *map(credits_text, (wagered, won)))
        kept = currency.text(wagered - won) if currency else credits_text(wagered - won)
        rows.append(Row((titles.get(game, game), *figures, kept)))
    table = Page(title, headings=GAME_HEADINGS, rows=tuple(rows))
    return paged(menu, table if rows else Page(title, (NO_ROUNDS,)))


def _plot(menu: MenuContext, title: str, period: Period) -> None:
    games: dict[str, list[Played]] = {}
    for played in period.totals(menu).play:
        games.setdefault(played.game.name, []).append(played)

    def show(bands: list[ReturnBand]) -> None:
        def part(at: int) -> Page:
            plot = ReturnPlot(tuple(bands[at * MOST_ROWS :][:MOST_ROWS]))
            nothing = Page(title, (NO_ODDS if games else NO_ROUNDS,))
            return Page(title, figure=plot, message=BAND_KEY) if bands else nothing

        menu.open_instead(Pager(menu, math.ceil(len(bands) / MOST_ROWS), part))

    menu.open(WaitPage(menu, title, tr("Working out the odds.")))
    menu.in_background(lambda: [band for band in map(_band, games.values()) if band], show)


def _band(play: Sequence[Played]) -> ReturnBand | None:
    """One game's return. Each round counts with the rules and the wager that it was played at."""
    from kiosk.odds.spread import round_odds

    gain = variance = 0.0
    for played in play:
        if (odds := round_odds(played.game, played.wager)) is None:
            return None
        gain += played.rounds * odds.gain
        variance += played.rounds * odds.variance
    staked = sum(played.staked for played in play)
    exact, margin = 1 + gain / staked, DEVIATIONS * math.sqrt(variance) / staked
    actual = sum(played.won for played in play) / staked
    return ReturnBand(play[-1].game.title, actual, exact, max(0, exact - margin), exact + margin)
