"""`step`, the pure function from a state and one input to an outcome."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from kiosk.cabinet import attendant, betting, coaching, coins_in, free_play, payout, rounds
from kiosk.cabinet.coach_types import Advised, Graded, ReturnKnown
from kiosk.cabinet.controls import Action, Choose, Command, SetBet, ShowHelp, controls, physical
from kiosk.cabinet.inputs import (
    BatchDoubtful,
    BatchPaid,
    BookmarkMoved,
    ClearPay,
    Collect,
    Focus,
    HopperRead,
    HopperUnusable,
    Idle,
    Input,
    Insert,
    OpenGame,
    Press,
    Refill,
    ResolveHeld,
    ServiceCredit,
    SetHands,
    SetSideBet,
    Stack,
    Start,
)
from kiosk.cabinet.lobby import tiles_shown
from kiosk.cabinet.outcome import CabinetEvent, Outcome
from kiosk.cabinet.scores import InitialsEntry
from kiosk.cabinet.state import Book, Mode, Setup, Speed, State, locked, shows_old_rules
from kiosk.cards.misspellings import pick_game
from kiosk.engine.game import FollowUp, Move
from kiosk.errors import InputError


def boot(setup: Setup, saved: State, game: str | None = None) -> State:
    """The state to start in. An open round wins over the game that was asked for."""
    if saved.book is not setup.book:
        saved = replace(saved.of(setup.book), shelved=replace(saved, shelved=None))
    if saved.mode is Mode.GAME_OVER:
        saved = free_play.next_player(saved, Mode.PLAY)
    saved = payout.resume(saved).state
    state = replace(saved, stacked=()).showing(Mode.PLAY)
    if state.open_play:
        return state
    state = rounds.with_playable_game(setup, _under_todays_rules(setup, state))
    if locked(setup, saved):
        return replace(state, mode=Mode.CASH_OUT, pay=saved.pay, payout=saved.payout)
    if game:
        return _opened(setup, state, game)
    # A pay that nobody has acknowledged stays on show, so a power cut cannot hide it.
    unseen = saved if saved.needs_attendant else state
    return replace(state, mode=Mode.ATTRACT, pay=unseen.pay, payout=unseen.payout)


def step(setup: Setup, state: State, given: Input, rng: Random) -> Outcome:
    """The outcome of one input. Raises InputError if a script or the attendant must be refused."""
    return free_play.after_an_input(setup, _answer(setup, state, given, rng))


def focus(state: State) -> Focus:
    """What the buttons act on. Holds, bets and coins leave it alone, so quick presses count."""
    pages = state.help_page, state.key_page, state.choosing_wager, state.lobby_path
    shown = (state.mode, state.paying, state.game, state.rounds_dealt, *pages)
    if state.signing:
        return (*shown, state.signing.entered)
    return (*shown, state.decision) if state.open_play else shown


def _answer(setup: Setup, state: State, given: Input, rng: Random) -> Outcome:
    match given:
        case Insert():
            if state.mode not in (Mode.LOBBY, Mode.GAME_OVER) and not locked(setup, state):
                state = state.showing(Mode.PLAY)
            return _in_the_coin_book(setup, state, lambda book: coins_in.credit(book, given))
        case BookmarkMoved(source, bookmark):
            return _in_the_coin_book(
                setup, state, lambda book: Outcome(coins_in.marked(book, source, bookmark))
            )
        case HopperRead() | HopperUnusable() | BatchPaid() | BatchDoubtful():
            return _in_the_coin_book(setup, state, lambda book: payout.answered(setup, book, given))
        case Advised() | Graded() | ReturnKnown():
            return Outcome(coaching.answered(setup, state, given))
        case ServiceCredit() | ClearPay() | ResolveHeld() | Collect() | Refill():
            return _in_the_coin_book(setup, state, lambda book: attendant.carry_out(book, given))
        case Press(button, seen):
            if state.mode is Mode.ATTRACT:
                return _clicked(state.showing(Mode.PLAY))
            action = controls(setup, state).actions.get(physical(setup, button))
            if action is None or seen not in (None, focus(state)):
                return Outcome(state)
            return _act(setup, state, action, rng)
        case OpenGame(name):
            if state.open_play:
                raise InputError("a round is open; finish it before opening another game")
            if locked(setup, state):
                raise InputError("a cash out is being paid; wait for that before opening a game")
            if state.mode is Mode.GAME_OVER:
                state = free_play.next_player(state, Mode.PLAY)
            return _clicked(_opened(setup, state, pick_game(name, setup.games)))
        case SetHands() | SetSideBet():
            if state.open_play:
                raise InputError("a round is open; finish it before changing the wager")
            return _act(setup, state, given, rng)
        case Stack(cards):
            game = setup.games.get(state.game) or next(iter(setup.games.values()))
            # Refuses now what the deal would refuse later. An open round has yet to empty its shoe.
            shoe = () if state.open_play else state.shoe_for(game)
            game.arrange_wager(betting.fitted(game, state).wager_on(game), cards, rng, shoe)
            return Outcome(replace(state, stacked=cards))
        case Idle():
            return _idle(setup, state)
        case Start():
            resumed = _in_the_coin_book(setup, state, payout.resume)
            return resumed.then(coaching.resume(setup, resumed.state))


def _in_the_coin_book(setup: Setup, state: State, change: Callable[[State], Outcome]) -> Outcome:
    """Makes a change to the coin book, where real money belongs even during free play."""
    outcome = change(state.of(Book.COIN))
    if state.book is Book.FREE:
        changed = outcome.state != state.of(Book.COIN)
        return replace(outcome, state=replace(state, shelved=outcome.state) if changed else state)
    return replace(outcome, state=rounds.with_playable_game(setup, outcome.state))


def _idle(setup: Setup, state: State) -> Outcome:
    outcome = Outcome(state)
    if state.book is Book.FREE:
        outcome = free_play.abandoned(setup, state)
    elif state.open_play or state.needs_attendant or state.mode is Mode.ATTRACT:
        return outcome
    state = _under_todays_rules(setup, outcome.state).showing(Mode.ATTRACT)
    return replace(outcome, state=replace(state, speed=None, follow_up_open=False))


def _act(setup: Setup, state: State, action: Action, rng: Random) -> Outcome:
    match action:
        case Move():
            outcome = rounds.advance(setup, state, action)
            return coaching.after_a_move(setup, state, action, outcome)
        case Command.HINT:
            return coaching.ask_for_a_hint(state)
        case Command.DEAL:
            return rounds.begin(setup, state, rng)
        case FollowUp():
            return rounds.begin(setup, state, rng, action)
        case Command.MAX_BET:
            game = setup.games[state.game]
            state = _with_bet(setup, state, betting.affordable(game, state)[-1])
            if game.max_bet_deals:
                return rounds.begin(setup, state, rng)
            return Outcome(state, (CabinetEvent.BET,))
        case SetBet(bet):
            return Outcome(_with_bet(setup, state, bet), (CabinetEvent.BET,))
        case SetHands() | SetSideBet():
            state = betting.changed(setup.games[state.game], state, action)
            return Outcome(_under_todays_rules(setup, state), (CabinetEvent.BET,))
        case Command.CHOOSE_WAGER:
            return _clicked(replace(state, choosing_wager=True, key_page=0))
        case Command.CASH_OUT if state.book is Book.FREE:
            return free_play.game_over(state)
        case InitialsEntry():
            return _clicked(free_play.signed(state, action))
        case Command.NEXT_PLAYER:
            return _clicked(free_play.next_player(state, Mode.PLAY))
        case Command.CASH_OUT:
            return _in_the_coin_book(setup, state, lambda book: payout.cash_out(setup, book))
        case Choose(place):
            tile = tiles_shown(setup, state)[place]
            if tile.game:
                return _clicked(_opened(setup, state, tile.game.name))
            return _clicked(replace(state, lobby_path=(*state.lobby_path, place)))
        case Command.LEAVE_TILES if state.lobby_path:
            return _clicked(replace(state, lobby_path=state.lobby_path[:-1]))
        case Command.LEAVE_TILES | Command.RESUME:
            return _clicked(state.showing(Mode.PLAY))
        case Command.OPEN_LOBBY:
            return _clicked(state.showing(Mode.LOBBY))
        case ShowHelp(page):
            opened = _clicked(replace(_under_todays_rules(setup, state), help_page=page))
            if state.help_page is not None:
                return opened
            return opened.then(coaching.ask_for_the_return(setup, opened.state))
        case Command.MORE_KEYS:
            return _clicked(replace(state, key_page=state.key_page + 1))
        case Command.NEXT_SPEED:
            speeds = list(Speed)
            faster = speeds[(speeds.index(state.speed or setup.speed) + 1) % len(speeds)]
            return _clicked(replace(state, speed=faster))


def _under_todays_rules(setup: Setup, state: State) -> State:
    """Clears away a finished round whose pays are no longer the ones on offer."""
    return replace(state, play=None, win=0) if shows_old_rules(setup, state) else state


def _with_bet(setup: Setup, state: State, bet: int) -> State:
    return replace(_under_todays_rules(setup, state), bet=bet)


def _opened(setup: Setup, state: State, game: str) -> State:
    state = replace(state.showing(Mode.PLAY), hands=0, side_bets=())
    return replace(state, game=game, bet=setup.games[game].bets[0], win=0, play=None)


def _clicked(state: State) -> Outcome:
    return Outcome(state, (CabinetEvent.BUTTON,))
