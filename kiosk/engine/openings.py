"""An opening: what a player has seen of a round. It can be dealt again, with the rest afresh."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from kiosk.cards.card import Card, Cards, Suit, parse_card
from kiosk.cards.deck import shuffled, without
from kiosk.engine.game import Carry, Game, Wager
from kiosk.engine.recorded_round import RecordedRound, replay
from kiosk.engine.table import Table
from kiosk.errors import InputError

UNSEEN = "??"
TRIES = 20  # an unseen card may end the round early, as a dealer's natural does

Seen = Sequence[Card | None]


class Opening(Struct, frozen=True, forbid_unknown_fields=True):
    cards: str  # in the order of the deck, with UNSEEN for one that lay face down
    moves: tuple[str, ...] = ()  # those made so far, but for holds

    @classmethod
    def of(cls, seen: Seen, moves: tuple[str, ...]) -> "Opening":
        return cls(" ".join(str(card or UNSEEN) for card in seen), moves)

    @property
    def seen(self) -> Seen:
        return [None if word == UNSEEN else parse_card(word) for word in self.cards.split()]


def opening_of(table: Table, moves: tuple[str, ...] = ()) -> Opening:
    hands = (hand for hand in (table.dealer, *table.hands) if hand)
    shown = {each.serial: each.card for hand in hands for each in hand.cards if each and each.card}
    return Opening.of([shown.get(serial) for serial in range(max(shown, default=-1) + 1)], moves)


def disguised(opening: Opening, rng: Random, in_any_order: bool) -> Opening:
    """The same opening with its suits swapped. `in_any_order` also moves the cards about."""
    suits = dict(zip(Suit, rng.sample(list(Suit), len(Suit)), strict=True))
    seen = [
        Card(card.rank, suits[card.suit]) if card and card.suit else card for card in opening.seen
    ]
    if in_any_order and None not in seen:
        rng.shuffle(seen)
    return Opening.of(seen, opening.moves)


def dealt_again(
    game: Game, wager: Wager, opening: Opening, rng: Random, tries: int = TRIES
) -> RecordedRound | None:
    """An open round that stands at this opening. None if the rules do not lead to one."""
    seen = opening.seen
    others = without(game.wager_supply(wager), tuple(card for card in seen if card))
    for _ in range(tries):
        try:
            order = game.arrange_wager(wager, _filled(seen, others, rng), rng, ())
            play = replay(game, wager, Carry(), order.cards, opening.moves)
        except (ValueError, InputError):
            continue
        if play.open and opening_of(play.round.table(), opening.moves) == opening:
            return play
    return None


def _filled(seen: Seen, others: Cards, rng: Random) -> Cards:
    spare = iter(shuffled(others, rng) if None in seen else ())
    return tuple(card or next(spare) for card in seen)
