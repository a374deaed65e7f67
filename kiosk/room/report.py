"""Reads the meters and the boards for the bridge, which cannot spare the memory for the games.

A running cabinet calls `read`. With none, the bridge runs this module as a process of its own.
"""

import sys
import time
from contextlib import redirect_stdout
from pathlib import Path

import msgspec

from kiosk.cabinet.menu.boards import LEAST_FAMOUS
from kiosk.cabinet.records import Records
from kiosk.cabinet.state import Book, State
from kiosk.cards.card import cards_text
from kiosk.ledger import database, meter_report
from kiosk.ledger.errors import LedgerError
from kiosk.ledger.record_reader import RecordReader
from kiosk.ledger.state_reader import read_state
from kiosk.room import boards
from kiosk.room.boards import SharedBoards, SharedHand, SharedScore
from kiosk.room.link import LedgerReport
from kiosk.settings.cabinet_name import LONGEST_CABINET_NAME as LONGEST


def read(data: Path, with_boards: bool = True) -> LedgerReport:
    meters, own = meter_report.NO_LEDGER, None
    try:
        if database.exists(data):
            with database.reading(data) as db:
                state = read_state(db)
                meters = meter_report.read(db, state)
                own = _boards(state.of(Book.FREE), RecordReader(db)) if with_boards else None
    except LedgerError as error:
        return LedgerReport(fault=str(error))
    return LedgerReport(meter_report.as_json(meters, "", time.time()), own)


def _boards(free: State, records: Records) -> SharedBoards:
    scores = (SharedScore(s.initials, min(s.peak, boards.MOST_HUNDREDTHS)) for s in free.scores)
    hands = (
        SharedHand(
            player.name if (player := free.player_of(hand.player)) else "",
            hand.caption[:LONGEST],
            cards_text(hand.cards)[:LONGEST],
            min(hand.one_in, boards.MOST_ONE_IN),
        )
        for hand in records.rare_hands(None, boards.MOST_HANDS)
        if hand.one_in >= LEAST_FAMOUS
    )
    return SharedBoards("", tuple(scores)[: boards.MOST_SCORES], tuple(hands))


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):  # a plug-in may print
        report = read(Path(sys.argv[1]))
    sys.stdout.buffer.write(msgspec.json.encode(report, enc_hook=str.__str__))
