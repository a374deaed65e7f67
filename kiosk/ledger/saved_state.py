"""The cabinet's State as the JSON that the ledger saves. The ledger's format covers its keys."""

import json
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from kiosk.cabinet.state import Book, Shoe, State
from kiosk.cards.card import cards_text, parse_cards
from kiosk.cards.deck import without
from kiosk.engine.game import Carry, Game, SideBets, Wager
from kiosk.engine.recorded_round import RecordedRound, replay
from kiosk.engine.unavailable import UnavailableGame, stand_in
from kiosk.errors import InputError
from kiosk.money import Count
from kiosk.text import Text, tr

GameOf = Callable[[int], Game]
IdOf = Callable[[Game], int]
_SINCE_FORMAT_2 = {
    *("hands", "side_bets", "pools", "choosing_wager", "recent_games", "by_person", "asking"),
    *("warned", "training", "player", "players_added", "topped_up", "unrated", "left_game"),
    *("practice", "unfinished", "calendar", "daily_secret", "players", "menu"),
}
_REQUIRED = set(State.__struct_encode_fields__) - _SINCE_FORMAT_2
ENCODER = msgspec.json.Encoder(enc_hook=lambda text: text.code)


class SavedPlay(Struct, forbid_unknown_fields=True):
    rules: Count
    bet: Count
    cards: str
    moves: tuple[str, ...]
    # Format 1 has none of the rest.
    hands: Count = 0
    side_bets: SideBets = ()
    pool: Count = 0
    money: tuple[Count, Count | None] | None = None  # staked and won, which a replay must match


class SavedShoe(Struct, forbid_unknown_fields=True):
    rules: Count
    cards: str


class ConvertedFields(Struct):
    """Those of a State's fields that are saved in another form. The rest are saved as they are."""

    play: SavedPlay | None
    shoes: list[SavedShoe]
    stacked: str
    uncleared: list[tuple[Count, Count]]  # the first and last of each run
    bookmarks: dict[str, str]
    shelved: Any


def encode(state: State, id_of: IdOf) -> str:
    return ENCODER.encode(_saved(state, id_of)).decode()


def _saved(state: State, id_of: IdOf) -> State:
    converted = ConvertedFields(
        play=_saved_play(state.play, id_of) if state.play else None,
        shoes=[SavedShoe(id_of(shoe.game), _cards_text(shoe.cards)) for shoe in state.shoes],
        stacked=_cards_text(state.stacked),
        uncleared=[(run[0], run[-1]) for run in state.uncleared],
        bookmarks=dict(state.bookmarks),
        shelved=state.shelved and _saved(state.shelved, id_of),
    )
    return replace(state, players=(), menu=(), **asdict(converted))


def _saved_play(play: RecordedRound, id_of: IdOf) -> SavedPlay:
    wager, money = play.wager, (play.round.staked, play.round.won)
    record = id_of(play.game), wager.bet, _cards_text(play.cards), play.moves
    return SavedPlay(*record, wager.hands, wager.side_bets, play.carry.pool, money)


_cards_text = lru_cache(maxsize=32)(cards_text)


class StateDecoder(Struct):
    """Reads what `encode` saved. A round that cannot be replayed any more comes as a stand-in."""

    game_of: GameOf
    open_stake: Callable[[Book], int]  # by the meters, for format 1, which saved no stake
    checksum_holds: bool  # so a round that replays wrongly has had its rules changed, not its bytes

    def decode(self, text: str) -> State:
        """The State in this text. Raises ValueError if it is not a saved state."""
        try:
            return self._state(json.loads(text))
        except (ValueError, LookupError, TypeError, AttributeError, InputError) as error:
            raise ValueError(f"the saved state cannot be read ({error})") from None

    def _state(self, saved: dict[str, Any]) -> State:
        if missing := _REQUIRED - saved.keys():
            raise ValueError(f"it has no {min(missing)}")
        converted = msgspec.convert(saved, ConvertedFields)
        others = saved.keys() - {*ConvertedFields.__struct_fields__, "revision", "crc"}
        state = msgspec.convert({key: saved[key] for key in others}, State, dec_hook=text_from_code)
        if any(first > last for first, last in converted.uncleared):
            raise ValueError("a run of pay numbers ends before it begins")
        return replace(
            state,
            play=self._play(converted.play, state.book) if converted.play else None,
            shoes=tuple(self._shoes(converted.shoes)),
            stacked=parse_cards(converted.stacked),
            uncleared=tuple(range(first, last + 1) for first, last in converted.uncleared),
            bookmarks=tuple(converted.bookmarks.items()),
            shelved=converted.shelved and self._state(converted.shelved),
        )

    def _play(self, saved: SavedPlay, book: Book) -> RecordedRound:
        game = self.game_of(saved.rules)
        if not isinstance(game, UnavailableGame):
            may_have_changed = self.checksum_holds and saved.money is not None
            wager = Wager(saved.bet, saved.hands or game.hand_counts()[0], saved.side_bets)
            try:
                play = replay(game, wager, Carry(saved.pool), parse_cards(saved.cards), saved.moves)
                if not may_have_changed or saved.money == (play.round.staked, play.round.won):
                    return play
            except ValueError:
                if not may_have_changed:
                    raise
            game = UnavailableGame(game.name, game.title, tr("its rules have changed"))
        if saved.money:
            return stand_in(game, saved.bet, *saved.money)
        stake = self.open_stake(book)
        return stand_in(game, saved.bet, stake, None if stake else 0)

    def _shoes(self, shoes: list[SavedShoe]) -> Iterator[Shoe]:
        """The shoes that their games can still deal from."""
        for saved in shoes:
            game, cards = self.game_of(saved.rules), parse_cards(saved.cards)
            if isinstance(game, UnavailableGame):
                continue
            if not without(cards, game.supply):
                yield Shoe(game, cards)
            elif not self.checksum_holds:
                raise ValueError(f"the shoe of {game.name} has cards that its decks do not")


def text_from_code(kind: type, code: object) -> Text:
    return Text(code)
