"""All that a front end is given. It holds no face-down or undealt card."""

from dataclasses import dataclass

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.controls import Controls, controls
from kiosk.cabinet.lobby import Tile, tiles_at
from kiosk.cabinet.machine import focus
from kiosk.cabinet.messages import Event, Focus
from kiosk.cabinet.state import (
    AttendantPay,
    Mode,
    Setup,
    Speed,
    State,
    game_in_view,
    shows_old_rules,
)
from kiosk.games.interface import Game, Move
from kiosk.games.table import Table
from kiosk.money import credits_phrase


@dataclass(frozen=True)
class SoftKey:
    label: str = ""
    lit: bool = False
    holds: int | None = None


@dataclass(frozen=True)
class View:
    mode: Mode
    game: Game
    credits: int
    bet: int
    win: int
    in_round: bool
    table: Table | None
    round_number: int
    lit: tuple[Button, ...]
    keys: tuple[SoftKey, ...]  # one above each Hold button
    prompt: str
    help_page: int | None
    tiles: tuple[Tile, ...]
    pay: AttendantPay | None
    speed: Speed
    faults: tuple[str, ...]
    focus: Focus


@dataclass(frozen=True)
class Update:
    """A committed view, and what happened on the way to it."""

    view: View
    events: tuple[Event, ...] = ()


def view_of(setup: Setup, state: State, faults: tuple[str, ...] = (), halted: bool = False) -> View:
    """A halted cabinet obeys no button, so it lights none."""
    live = Controls((), {}) if halted else controls(setup, state)
    keys = [
        SoftKey(k.label, bool(k.action), k.action.holds if isinstance(k.action, Move) else None)
        for k in live.keys
    ]
    in_lobby = state.mode is Mode.LOBBY
    return View(
        mode=state.mode,
        game=game_in_view(setup, state),
        credits=state.credits,
        bet=state.bet,
        win=state.win,
        in_round=state.open_play is not None,
        table=state.play.round.table() if state.play else None,
        round_number=state.rounds_dealt,
        lit=tuple(button for button in Button if button in live.actions),
        keys=(*keys, *[SoftKey()] * (len(HOLDS) - len(keys))),
        prompt="Play has stopped" if halted else _prompt(setup, state),
        help_page=state.help_page,
        tiles=tiles_at(setup.games.values(), state.lobby_path) if in_lobby else (),
        pay=state.pay,
        speed=state.speed or setup.speed,
        faults=faults,
        focus=focus(state),
    )


def _prompt(setup: Setup, state: State) -> str:
    """What to do next."""
    if state.open_play:
        return state.open_play.round.table().message
    if state.mode is Mode.ATTRACT:
        return "Press any button" if state.credits else "Insert coin"
    if state.mode is Mode.CASH_OUT:
        return "Please call the attendant"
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
    return (
        f"Insert coin: this game takes {credits_phrase(cost)}" if state.credits else "Insert coin"
    )
