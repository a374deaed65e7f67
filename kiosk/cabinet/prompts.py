"""The line that says what to do next."""

from kiosk.cabinet import betting, coaching
from kiosk.cabinet.notices import top_prize_held
from kiosk.cabinet.state import Asking, Book, Mode, Setup, State, shows_old_rules
from kiosk.money import credits_phrase
from kiosk.text import tr


def for_a_question(state: State) -> str:
    """What to do about the question that is being asked. Empty if none is."""
    match state.asking:
        case Asking.STILL_THERE:
            return tr("Press any button to go on")
        case Asking.DOUBLE_UP:
            return tr("Yes or no?")
        case Asking.MISTAKE if (asked := coaching.question(state)) and not asked.about_holds:
            return tr("Choose again, or make the same play")
        case Asking.MISTAKE | Asking.THROW_AWAY:
            return tr("Change your holds, or press Draw again")
    return tr("Press Draw to take the prize") if top_prize_held(state) and not state.menu else ""


def _in_practice(state: State) -> str:
    """What to do between the rounds of a contest or a drill."""
    now = state.practice
    assert now
    if now.drills is None:
        return tr("The trainer is choosing your hands")
    if now.all_dealt:
        return tr("Press Deal for the result")
    return tr("Press Deal for {n} of {all}", n=now.turns // len(now.seats) + 1, all=now.deals)


def usual(setup: Setup, state: State) -> str:
    if state.open_play:
        return state.open_play.round.table().message
    if setup.locked and state.mode in (Mode.ATTRACT, Mode.PLAY) and state.help_page is None:
        if state.book is Book.COIN and state.credits and state.mode is Mode.PLAY:
            return tr("This machine is locked: you can cash out")
        return tr("This machine is locked")
    if state.practice:
        return _in_practice(state)
    if state.signing:
        return tr("Pick a letter, then press Deal")
    if state.mode is Mode.GAME_OVER:
        return tr("Press any button to play again")
    if state.mode is Mode.ATTRACT:
        if state.book is Book.FREE:
            return tr("Free play: press any button")
        return tr("Press any button") if state.credits else tr("Insert coin")
    if state.mode is Mode.LOBBY:
        return tr("Choose a game, or press Deal to go back")
    if state.help_page is not None:
        return tr("Press Deal to go back to the game")
    if shows_old_rules(setup, state):
        return tr("The game has changed: see Help before you deal")
    game = setup.games[state.game]
    wager = state.wager_on(game)
    if game.credits_needed(wager) <= state.credits:
        return tr("Press Deal to play {credits}", credits=credits_phrase(game.wager_cost(wager)))
    credits = credits_phrase(game.credits_needed(wager))
    if not state.credits:
        return tr("Insert coin")
    others = betting.can_play_any(setup, state)
    if state.book is Book.COIN and others:
        return tr("This game takes {credits}: insert coin or choose another", credits=credits)
    if state.book is Book.COIN:
        return tr("This game takes {credits}: insert coin", credits=credits)
    if others:
        return tr("This game takes {credits}: choose another", credits=credits)
    return tr("This game takes {credits}", credits=credits)
