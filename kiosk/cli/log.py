"""Shows the latest coins, payouts, tilts and changes, newest first. It works beside a cabinet."""

import json
import sys
from argparse import ArgumentParser, Namespace

from kiosk.cli import list_flags
from kiosk.cli.path_flags import data_folder
from kiosk.errors import inert, printable
from kiosk.ledger import database
from kiosk.ledger.dates import date_text
from kiosk.ledger.history import recent_events

USUAL_EVENTS = 20


def add_arguments(parser: ArgumentParser) -> None:
    list_flags.add_arguments(parser, USUAL_EVENTS)


def run(options: Namespace) -> int:
    folder, count = data_folder(options), list_flags.count(options, "events")
    events = recent_events(folder, count) if database.exists(folder) else []
    if not events:
        print(f"kiosk: nothing has been logged in {folder} yet", file=sys.stderr)
    if options.json:
        rows = [{"at": e.at, "kind": e.kind, "source": e.source, "text": e.text} for e in events]
        print(json.dumps(rows))
        return 0
    width = max((len(printable(event.kind)) for event in events), default=0)
    for event in events:
        print(f"{date_text(event.at)}  {printable(event.kind):{width}}  {inert(event.text)}")
    return 0
