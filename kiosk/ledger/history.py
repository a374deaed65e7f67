"""The latest rounds and events. Each is read from the end of its table, whatever the size."""

from pathlib import Path

import msgspec
from msgspec import Struct

from kiosk.cabinet.outcome import Meter
from kiosk.cabinet.state import ATTENDANT, HOPPER, Book
from kiosk.engine.recorded_round import RecordedRound
from kiosk.engine.table import Table
from kiosk.ledger import database, log
from kiosk.ledger.database import whole
from kiosk.ledger.round_credits import credits_around
from kiosk.ledger.round_rows import COLUMNS, RoundRow
from kiosk.ledger.rule_sets import RuleSets
from kiosk.ledger.schema import CASH
from kiosk.ledger.source_names import cleared_text, source_text
from kiosk.money import credits_phrase
from kiosk.text import tr

DEAL = "deal"


class RecalledStep(Struct, frozen=True):
    move: str  # DEAL, or the name of a move
    table: Table  # as the player left it before their next move, so with their holds


class Recalled(Struct, frozen=True):
    number: int
    at: int
    book: Book
    play: RecordedRound  # show its tables, never its `cards`: some may have stayed face down
    stacked: bool
    credits_before: int
    credits_after: int

    @property
    def steps(self) -> tuple[RecalledStep, ...]:
        """What the player saw, from the deal to the pay."""
        play = self.play.as_dealt()
        steps = [RecalledStep(DEAL, play.round.table())]
        for name in self.play.moves:
            move = play.move(name)
            play, _ = play.after(move)
            label = name if move.holds is None else steps.pop().move
            steps.append(RecalledStep(label, play.round.table()))
        return tuple(steps)


class Logged(Struct, frozen=True):
    at: int
    kind: str
    source: str
    text: str


def recent_rounds(folder: Path, count: int) -> list[Recalled]:
    """Settled rounds of both books, newest first."""
    recalled = []
    with database.reading(folder) as db:
        rule_sets = RuleSets(db)
        query = f"SELECT {COLUMNS} FROM rounds ORDER BY id DESC LIMIT ?"
        rows = [msgspec.convert(values, RoundRow) for values in db.execute(query, (max(count, 0),))]
        credits = {book: credits_around(db, book, rows) for book in Book}
        for row in rows:
            try:
                play = row.replayed(rule_sets.game(row.rules))
            except ValueError as error:
                raise ValueError(f"round {row.number} cannot be replayed ({error})") from None
            if (play.round.staked, play.round.won) != (row.staked, row.won):
                play = row.without_cards(play.game, tr("its rules now give other amounts"))
            book = Book(row.book)
            around = credits[book][row.number]
            recalled.append(Recalled(row.number, row.at, book, play, bool(row.stacked), *around))
    return recalled


def recent_events(folder: Path, count: int) -> list[Logged]:
    """The log, and the coin book's money in and out, newest first."""
    count = max(count, 0)
    with database.reading(folder) as db:
        cash = db.execute(
            f"SELECT id, at, meter, amount, source, number {CASH} ORDER BY id DESC LIMIT ?",
            (count,),
        )
        placed = {}
        for row, at, meter, amount, source, number in cash:
            kind, text = _cash_event(Meter(meter), whole(amount), source, number)
            placed[row, 0] = Logged(whole(at), kind, str(source), text)
        notes = db.execute(
            "SELECT after_money, id, at, kind, source, text, message FROM log"
            " ORDER BY id DESC LIMIT ?",
            (count,),
        )
        for after, row, at, kind, source, *words in notes:
            text = _note(kind, source, log.text_of(*words))
            placed[whole(after), row] = Logged(whole(at), str(kind), str(source), text)
    return [placed[place] for place in sorted(placed, reverse=True)[:count]]


def _cash_event(meter: Meter, amount: int, source: str, number: int) -> tuple[str, str]:
    credits = credits_phrase(amount)
    if meter is Meter.COIN_IN:
        return "coin", tr(
            "{credits} in, from {device}", credits=credits, device=source_text(source)
        )
    if meter is Meter.SERVICE_IN:
        return "service", tr("Service credit of {credits}", credits=credits)
    if source == ATTENDANT:
        return "pay", log.pay_text(number, amount)
    if source == HOPPER:
        return "payout", tr("Payout {n}: {credits} paid by the hopper", n=number, credits=credits)
    return "payout", tr("Payout {n}: {credits} paid", n=number, credits=credits)


def _note(kind: str, source: str, text: str) -> str:
    if kind == log.MENDED:
        return cleared_text(str(source))
    if kind == log.BACKUP:
        return tr("A backup was made")
    return text or (tr("The cabinet started") if kind == log.START else str(source))
