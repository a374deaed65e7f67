"""Named players' bankrolls: signing in and out, putting a game away, and topping up.

The free book's credits are those of whoever is signed in. They go out to the player's own row, and
come back from it, through money rows, so `verify` can prove each bankroll.
"""

from msgspec.structs import replace

from kiosk.cabinet import betting, coaching, rounds
from kiosk.cabinet.inputs import OPERATOR
from kiosk.cabinet.outcome import Meter, MoneyMoved, Noted, Outcome, PutAway
from kiosk.cabinet.player import (
    FULL,
    MOST_PLAYERS,
    LeftGame,
    Player,
    SavedGame,
    checked_name,
    is_guest,
    named,
)
from kiosk.cabinet.state import FREE_PLAY, PLAYER, Book, Mode, Setup, State
from kiosk.cabinet.weak_spots import Training
from kiosk.engine.stored_round import restored, stored
from kiosk.errors import InputError, quoted
from kiosk.money import CREDIT
from kiosk.text import tr

STARTING_CREDITS = 100 * CREDIT


def with_new_player(state: State, written: str) -> tuple[State, Player]:
    """The state with a player of this name in it. Raises InputError if there can be none."""
    name = checked_name(written)
    if player := named(state.players, name):
        return state, player
    _check_not_guest(name)
    if len(state.players) >= MOST_PLAYERS:
        raise InputError(FULL)
    player = Player(state.players_added + 1, name)
    return replace(state, players=(*state.players, player), players_added=player.id), player


def signed_in(setup: Setup, state: State, player: Player) -> Outcome:
    """The player's game as they left it. Call it only once the last game has been put away."""
    latest = max(each.last_seen for each in state.players)
    state = state.with_player(replace(player, credits=0, saved=SavedGame(), last_seen=latest + 1))
    state = coaching.for_a_new_player(replace(state, player=player.id))
    if not player.last_seen:
        fresh = rounds.with_playable_game(setup, replace(state, credits=STARTING_CREDITS, bet=0))
        return Outcome(fresh, (), (lent(STARTING_CREDITS),))
    back = MoneyMoved(Meter.SERVICE_IN, player.credits, PLAYER, player.id, Book.FREE)
    outcome = Outcome(replace(state, credits=player.credits), (), (back,))
    return outcome.then(_taken_up(setup, outcome.state, player.saved))


def put_away(state: State) -> Outcome:
    """The table and the meter cleared, with the game kept for whoever was playing it."""
    outcome, saved = _cleared(state)
    state, credits = outcome.state, outcome.state.credits
    if player := state.signed_in:
        state = state.with_player(replace(player, credits=credits, saved=saved))
        out = MoneyMoved(Meter.CASH_OUT, credits, PLAYER, player.id, Book.FREE)
    else:
        out = MoneyMoved(Meter.CASH_OUT, credits, FREE_PLAY, book=Book.FREE)
        if state.peak:
            left = LeftGame(saved, credits, max(state.peak, credits), state.training)
            state = replace(state, left_game=left)
    state = replace(state, credits=0, player=0, peak=0, training=Training())
    return outcome.then(Outcome(coaching.for_a_new_player(state), (), (out,) if credits else ()))


def guest_returned(setup: Setup, state: State) -> Outcome:
    """The game that a guest left, taken up again."""
    left = state.left_game
    assert left
    outcome = put_away(state)
    state = replace(outcome.state, credits=left.credits, peak=left.peak, training=left.training)
    outcome = outcome.then(Outcome(replace(state, left_game=None), (), (lent(left.credits),)))
    return outcome.then(_taken_up(setup, outcome.state, left.saved))


def topped_up(setup: Setup, state: State) -> Outcome:
    """The signed-in player's bankroll back at its start, if it buys no more rounds."""
    player, more = state.signed_in, STARTING_CREDITS - state.credits
    if not player or more <= 0 or betting.can_play_any(setup, state):
        return Outcome(state)
    state = state.with_player(replace(player, top_ups=player.top_ups + 1))
    bet = state.play.wager.bet if state.play and not state.play_is_follow_up else state.bet
    state = replace(state, credits=STARTING_CREDITS, topped_up=more, bet=bet, follow_up_open=False)
    return Outcome(rounds.with_playable_game(setup, state), (), (lent(more),))


def renamed(state: State, player_id: int, written: str) -> Outcome:
    player, name = _player(state, player_id), checked_name(written)
    _check_not_guest(name)
    if named(state.players, name) not in (None, player):
        raise InputError(tr("There is a player called {name} already.", name=quoted(name)))
    text = tr("The player {old} is now called {new}", old=player.name, new=name)
    state = replace(state.with_player(replace(player, name=name)), menu=())
    return Outcome(state, (), (Noted(PLAYER, OPERATOR, text),))


def removed(state: State, player_id: int) -> Outcome:
    player = _player(state, player_id)
    outcome = put_away(state) if state.player == player_id else Outcome(state)
    others = tuple(each for each in outcome.state.players if each.id != player_id)
    note = Noted(PLAYER, OPERATOR, tr("The player {name} was removed", name=player.name))
    return outcome.then(Outcome(replace(outcome.state, players=others, menu=()), (), (note,)))


def lent(amount: int) -> MoneyMoved:
    return MoneyMoved(Meter.SERVICE_IN, amount, FREE_PLAY, book=Book.FREE)


def _player(state: State, player_id: int) -> Player:
    if not (player := state.player_of(player_id)):
        raise InputError(tr("That player has been removed already."))
    return player


def _check_not_guest(name: str) -> None:
    if is_guest(name):
        raise InputError(tr("Guest is kept for anyone without a name. Choose another."))


def _cleared(state: State) -> tuple[Outcome, SavedGame]:
    saved = SavedGame(state.game, state.bet, state.hands, state.side_bets)
    after = replace(state, play=None, win=0, follow_up_open=False, topped_up=0, warned=False)
    after = replace(after, hands=0, side_bets=(), asking=None)
    if not (play := state.open_play):
        return Outcome(after), saved
    saved = replace(saved, play=stored(play), play_is_follow_up=state.play_is_follow_up)
    game, number, stake = play.game.name, state.rounds_dealt, play.round.staked
    after = after.with_shoe(play.game, ())  # the round's cards were on top of it
    entries = MoneyMoved(Meter.WAGERED, -stake, game, number, Book.FREE), PutAway(game, number)
    outcome = Outcome(replace(after, credits=state.credits + stake), (), entries)
    return outcome, replace(
        saved,
        play_was_stacked=state.play_was_stacked,
        told=coaching.told(state),
        dealt_as=coaching.dealt_as(state),
    )


def _taken_up(setup: Setup, state: State, saved: SavedGame) -> Outcome:
    state = replace(state.showing(Mode.PLAY), game=saved.game, bet=saved.bet, hands=saved.hands)
    state = rounds.with_playable_game(setup, replace(state, side_bets=saved.side_bets))
    if not (play := saved.play and restored(saved.play)):
        return Outcome(state)
    state = replace(
        state, play_is_follow_up=saved.play_is_follow_up, play_was_stacked=saved.play_was_stacked
    )
    outcome = rounds.staked_again(setup, coaching.taking_up(state, saved.dealt_as), play)
    return replace(outcome, state=coaching.as_told(outcome.state)) if saved.told else outcome
