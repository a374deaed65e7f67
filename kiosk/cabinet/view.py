"""All that a front end is given. It holds no face-down or undealt card."""

from dataclasses import dataclass

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet import betting, coaching
from kiosk.cabinet.controls import Command, Controls, Key, controls
from kiosk.cabinet.lobby import Tile, tiles_at
from kiosk.cabinet.machine import focus
from kiosk.cabinet.messages import Event, Focus
from kiosk.cabinet.page import Page
from kiosk.cabinet.receipt import Receipt, receipt_of
from kiosk.cabinet.scores import Score, Signing
from kiosk.cabinet.state import (
    Book,
    Mode,
    Setup,
    Speed,
    State,
    chosen_game,
    shows_old_rules,
)
from kiosk.games.interface import Game, Move
from kiosk.games.table import Table
from kiosk.money import credits_phrase

SCREEN = "screen"  # the part that a Fault names while views cannot be seen


@dataclass(frozen=True)
class SoftKey:
    label: str = ""
    lit: bool = False
    holds: int | None = None
    best: bool = False  # marked by a hint


@dataclass(frozen=True)
class View:
    mode: Mode
    game: Game  # the one that Deal plays
    game_on_table: Game  # another, during an encore
    credits: int
    bet: int
    stake: int  # all that the open round has taken, or that the next deal will
    win: int
    in_round: bool
    table: Table | None
    lit: tuple[Button, ...]
    keys: tuple[SoftKey, ...]  # one above each Hold button
    prompt: str
    help_page: int | None
    tiles: tuple[Tile, ...]
    receipt: Receipt | None
    free_play: bool
    coins_waiting: int  # credits that were paid for, kept for when free play ends
    peak: int
    signing: Signing | None
    scores: tuple[Score, ...]
    speed: Speed
    faults: tuple[str, ...]
    focus: Focus
    remark: str = ""  # the coach's hint, or what the last play cost
    hint_button: Button | None = None  # where it needs naming, having no soft key
    game_return: str = ""  # on the help screen, once it has been worked out
    accuracy: str = ""
    page: Page | None = None  # in service mode


@dataclass(frozen=True)
class Update:
    """A committed view, and what happened on the way to it."""

    view: View
    events: tuple[Event, ...] = ()


def view_of(
    setup: Setup,
    state: State,
    faults: tuple[str, ...] = (),
    halted: bool = False,
    coins_falling: int = 0,
) -> View:
    """A halted cabinet obeys no button, so it lights none."""
    live = Controls((), {}) if halted else controls(setup, state)
    keys = [_soft_key(key, coaching.hinted_moves(state) or ()) for key in live.keys]
    in_lobby = state.mode is Mode.LOBBY
    game, free = chosen_game(setup, state), state.book is Book.FREE
    # The next game's bet may be one that the old rules on the table have no pay for.
    foreign_bet = shows_old_rules(setup, state) and state.bet not in game.bets
    receipt = receipt_of(state, coins_falling)
    prompt = receipt.prompt if receipt else _prompt(setup, state)
    at_the_table = state.mode is Mode.PLAY and state.help_page is None
    return View(
        mode=state.mode,
        game=game,
        game_on_table=state.play.game if state.play else game,
        credits=state.credits,
        bet=state.play.bet if state.play and foreign_bet else state.bet,
        stake=_stake(setup, state),
        win=state.win,
        in_round=state.open_play is not None,
        table=state.play.round.table() if state.play else None,
        lit=tuple(button for button in Button if button in live.actions),
        keys=(*keys, *[SoftKey()] * (len(HOLDS) - len(keys))),
        prompt="Play has stopped" if halted else prompt,
        help_page=state.help_page,
        tiles=tiles_at(setup.games.values(), state.lobby_path) if in_lobby else (),
        receipt=receipt,
        free_play=free,
        coins_waiting=state.of(Book.COIN).credits if free else 0,
        peak=state.peak,
        signing=state.signing,
        scores=state.scores,
        speed=state.speed or setup.speed,
        faults=faults,
        focus=focus(state),
        remark=coaching.remark(state) if at_the_table else "",
        hint_button=_hint_button(setup, live),
        game_return="" if state.help_page is None else state.lessons.game_return,
        accuracy=coaching.accuracy(state.lessons) if state.mode is Mode.GAME_OVER else "",
    )


def _soft_key(key: Key, hinted: tuple[str, ...]) -> SoftKey:
    if isinstance(move := key.action, Move):
        return SoftKey(key.label, True, move.holds, move.name in hinted)
    return SoftKey(key.label, bool(key.action))


def _hint_button(setup: Setup, live: Controls) -> Button | None:
    asking = [button for button, action in live.actions.items() if action is Command.HINT]
    if not asking or any(button in HOLDS for button in asking):
        return None
    return next((button for button in asking if button in setup.wired), Button.BET)


def _stake(setup: Setup, state: State) -> int:
    if state.open_play:
        return state.open_play.round.staked
    return setup.games[state.game].cost(state.bet)


def _prompt(setup: Setup, state: State) -> str:
    """What to do next."""
    if state.open_play:
        return state.open_play.round.table().message
    if state.signing:
        return "Pick a letter, then press Deal"
    if state.mode is Mode.GAME_OVER:
        return "Press any button to play again"
    if state.mode is Mode.ATTRACT:
        if state.book is Book.FREE:
            return "Free play: press any button"
        return "Press any button" if state.credits else "Insert coin"
    if state.mode is Mode.LOBBY:
        return "Choose a game, or press Deal to go back"
    if state.help_page is not None:
        return "Press Deal to go back to the game"
    if shows_old_rules(setup, state):
        return "The game has changed: see Help before you deal"
    game = setup.games[state.game]
    cost = game.cost(state.bet)
    if cost <= state.credits:
        return f"Press Deal to play {credits_phrase(cost)}"
    if not state.credits:
        return "Insert coin"
    remedies = ["insert coin"] if state.book is Book.COIN else []
    if any(betting.affordable(other, state.credits) for other in setup.games.values()):
        remedies.append("choose another")
    advice = f": {' or '.join(remedies)}" if remedies else ""
    return f"This game takes {credits_phrase(cost)}{advice}"
