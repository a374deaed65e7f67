"""What each action of a button does."""

from random import Random

from msgspec.structs import replace

from kiosk.cabinet import betting, coaching, free_play, moves, payout, rounds
from kiosk.cabinet.actions import Action, Choose, Command, SetBet, ShowHelp
from kiosk.cabinet.coach_types import AskBestPlays
from kiosk.cabinet.inputs import SetHands, SetSideBet
from kiosk.cabinet.lobby import tiles_shown
from kiosk.cabinet.menu import home, trainer
from kiosk.cabinet.outcome import CabinetEvent, Outcome, clicked
from kiosk.cabinet.scores import InitialsEntry
from kiosk.cabinet.state import Asking, Book, Mode, Setup, Speed, State, shows_old_rules
from kiosk.engine.game import FollowUp, Move


def act(setup: Setup, state: State, action: Action, rng: Random) -> Outcome:
    match action:
        case Move():
            return moves.move(setup, state, action)
        case Command.HINT:
            return coaching.ask_for_a_hint(state)
        case Command.BEST_PLAYS:
            asked = coaching.question(state)
            assert asked
            return trainer.reading(state, AskBestPlays(asked))
        case Command.DEAL:
            return moves.deal(setup, state, rng)
        case FollowUp() if state.by_person and state.asking is not Asking.DOUBLE_UP:
            return Outcome(replace(state, asking=Asking.DOUBLE_UP), (CabinetEvent.QUESTION,))
        case FollowUp():
            return moves.deal(setup, state, rng, action)
        case Command.DISMISS if state.asking is Asking.DOUBLE_UP:
            return clicked(replace(state, asking=None, follow_up_open=False))
        case Command.DISMISS:
            return clicked(replace(state, asking=None))
        case Command.MAX_BET:
            game = setup.games[state.game]
            state = _with_bet(setup, state, betting.affordable(game, state)[-1])
            if game.max_bet_deals:
                return moves.deal(setup, state, rng)
            return Outcome(state, (CabinetEvent.BET,))
        case SetBet(bet):
            return Outcome(_with_bet(setup, state, bet), (CabinetEvent.BET,))
        case SetHands() | SetSideBet():
            state = betting.changed(setup.games[state.game], state, action)
            return Outcome(under_todays_rules(setup, state), (CabinetEvent.BET,))
        case Command.CHOOSE_WAGER:
            return clicked(replace(state, choosing_wager=True, key_page=0))
        case Command.CASH_OUT:
            return _cash_out(setup, state)
        case InitialsEntry():
            return clicked(free_play.with_initials(state, action))
        case Command.NEXT_PLAYER:
            return clicked(free_play.next_player(state, Mode.PLAY))
        case Choose(place):
            tile = tiles_shown(setup, state)[place]
            if tile.game:
                return clicked(opened(setup, state, tile.game.name, state.by_person))
            return clicked(replace(state, lobby_path=(*state.lobby_path, place)))
        case Command.LEAVE_TILES if state.lobby_path:
            return clicked(replace(state, lobby_path=state.lobby_path[:-1]))
        case Command.LEAVE_TILES | Command.RESUME:
            return clicked(state.showing(Mode.PLAY))
        case Command.OPEN_LOBBY:
            return clicked(state.showing(Mode.LOBBY))
        case ShowHelp(page):
            shown = clicked(replace(under_todays_rules(setup, state), help_page=page))
            if state.help_page is not None:
                return shown
            return shown.then(coaching.ask_for_the_return(setup, shown.state))
        case Command.MORE_KEYS:
            return clicked(replace(state, key_page=state.key_page + 1))
        case Command.NEXT_SPEED:
            speeds = list(Speed)
            faster = speeds[(speeds.index(state.speed or setup.speed) + 1) % len(speeds)]
            return clicked(replace(state, speed=faster))
    return action(setup, state, rng)


def under_todays_rules(setup: Setup, state: State) -> State:
    """Clears away a finished round whose pays are no longer the ones on offer."""
    return replace(state, play=None, win=0) if shows_old_rules(setup, state) else state


def opened(setup: Setup, state: State, name: str, keeping_the_bet: bool = False) -> State:
    game = setup.games[name]
    bet = state.bet if keeping_the_bet and state.bet in game.bets else game.bets[0]
    state = replace(state.showing(Mode.PLAY), hands=0, side_bets=(), win=0, play=None, topped_up=0)
    return betting.fitted(game, replace(state, game=name, bet=bet))


def left_by_a_person(state: State) -> State:
    """The table cleared, so that a person's last win is not shown to the next one."""
    return replace(state, play=None, win=0) if state.by_person else state


def _with_bet(setup: Setup, state: State, bet: int) -> State:
    return replace(under_todays_rules(setup, state), bet=bet)


def _cash_out(setup: Setup, state: State) -> Outcome:
    if state.book is Book.FREE:
        return home.signed_out(setup, state) if state.player else free_play.game_over(state)
    outcome = payout.cash_out(setup, left_by_a_person(state))
    return replace(outcome, state=rounds.with_playable_game(setup, outcome.state))
