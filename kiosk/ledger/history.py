"""The latest rounds and events. Each is read from the end of its table, whatever the size."""

from pathlib import Path

from msgspec import Struct

from kiosk.cabinet.outcome import Meter
from kiosk.cabinet.state import ATTENDANT, HOPPER, Book
from kiosk.cards.card import parse_cards
from kiosk.engine.game import Carry
from kiosk.engine.replay import Play, replay
from kiosk.engine.table import Table
from kiosk.errors import InputError
from kiosk.ledger import database, log
from kiosk.ledger.books import whole
from kiosk.ledger.rule_sets import RuleSets
from kiosk.money import credits_phrase

DEAL = "deal"


class RecalledStep(Struct, frozen=True):
    move: str  # DEAL, or the name of a move
    table: Table  # as the player left it before their next move, so with their holds


class Recalled(Struct, frozen=True):
    number: int
    at: int
    book: Book
    play: Play  # show its tables, never its `cards`: some of those may have stayed face down
    stacked: bool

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
    text: str


def recent_rounds(folder: Path, count: int) -> list[Recalled]:
    """Settled rounds of both books, newest first."""
    recalled = []
    with database.reading(folder) as db:
        rule_sets = RuleSets(db)
        rows = db.execute(
            "SELECT number, at, book, rules, bet, cards, moves, stacked FROM rounds"
            " ORDER BY id DESC LIMIT ?",
            (max(count, 0),),
        )
        for number, at, book, rules, bet, cards, moves, stacked in rows:
            try:
                game = rule_sets.game(rules)
                play = replay(
                    game,
                    game.usual_wager(whole(bet)),
                    Carry(),
                    parse_cards(str(cards)),
                    tuple(str(moves).split()),
                )
            except (ValueError, InputError) as error:
                raise ValueError(f"round {number} cannot be replayed ({error})") from None
            recalled.append(Recalled(whole(number), whole(at), Book(book), play, bool(stacked)))
    return recalled


def recent_events(folder: Path, count: int) -> list[Logged]:
    """The log, and the coin book's money in and out, newest first."""
    count = max(count, 0)
    with database.reading(folder) as db:
        cash = db.execute(
            "SELECT id, at, meter, amount, source, number FROM money INDEXED BY cash WHERE"
            " book = 'coin' AND (meter = 'coin_in' OR meter = 'service_in' OR meter = 'cash_out')"
            " ORDER BY id DESC LIMIT ?",
            (count,),
        )
        placed = {
            (row, 0): Logged(whole(at), *_cash_event(Meter(meter), whole(amount), source, number))
            for row, at, meter, amount, source, number in cash
        }
        notes = db.execute(
            "SELECT after_money, id, at, kind, source, text FROM log ORDER BY id DESC LIMIT ?",
            (count,),
        )
        for after, row, at, kind, source, text in notes:
            placed[whole(after), row] = Logged(whole(at), str(kind), _note(kind, source, text))
    return [placed[place] for place in sorted(placed, reverse=True)[:count]]


def _cash_event(meter: Meter, amount: int, source: str, number: int) -> tuple[str, str]:
    credits = credits_phrase(amount)
    if meter is Meter.COIN_IN:
        return "coin", f"{credits} in, from {source}"
    if meter is Meter.SERVICE_IN:
        return "service", f"Service credit of {credits}"
    if source == ATTENDANT:
        return "pay", f"Attendant pay No. {number} booked: {credits}"
    return "payout", f"Payout {number}: {credits} paid" + " by the hopper" * (source == HOPPER)


def _note(kind: str, source: str, text: str) -> str:
    if kind == "mended":
        return f"Mended: {text}"
    return str(text or ("The cabinet started" if kind == log.START else source))
