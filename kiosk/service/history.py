"""The pages of the last rounds, and of the log."""

from collections.abc import Sequence

from kiosk.cabinet.page_content import Page, RecalledRound, Row, Tone
from kiosk.cabinet.state import Book
from kiosk.engine.game import Game
from kiosk.engine.table import SideBet
from kiosk.engine.unavailable import UnavailableGame
from kiosk.ledger.dates import date_text
from kiosk.ledger.history import Recalled, recent_events, recent_rounds
from kiosk.ledger.log import FAULT, HELD, LOST, MENDED
from kiosk.money import credits_phrase, credits_text
from kiosk.service.lists import Pager, paged
from kiosk.service.menu_page import Key, MenuContext, MenuPage
from kiosk.service.questions import worth
from kiosk.text import joined, ngettext, tr

ROUNDS, EVENTS = 200, 400
LEAP = 10
TONES = {FAULT: Tone.BAD, LOST: Tone.BAD, HELD: Tone.BAD, MENDED: Tone.GOOD}
NO_ROUNDS = tr("No rounds have been played.")


class RecallPager(Pager):
    turn_labels = tr("Newer"), tr("Older")

    def keys(self) -> Sequence[Key]:
        newer = self._key(ngettext("{n} newer", "{n} newer", LEAP), -LEAP)
        older = self._key(ngettext("{n} older", "{n} older", LEAP), LEAP)
        return [*super().keys(), newer, older] if self._count > LEAP else super().keys()


def recall(menu: MenuContext) -> MenuPage:
    if not (rounds := recent_rounds(menu.data, ROUNDS)):
        return paged(menu, Page(tr("Recall"), (NO_ROUNDS,)))
    return RecallPager(menu, len(rounds), lambda at: _round(menu, rounds[at]))


def log(menu: MenuContext) -> MenuPage:
    events = recent_events(menu.data, EVENTS)
    rows = (Row((date_text(e.at), e.text), TONES.get(e.kind, Tone.PLAIN)) for e in events)
    pager = paged(menu, Page(tr("Log"), rows=tuple(rows), prose=True))
    pager.turn_labels = RecallPager.turn_labels
    return pager


def _why_no_cards(game: Game) -> str:
    if not isinstance(game, UnavailableGame):
        return ""
    return tr("This round's cards cannot be shown, as {reason}.", reason=game.reason)


def _side_bet(game: Game, side: SideBet) -> str:
    name, stake, won = game.side_bet_label(side.name), *map(credits_text, (side.stake, side.won))
    return tr("{side_bet}: bet {stake}, won {won}.", side_bet=name, stake=stake, won=won)


def _round(menu: MenuContext, recalled: Recalled) -> Page:
    play, free, date = recalled.play, recalled.book is Book.FREE, date_text(recalled.at)
    start = play.as_dealt()
    has_holds = any(move.holds is not None for move in start.round.moves())
    figure = RecalledRound(
        play.game, play.round.table(), recalled.steps[0].table if has_holds else None
    )
    staked, won = (
        credits_phrase(amount) if free else worth(menu, amount)
        for amount in (play.round.staked, play.round.won or 0)
    )
    pool = credits_phrase(play.round.pool_won)
    before, after = map(credits_text, (recalled.credits_before, recalled.credits_after))
    sentences = (
        tr("{date}. Staked {staked}, won {won}.", date=date, staked=staked, won=won),
        tr("That includes a jackpot of {pool}.", pool=pool) if play.round.pool_won else "",
        *(_side_bet(play.game, side) for side in figure.hands.side_bets),
        tr("Credits: {before} before, {after} after.", before=before, after=after),
        tr("Free play.") if free else "",
        tr("Stacked by a script.") if recalled.stacked else "",
        _why_no_cards(play.game),
    )
    title = tr("Round {number}: {game}", number=recalled.number, game=play.game.title)
    return Page(title, figure=figure, message=joined(" ", sentences))
