"""A round as plain values, for one that is kept outside the ledger's rounds."""

import json
from functools import lru_cache

from msgspec import Struct

from kiosk.cards.card import cards_text, parse_cards
from kiosk.engine.catalogue import definition_json, game_from_definition
from kiosk.engine.game import Carry, Game, SideBets, Wager
from kiosk.engine.recorded_round import RecordedRound, replay
from kiosk.errors import InputError


class StoredRound(Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    rules: str  # as JSON, so that it keeps those that it was dealt with
    bet: int
    hands: int
    side_bets: SideBets
    cards: str
    moves: tuple[str, ...]
    staked: int


def stored(play: RecordedRound) -> StoredRound:
    wager, cards = play.wager, cards_text(play.cards)
    record = wager.bet, wager.hands, wager.side_bets, cards, play.moves
    return StoredRound(play.game.name, _rules_of(play.game), *record, play.round.staked)


@lru_cache(maxsize=4)
def restored(record: StoredRound) -> RecordedRound | None:
    """The round, with no jackpot. None if no installed kind can play it any more."""
    wager = Wager(record.bet, record.hands, record.side_bets)
    try:
        game = _game_of(record.game, record.rules)
        return replay(game, wager, Carry(), parse_cards(record.cards), record.moves)
    except (ValueError, InputError):
        return None


@lru_cache(maxsize=4)
def _rules_of(game: Game) -> str:
    return definition_json(game)


@lru_cache(maxsize=4)
def _game_of(name: str, rules: str) -> Game:
    return game_from_definition(name, json.loads(rules))
