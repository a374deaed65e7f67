"""The rows of the `rounds` table: a settled round as a row, and a row as a round again."""

import json
import re
import sqlite3
import time
from typing import NamedTuple

import msgspec

from kiosk.cabinet.outcome import Ended
from kiosk.cabinet.state import State
from kiosk.cards.card import Cards, cards_text, parse_cards
from kiosk.engine.game import Carry, Game, SideBets, Wager
from kiosk.engine.recorded_round import RecordedRound, replay
from kiosk.engine.unavailable import UnavailableGame, stand_in
from kiosk.errors import InputError, printable
from kiosk.plugin_errors import is_plugin
from kiosk.text import tr

MOST_SPACED = 200  # more cards are stored with no spaces, so that three such rows fit a page


class RoundRow(NamedTuple):
    at: int
    book: str
    number: int
    rules: int
    bet: int
    wager: str  # what else there was to it, as JSON; empty for the game's usual one
    pool: int
    cards: str
    moves: str
    staked: int
    won: int
    pool_rate: int
    pool_won: int
    stacked: int
    player: int | None

    def replayed(self, game: Game) -> RecordedRound:
        """The round, or a stand-in for it. Raises ValueError if the row must be damaged."""
        if isinstance(game, UnavailableGame):
            return stand_in(game, self.bet, self.staked, self.won)
        wager = stored_wager(game, self.bet, self.wager)
        try:
            cards, moves = _read_cards(self.cards), tuple(self.moves.split())
        except InputError as error:
            raise ValueError(error) from None
        try:
            return replay(game, wager, Carry(self.pool), cards, moves)
        except ValueError as error:
            if not is_plugin(type(game)):
                raise
            reason = tr("its rules now refuse the round ({fault})", fault=printable(str(error)))
            return self.without_cards(game, reason)

    def without_cards(self, game: Game, reason: str) -> RecordedRound:
        unavailable = UnavailableGame(game.name, game.title, reason)
        return stand_in(unavailable, self.bet, self.staked, self.won)


COLUMNS = ", ".join(RoundRow._fields)
_INSERT = f"INSERT INTO rounds ({COLUMNS}) VALUES ({', '.join('?' for _ in RoundRow._fields)})"


def stored_wager(game: Game, bet: int, stored: str) -> Wager:
    """The wager that a row's `bet` and `wager` stand for. Raises ValueError if they are damaged."""
    if not stored:
        return game.usual_wager(bet)
    try:
        return Wager(bet, *msgspec.json.decode(stored, type=tuple[int, SideBets]))
    except (msgspec.MsgspecError, TypeError) as error:
        raise ValueError(error) from None


def insert(db: sqlite3.Connection, state: State, rules: int, ended: Ended) -> RoundRow:
    play, wager = ended.play, ended.play.wager
    usual = wager == play.game.usual_wager(wager.bet)
    row = RoundRow(
        at=int(time.time()),
        book=state.book,
        number=ended.number,
        rules=rules,
        bet=wager.bet,
        wager="" if usual else json.dumps((wager.hands, wager.side_bets), separators=(",", ":")),
        pool=play.carry.pool,
        cards=_written_cards(play.cards[: play.round.cards_used]),
        moves=" ".join(play.moves),
        staked=play.round.staked,
        won=play.round.won or 0,
        pool_rate=play.game.pool_rate(),
        pool_won=play.round.pool_won,
        stacked=ended.stacked,
        player=state.player or None,
    )
    db.execute(_INSERT, row)
    return row


def _written_cards(cards: Cards) -> str:
    text = cards_text(cards)
    two_letters_each = len(text) == 3 * len(cards) - 1
    return text.replace(" ", "") if len(cards) > MOST_SPACED and two_letters_each else text


def _read_cards(text: str) -> Cards:
    unspaced = len(text) > MOST_SPACED and " " not in text
    return parse_cards(" ".join(re.findall("..?", text)) if unspaced else text)
