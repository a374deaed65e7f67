"""Dealing and playing a round, and the money that it moves."""

from dataclasses import replace
from random import Random

from kiosk.cabinet import betting
from kiosk.cabinet.messages import Began, Ended, Entry, Event, Meter, Moved, Notice, Outcome
from kiosk.cabinet.state import Book, Setup, Shoe, State
from kiosk.cards.card import Cards
from kiosk.games.interface import Encore, Game, Move
from kiosk.games.play import Play, deal
from kiosk.games.table import Beat, Cue


def begin(setup: Setup, state: State, chance: Random, encore: Encore | None = None) -> Outcome:
    game, bet = (encore.game, encore.bet) if encore else (setup.games[state.game], state.bet)
    order = game.arrange(state.stacked, chance, state.shoe_for(game))
    play, beats = deal(game, bet, order.cards)
    if order.new_shoe:
        beats = (
            beats[0],
            Beat(Cue.SHUFFLE, replace(beats[0].table, message="Shuffling")),
            *beats[1:],
        )
    state = replace(
        _with_shoe(state, game, order.shoe),
        win=0,
        rounds_dealt=state.rounds_dealt + 1,
        play_was_stacked=bool(state.stacked),
        play_is_encore=encore is not None,
        stacked=(),
        peak=max(state.peak, state.credits) if state.book is Book.FREE else 0,
    )
    return Outcome(state, (), (Began(game.name),)).then(_booked(setup, state, play, beats, 0))


def advance(setup: Setup, state: State, move: Move) -> Outcome:
    assert state.open_play
    play, beats = state.open_play.after(move)
    return _booked(setup, state, play, beats, already_staked=state.open_play.round.staked)


def encore_on_offer(state: State) -> Encore | None:
    encore = state.play.round.encore() if state.play and state.encore_open else None
    return encore if encore and encore.game.cost(encore.bet) <= state.credits else None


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
    left = state.credits + already_staked - play.round.staked
    for move in play.round.moves():
        if move.allowed and move.otherwise and move.cost > left:
            play, more = play.after(play.move(move.otherwise))
            return _booked(setup, state, play, beats + more, already_staked)
    stake, won = play.round.staked - already_staked, play.round.won
    name, number = play.game.name, state.rounds_dealt
    entries: list[Entry] = []
    events: list[Event] = [*beats]
    if stake:
        entries.append(Moved(Meter.WAGERED, stake, name, number, state.book))
    if won:
        entries.append(Moved(Meter.WON, won, name, number, state.book))
        events.append(Notice.WON)
    if won is not None:
        state = _with_shoe(state, play.game, state.shoe_for(play.game)[play.round.cards_used :])
        entries.append(Ended(number, play, state.play_was_stacked))
    credits = left + (won or 0)
    state = replace(state, play=play, credits=credits, win=won or 0, key_page=0, encore_open=True)
    return Outcome(with_playable_game(setup, state), tuple(events), tuple(entries))


def _with_shoe(state: State, game: Game, cards: Cards) -> State:
    others = tuple(shoe for shoe in state.shoes if shoe.game.name != game.name)
    return replace(state, shoes=(*others, Shoe(game, cards)) if cards else others)
