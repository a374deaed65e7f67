"""Shows the meters, lifetime and since the last collection. It works while the cabinet runs."""

import json
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial

from kiosk.cabinet.outcome import Meter
from kiosk.cabinet.state import Book
from kiosk.cli import cash_report
from kiosk.cli.columns import aligned
from kiosk.cli.path_flags import config_path, data_folder
from kiosk.errors import InputError, inert, printable
from kiosk.ledger import database, meter_report, unsaved_coins
from kiosk.ledger.dates import date_text
from kiosk.ledger.identity import cabinet_id
from kiosk.ledger.meter_reader import (
    GAMES_PLAYED,
    MOCK_IN,
    TO_HOPPER,
    Meters,
    Totals,
)
from kiosk.ledger.meters_csv import meters_csv
from kiosk.ledger.state_reader import read_state
from kiosk.money import Currency, credits_phrase, credits_text
from kiosk.settings.load import load
from kiosk.settings.model import CabinetSettings


def add_arguments(parser: ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one JSON object")
    form.add_argument("--csv", action="store_true", help="print a table for a spreadsheet")


def run(options: Namespace) -> int:
    folder = data_folder(options)
    if database.exists(folder):
        with database.reading(folder) as db:
            report = meter_report.read(db, read_state(db))
        if waiting := unsaved_coins.amount_kept(folder):
            print(f"kiosk: {unsaved_coins.kept_notice(waiting)}", file=sys.stderr)
    else:
        print(f"kiosk: there is no ledger in {folder} yet", file=sys.stderr)
        report = meter_report.NO_LEDGER
    coin, free = report.meters[Book.COIN], report.meters[Book.FREE]
    settings, now = _settings(options), time.time()
    cabinet, currency = cabinet_id(settings.id, folder), settings.currency
    if options.json:
        print(json.dumps(meter_report.as_json(report, cabinet, now)))
    elif options.csv:
        print(meters_csv(report.meters, currency, cabinet), end="")
    else:
        heading = f"Cabinet {printable(cabinet) or 'with no id yet'}, {date_text(now)}"
        tables = cash_report.tables(coin, report.box, report.collections, currency)
        print("\n\n".join([heading, *_sections(coin, currency), *tables]))
        if free.values:
            print("\n\n".join(["\nFree play, which is not money", *_sections(free, None)]))
    return 0


def _settings(options: Namespace) -> CabinetSettings:
    """A fault in the config must not keep the operator from the books."""
    path = config_path(options)
    try:
        return load(path).cabinet if path else CabinetSettings()
    except InputError:
        unused = "its currency and id are not used"
        print(f"kiosk: {path} has a fault, so {unused}; run kiosk check", file=sys.stderr)
        return CabinetSettings()


def _sections(meters: Meters, currency: Currency | None) -> Iterator[str]:
    amount = partial(cash_report.cells, currency)

    def totals(period: Totals, *standing: list[str]) -> Iterator[str]:
        rows = [[m.replace("_", " ").capitalize(), *amount(period.total(m))] for m in Meter]
        if mock := period.total(MOCK_IN):
            rows.insert(1, ["  of which mock", *amount(mock)])
        if sorted_out := period.total(TO_HOPPER):
            rows.insert(1, ["  of which to the hopper", *amount(sorted_out)])
        rows += standing
        if period.refilled:
            rows.append(["Hopper refills", *amount(period.refilled)])
        yield aligned([*rows, ["Games played", str(period.total(GAMES_PLAYED))]])
        if period.games:
            yield aligned([["Game", "Played", "Wagered", "Won"], *_games(period)])

    now = [["Credits", *amount(meters.credits)]]
    if meters.owed_count:
        now.append([f"Pays not cleared ({meters.owed_count})", *amount(meters.owed_total)])
    now += ([f"Jackpot of {printable(game)}", *amount(n)] for game, n in meters.jackpots.items())
    yield from totals(meters, *now)
    if meters.collected_at is not None:
        yield f"Since the collection of {date_text(meters.collected_at)}"
        yield from totals(meters.since_collection)
    if meters.recent_pays:
        rows = [["Latest attendant pays", "Credits", *(["Money"] if currency else []), "Booked"]]
        for pay in meters.recent_pays:
            standing = "owed" if pay in meters.owed else "cleared"
            rows.append([f"No. {pay.number}", *amount(pay.amount), date_text(pay.at), standing])
        yield aligned(rows)
    if meters.scores:
        scores = ([score.initials, credits_text(score.peak)] for score in meters.scores)
        yield aligned([["High scores", "Peak"], *scores])
    if meters.held_payouts:
        held = (
            f"No. {h.number}, {credits_phrase(h.amount)}: {h.reason}" for h in meters.held_payouts
        )
        yield _listed("Held for the attendant, and counted as pending", held)
    if meters.recent_losses:
        losses = (f"{date_text(at)}  {text}" for at, text in meters.recent_losses)
        yield _listed("Latest reports of money that may not have been credited", losses)


def _games(totals: Totals) -> Iterator[list[str]]:
    for game in totals.games:
        money = [credits_text(totals.values[game, m]) for m in (Meter.WAGERED, Meter.WON)]
        yield [printable(game), str(totals.values[game, GAMES_PLAYED]), *money]


def _listed(heading: str, lines: Iterator[str]) -> str:
    return "\n".join([heading, *map(inert, lines)])
