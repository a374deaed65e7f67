"""Best hands and the hall of fame: which wins of free play the coach is asked to rate."""

from msgspec.structs import replace

from kiosk.cabinet.coach_types import AskRarity, Rated, UnratedHand
from kiosk.cabinet.outcome import Ended, Outcome, RareHandMade
from kiosk.cabinet.state import Book, Setup, State
from kiosk.cards.card import cards_text
from kiosk.engine.table import Hand, Table, face_up

ALWAYS_RATED = 20  # times the bet. A lesser hand is rated the first time that a player makes it


def best_hand(table: Table) -> Hand | None:
    return max((hand for hand in table.hands if hand.won), key=lambda hand: hand.won, default=None)


def after_a_round(setup: Setup, outcome: Outcome) -> Outcome:
    """The outcome, with a request to rate its best hand if that may be of note."""
    state = outcome.state
    ended = next((entry for entry in outcome.entries if isinstance(entry, Ended)), None)
    if state.book is not Book.FREE or not ended or ended.play.game.name not in setup.games:
        return outcome
    game, bet = ended.play.game, ended.play.wager.bet
    if not (hand := best_hand(ended.play.round.table())):
        return outcome
    kind = f"{game.kind} {hand.result} {hand.caption}"
    if (player := state.signed_in) and kind not in player.hands_made:
        state = state.with_player(replace(player, hands_made=(*player.hands_made, kind)))
    elif hand.won < ALWAYS_RATED * bet:
        return outcome
    cards = cards_text(face_up(hand))
    unrated = UnratedHand(ended.number, game.name, bet, str(hand.result), cards)
    state = replace(state, unrated=(*state.unrated, unrated))
    return outcome.then(Outcome(state, requests=(AskRarity(game, unrated),)))


def resume(setup: Setup, state: State) -> Outcome:
    """Asks again about any hand that a stop left unrated."""
    hands = tuple(hand for hand in state.unrated if hand.game in setup.games)
    requests = tuple(AskRarity(setup.games[hand.game], hand) for hand in hands)
    return Outcome(replace(state, unrated=hands), requests=requests)


def answered(state: State, rated: Rated) -> Outcome:
    if rated.hand not in state.unrated:
        return Outcome(state)
    state = replace(state, unrated=tuple(hand for hand in state.unrated if hand != rated.hand))
    made = RareHandMade(rated.hand.number, rated.name, rated.one_in)
    return Outcome(state, (), (made,) if rated.one_in else ())
