"""Dealing and playing a round, and the money that it moves."""

from dataclasses import replace
from random import Random

from kiosk.cabinet import betting
from kiosk.cabinet.messages import Began, Ended, Entry, Event, Meter, Moved, Notice, Outcome
from kiosk.cabinet.state import Setup, State
from kiosk.games.interface import Game, Move
from kiosk.games.play import Play, deal
from kiosk.games.table import Beat


def begin(setup: Setup, state: State, game: Game, chance: Random) -> Outcome:
    play, beats = deal(game, state.bet, game.arrange(state.stacked, chance))
    state = replace(
        state,
        win=0,
        rounds_dealt=state.rounds_dealt + 1,
        play_was_stacked=bool(state.stacked),
        stacked=(),
    )
    outcome = _booked(setup, state, play, beats, already_staked=0)
    return replace(outcome, entries=(Began(game.name), *outcome.entries))


def advance(setup: Setup, state: State, move: Move) -> Outcome:
    assert state.open_play
    play, beats = state.open_play.after(move)
    return _booked(setup, state, play, beats, already_staked=state.open_play.round.staked)


def with_playable_game(setup: Setup, state: State) -> State:
    """Between rounds, the game is one in the lobby and the bet is one that it allows."""
    if state.open_play:
        return state
    if state.game not in setup.games:
        state = replace(state, game=next(iter(setup.games)), bet=0)
    return replace(state, bet=betting.fitted(setup.games[state.game], state.bet, state.credits))


def _booked(
    setup: Setup, state: State, play: Play, beats: tuple[Beat, ...], already_staked: int
) -> Outcome:
    stake, won = play.round.staked - already_staked, play.round.won
    name, number = play.game.name, state.rounds_dealt
    entries: list[Entry] = []
    events: list[Event] = [*beats]
    if stake:
        entries.append(Moved(Meter.WAGERED, stake, name, number))
    if won:
        entries.append(Moved(Meter.WON, won, name, number))
        events.append(Notice.WON)
    if won is not None:
        entries.append(Ended(number, play, state.play_was_stacked))
    credits = state.credits - stake + (won or 0)
    state = replace(state, play=play, credits=credits, win=won or 0, key_page=0)
    return Outcome(with_playable_game(setup, state), tuple(events), tuple(entries))
