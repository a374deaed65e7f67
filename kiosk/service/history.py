"""Looking back: the last rounds, and the log."""

from collections.abc import Sequence

from kiosk.cabinet.menu_page import Page, RecalledRound, Row, Tone
from kiosk.cabinet.state import Book
from kiosk.ledger.dates import date_text
from kiosk.ledger.history import Recalled, recent_events, recent_rounds
from kiosk.money import credits_phrase
from kiosk.service.asking import worth
from kiosk.service.lists import Pager, reader
from kiosk.service.page_base import Key, MenuContext, MenuPage

ROUNDS, EVENTS = 200, 400
LEAP = 10
TONES = {"fault": Tone.BAD, "lost": Tone.BAD, "held": Tone.BAD, "mended": Tone.GOOD}


class Recall(Pager):
    turning = "Newer", "Older"

    def keys(self) -> Sequence[Key]:
        leaps = self._key(f"{LEAP} newer", -LEAP), self._key(f"{LEAP} older", LEAP)
        return [*super().keys(), *(leaps if self._count > LEAP else ())]


def recall(desk: MenuContext) -> MenuPage:
    if not (rounds := recent_rounds(desk.data, ROUNDS)):
        return reader(desk, Page("Recall", ("No rounds have been played.",)))
    return Recall(desk, len(rounds), lambda at: _round(desk, rounds[at]))


def log(desk: MenuContext) -> MenuPage:
    events = recent_events(desk.data, EVENTS)
    rows = (Row((date_text(e.at), e.text), TONES.get(e.kind, Tone.PLAIN)) for e in events)
    pager = reader(desk, Page("Log", rows=tuple(rows), prose=True))
    pager.turning = Recall.turning
    return pager


def _round(desk: MenuContext, recalled: Recalled) -> Page:
    play, free = recalled.play, recalled.book is Book.FREE
    start = play.as_dealt()
    has_holds = any(move.holds is not None for move in start.round.moves())
    figure = RecalledRound(
        play.game, play.round.table(), recalled.steps[0].table if has_holds else None
    )
    staked, won = (
        credits_phrase(amount) if free else worth(desk.settings, amount)
        for amount in (play.round.staked, play.round.won or 0)
    )
    marks = " Free play." * free + " Stacked by a script." * recalled.stacked
    message = f"{date_text(recalled.at)}. Staked {staked}, won {won}.{marks}"
    return Page(f"Round {recalled.number}: {play.game.title}", figure=figure, message=message)
