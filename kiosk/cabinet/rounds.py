"""Dealing and playing a round, and the money that it moves."""

import dataclasses
from random import Random

from msgspec.structs import replace

from kiosk.cabinet import betting, lobby
from kiosk.cabinet.outcome import (
    Began,
    CabinetEvent,
    Ended,
    Entry,
    Event,
    Meter,
    MoneyMoved,
    Outcome,
)
from kiosk.cabinet.state import POOL_PARTS, Book, Setup, State
from kiosk.engine import rule_checks
from kiosk.engine.catalogue import as_stored
from kiosk.engine.game import Carry, FollowUp, Game, Move, Wager
from kiosk.engine.recorded_round import RecordedRound, deal, dealt_with_moves
from kiosk.engine.rule_checks import reporting_rules_failure
from kiosk.engine.table import Beat, Cue
from kiosk.plugin_errors import is_plugin
from kiosk.text import tr


def begin(setup: Setup, state: State, rng: Random, follow_up: FollowUp | None = None) -> Outcome:
    """Deals a round. Like `advance`, it raises PluginFailed if a plug-in's rules go wrong."""
    game = follow_up.game if follow_up else setup.games[state.game]
    with reporting_rules_failure(game):
        return _dealt(setup, state, rng, game, follow_up)


def _dealt(
    setup: Setup, state: State, rng: Random, game: Game, follow_up: FollowUp | None
) -> Outcome:
    wager = game.usual_wager(follow_up.bet) if follow_up else state.wager_on(game)
    order = game.arrange_wager(wager, state.stacked, rng, state.shoe_for(game))
    play, beats = deal(game, wager, _carry(state, game, wager), order.cards)
    if order.new_shoe and beats:
        shuffling = dataclasses.replace(beats[0].table, message=tr("Shuffling"))
        beats = (beats[0], Beat(Cue.SHUFFLE, shuffling), *beats[1:])
    state = replace(
        state.with_shoe(game, order.shoe),
        play_was_stacked=bool(state.stacked),
        play_is_follow_up=follow_up is not None,
        stacked=(),
    )
    return _begun(setup, state, play, beats)


def staked_again(setup: Setup, state: State, before: RecordedRound) -> Outcome:
    """A round that was put away, staked again as the next one, for the pool as it now stands."""
    game, wager = before.game, before.wager
    with reporting_rules_failure(game):
        carry = _carry(state, game, wager)
        play, _ = dealt_with_moves(game, wager, carry, before.cards, before.moves)
        return _begun(setup, state.with_shoe(game, ()), play, ())


def _carry(state: State, game: Game, wager: Wager) -> Carry:
    return Carry((state.pool_of(game) + game.wager_cost(wager) * game.pool_rate()) // POOL_PARTS)


def _begun(setup: Setup, state: State, play: RecordedRound, beats: tuple[Beat, ...]) -> Outcome:
    state = replace(
        state,
        win=0,
        topped_up=0,
        rounds_dealt=state.rounds_dealt + 1,
        choosing_wager=False,
        recent_games=lobby.with_latest(state.recent_games, state.game),
        peak=max(state.peak, state.credits) if state.book is Book.FREE else 0,
    )
    return Outcome(state, (), (Began(play.game.name),)).then(
        _with_money_moved(setup, state, play, beats, 0)
    )


def advance(setup: Setup, state: State, move: Move) -> Outcome:
    before = state.open_play
    assert before
    with reporting_rules_failure(before.game):
        play, beats = before.after(move)
        return _with_money_moved(setup, state, play, beats, already_staked=before.round.staked)


def played_out(setup: Setup, state: State) -> Outcome:
    """Any open round, finished by its demo moves."""
    outcome = Outcome(state)
    while play := outcome.state.open_play:
        with reporting_rules_failure(play.game):
            move = play.move(play.round.demo_move())
        outcome = outcome.then(advance(setup, outcome.state, move))
    return outcome


def follow_up_on_offer(state: State) -> FollowUp | None:
    follow_up = state.play.round.follow_up() if state.play and state.follow_up_open else None
    return follow_up if follow_up and follow_up.game.cost(follow_up.bet) <= state.credits else None


def with_playable_game(setup: Setup, state: State) -> State:
    """The state with a game from the lobby and a wager that it takes, unless a round is open."""
    if state.open_play:
        return state
    if state.game not in setup.games:
        state = replace(state, game=next(iter(setup.games)), bet=0)
    return betting.fitted(setup.games[state.game], state)


def _with_money_moved(
    setup: Setup, state: State, play: RecordedRound, beats: tuple[Beat, ...], already_staked: int
) -> Outcome:
    rule_checks.check_money(play, state.credits + already_staked)
    if is_plugin(type(play.game)):  # the cabinet's own are held to these by the property tests
        rule_checks.check_turn(play, beats)
        if not play.open:
            rule_checks.check_record(play, as_stored(play.game))
    left = state.credits + already_staked - play.round.staked
    for move in play.round.moves():
        if move.allowed and move.otherwise and move.cost > left:
            play, more = play.after(play.move(move.otherwise))
            return _with_money_moved(setup, state, play, beats + more, already_staked)
    stake, won = play.round.staked - already_staked, play.round.won
    name, number = play.game.name, state.rounds_dealt
    entries: list[Entry] = []
    events: list[Event] = [*beats]
    if stake:
        entries.append(MoneyMoved(Meter.WAGERED, stake, name, number, state.book))
    if won:
        entries.append(MoneyMoved(Meter.WON, won, name, number, state.book))
        events.append(CabinetEvent.WON)
    if won is not None:
        state = state.with_shoe(play.game, state.shoe_for(play.game)[play.round.cards_used :])
        state = _with_pool_settled(state, play)
        entries.append(Ended(number, play, state.play_was_stacked))
    credits = left + (won or 0)
    state = replace(
        state, play=play, credits=credits, win=won or 0, key_page=0, follow_up_open=True
    )
    return Outcome(with_playable_game(setup, state), tuple(events), tuple(entries))


def _with_pool_settled(state: State, play: RecordedRound) -> State:
    """The state with a settled round's share added to its pool, and any jackpot taken out.

    A pool changes only here, so a void round leaves it as it was.
    """
    game, pool_won = play.game, play.round.pool_won
    if not (change := play.round.staked * game.pool_rate() - pool_won * POOL_PARTS):
        return state
    pools = dict(state.pools) | {game.name: state.pool_of(game) + change}
    return replace(state, pools=tuple(pools.items()))
