"""`step`, the pure function from a state and one input to an outcome."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from kiosk.cabinet import (
    attendant,
    bankrolls,
    betting,
    coaching,
    coins_in,
    free_play,
    moves,
    payout,
    practice,
    presses,
    rare_hands,
    rounds,
)
from kiosk.cabinet.coach_types import (
    CoachAnswer,
    DrillPlanned,
    Graded,
    PagesMade,
    Rated,
    RoundGraded,
)
from kiosk.cabinet.controls import controls, physical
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
    RemovePlayer,
    RenamePlayer,
    ResolveHeld,
    ServiceCredit,
    SetHands,
    SetHopperLevel,
    SetSideBet,
    SignIn,
    Stack,
    Start,
    Typed,
)
from kiosk.cabinet.menu import home, trainer
from kiosk.cabinet.menu.page import top_page
from kiosk.cabinet.outcome import CabinetEvent, Outcome, clicked
from kiosk.cabinet.state import Asking, Book, Mode, Setup, State, waiting_for_pay
from kiosk.cabinet.weak_spots import Training
from kiosk.cards.misspellings import pick_game
from kiosk.errors import InputError


def boot(setup: Setup, saved: State, game: str | None = None, by_person: bool = False) -> State:
    """The state to start in. An open round or a contest wins over the game that was asked for."""
    if saved.book is not setup.book:
        saved = replace(saved.of(setup.book), shelved=replace(saved, shelved=None, menu=()))
    if saved.mode is Mode.GAME_OVER:
        saved = free_play.next_player(saved, Mode.PLAY)
    saved = payout.resume(saved).state
    state = replace(saved, stacked=(), warned=False, by_person=by_person).showing(Mode.PLAY)
    if state.open_play:
        return state
    state = rounds.with_playable_game(setup, presses.under_todays_rules(setup, state))
    if waiting_for_pay(setup, saved):
        return replace(state, mode=Mode.CASH_OUT, pay=saved.pay, payout=saved.payout)
    if state.practice:
        return state
    if game:
        return presses.opened(setup, state, game)
    # A pay that nobody has acknowledged stays on show, so a power cut cannot hide it.
    unseen = saved if saved.needs_attendant else state
    return replace(state, mode=Mode.ATTRACT, pay=unseen.pay, payout=unseen.payout)


def step(setup: Setup, state: State, given: Input, rng: Random) -> Outcome:
    """The outcome of one input. Raises InputError if a script or the attendant must be refused."""
    outcome = rare_hands.after_a_round(setup, _answer(setup, state, given, rng))
    return free_play.after_an_input(setup, outcome)


def focus(setup: Setup, state: State) -> Focus:
    """What the buttons act on. Holds, bets and coins leave it alone, so quick presses count."""
    page, table = top_page(state), practice.at_the_table(setup, state)
    pages = state.help_page, state.key_page, state.choosing_wager, state.lobby_path
    shown = (state.mode, state.paying, state.game, table.rounds_dealt, *pages, state.asking)
    if page:
        return (*shown, len(state.menu), page.focus)
    if state.signing:
        return (*shown, state.signing.entered)
    return (*shown, table.decision) if table.open_play else shown


def _answer(setup: Setup, state: State, given: Input, rng: Random) -> Outcome:
    match given:
        case Insert():
            if not _stays_on_show_for_a_coin(setup, state):
                state = state.showing(Mode.PLAY)
            return _in_the_coin_book(setup, state, lambda book: coins_in.credit(book, given))
        case BookmarkMoved(source, bookmark):
            return _in_the_coin_book(
                setup, state, lambda book: Outcome(coins_in.with_bookmark(book, source, bookmark))
            )
        case HopperRead() | HopperUnusable() | BatchPaid() | BatchDoubtful():
            return _in_the_coin_book(setup, state, lambda book: payout.answered(setup, book, given))
        case ServiceCredit() | ClearPay() | ResolveHeld() | Collect() | Refill() | SetHopperLevel():
            return _in_the_coin_book(setup, state, lambda book: attendant.carry_out(book, given))
        case RenamePlayer(player, name):
            return _in_book(Book.FREE, state, lambda book: bankrolls.renamed(book, player, name))
        case RemovePlayer(player):
            return _in_book(Book.FREE, state, lambda book: bankrolls.removed(book, player))
        case Press():
            return _pressed(setup, state, given, rng)
        case Typed():
            return _typed(setup, state, given)
        case SignIn(name):
            return free_play.sign_in_by_name(setup, state, name)
        case OpenGame(name):
            _refuse_in_a_round(state, "opening another game")
            if waiting_for_pay(setup, state):
                raise InputError("a cash out is being paid; wait for that before opening a game")
            if state.mode is Mode.GAME_OVER:
                state = free_play.next_player(state, Mode.PLAY)
            return clicked(presses.opened(setup, state, pick_game(name, setup.games)))
        case SetHands() | SetSideBet():
            _refuse_in_a_round(state, "changing the wager")
            return presses.act(setup, replace(state, asking=None), given, rng)
        case Stack(cards):
            game = setup.games.get(state.game) or next(iter(setup.games.values()))
            # Refuses now what the deal would refuse later. An open round has yet to empty its shoe.
            shoe = () if state.open_play else state.shoe_for(game)
            game.arrange_wager(betting.fitted(game, state).wager_on(game), cards, rng, shoe)
            return Outcome(replace(state, stacked=cards))
        case Idle():
            return _idle(setup, state)
        case Start():
            outcome = _in_the_coin_book(setup, state, payout.resume)
            for resume in (coaching.resume, practice.resume, rare_hands.resume):
                outcome = outcome.then(resume(setup, outcome.state))
            return outcome
    return _from_the_coach(setup, state, given)


def _stays_on_show_for_a_coin(setup: Setup, state: State) -> bool:
    if state.book is Book.FREE and state.menu:  # so that a name being spelt is not lost
        return True
    return state.mode in (Mode.LOBBY, Mode.GAME_OVER) or waiting_for_pay(setup, state)


def _pressed(setup: Setup, state: State, press: Press, rng: Random) -> Outcome:
    pressing = replace(state, by_person=press.seen is not None)
    if state.mode is Mode.ATTRACT:
        if state.book is Book.FREE and pressing.by_person:
            return home.woken(pressing)
        return clicked(pressing.showing(Mode.PLAY))
    action = controls(setup, state).actions.get(physical(setup, press.button))
    if action is None or press.seen not in (None, focus(setup, state)) or state.coach.checking:
        return Outcome(state)
    return presses.act(setup, pressing, action, rng)


def _typed(setup: Setup, state: State, key: Typed) -> Outcome:
    state = replace(state, asking=None) if state.asking is Asking.STILL_THERE else state
    if page := top_page(state):
        return page.typed(setup, state, key)
    if state.signing:
        return clicked(free_play.with_initials(state, state.signing.after(key)))
    return Outcome(state)


def _from_the_coach(setup: Setup, state: State, answer: CoachAnswer) -> Outcome:
    match answer:
        case Graded(asked) if asked.ahead:
            return moves.checked(setup, state, answer)
        case Graded():
            return coaching.graded(state, answer)
        case RoundGraded() | DrillPlanned():
            return Outcome(practice.answered(state, answer))
        case PagesMade():
            return Outcome(trainer.answered(state, answer))
        case Rated():
            return rare_hands.answered(state, answer)
    return Outcome(coaching.answered(setup, state, answer))


def _refuse_in_a_round(state: State, doing: str) -> None:
    if state.open_play:
        raise InputError(f"a round is open; finish it before {doing}")
    if state.practice:
        raise InputError(f"a contest or a drill is being played; end it before {doing}")


def _in_book(book: Book, state: State, change: Callable[[State], Outcome]) -> Outcome:
    """Makes a change to one book, whether it is in play or shelved."""
    outcome = change(state.of(book))
    if state.book is book:
        return outcome
    changed = outcome.state != state.of(book)
    return replace(outcome, state=replace(state, shelved=outcome.state) if changed else state)


def _in_the_coin_book(setup: Setup, state: State, change: Callable[[State], Outcome]) -> Outcome:
    """Makes a change to the coin book, where real money belongs even during free play."""
    outcome = _in_book(Book.COIN, state, change)
    if state.book is Book.FREE:
        return outcome
    return replace(outcome, state=rounds.with_playable_game(setup, outcome.state))


def _idle(setup: Setup, state: State) -> Outcome:
    if state.book is Book.FREE:
        if state.by_person and free_play.in_use(state) and state.asking is not Asking.STILL_THERE:
            return Outcome(replace(state, asking=Asking.STILL_THERE), (CabinetEvent.QUESTION,))
        outcome = free_play.abandoned(setup, state)
    elif state.open_play or state.needs_attendant or state.mode is Mode.ATTRACT:
        return Outcome(state)
    else:
        state = practice.paused(state)
        gone = replace(presses.left_by_a_person(state), training=Training())
        outcome = Outcome(state if state.credits else gone)
    state = presses.under_todays_rules(setup, outcome.state).showing(Mode.ATTRACT)
    return replace(outcome, state=replace(state, speed=None, follow_up_open=False))
