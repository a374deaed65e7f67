"""Which button does what now. Lamps, soft keys and presses all read this, so they agree."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet import betting
from kiosk.cabinet.lobby import tiles_at
from kiosk.cabinet.state import Mode, Setup, State
from kiosk.games.interface import Move
from kiosk.games.play import Play

HELP_PAGES = ("How to play", "Pays")


class Command(Enum):
    DEAL = auto()
    MAX_BET = auto()
    CASH_OUT = auto()
    OPEN_LOBBY = auto()
    LEAVE_TILES = auto()
    NEXT_SPEED = auto()
    MORE_KEYS = auto()
    RESUME = auto()


@dataclass(frozen=True)
class SetBet:
    bet: int


@dataclass(frozen=True)
class ShowHelp:
    page: int


@dataclass(frozen=True)
class Choose:
    place: int


Action = Command | SetBet | ShowHelp | Choose | Move


@dataclass(frozen=True)
class Key:
    label: str
    action: Action | None  # None is shown, unlit


@dataclass(frozen=True)
class Controls:
    keys: tuple[Key, ...]
    actions: Mapping[Button, Action]


Offer = tuple[list[Key], dict[Button, Action | None]]


def controls(setup: Setup, state: State) -> Controls:
    keys, buttons = _offer(setup, state)
    if len(keys) > len(HOLDS):
        keys = _page(keys, state.key_page)
    actions = buttons | {hold: key.action for hold, key in zip(HOLDS, keys, strict=False)}
    live = {physical(setup, button): action for button, action in actions.items() if action}
    return Controls(tuple(keys), live)


def physical(setup: Setup, button: Button) -> Button:
    """Without a pin of its own, Draw is another name for Deal."""
    return Button.DEAL if button is Button.DRAW and button not in setup.wired else button


def _offer(setup: Setup, state: State) -> Offer:
    match state.mode:
        case Mode.ATTRACT:
            return [], {}
        case Mode.CASH_OUT:
            others = [b for b in Button if b not in (*HOLDS, Button.SERVICE)]
            return [Key("Continue", Command.RESUME)] * len(HOLDS), dict.fromkeys(
                others, Command.RESUME
            )
        case Mode.LOBBY:
            tiles = tiles_at(setup.games.values(), state.lobby_path)
            return [Key(tile.label, Choose(place)) for place, tile in enumerate(tiles)], {
                Button.DEAL: Command.LEAVE_TILES,
                Button.CASH_OUT: _cash_out(state),
            }
    if state.open_play:
        return _in_round(state.open_play)
    if state.help_page is not None:
        return _in_help(state.help_page)
    return _between_rounds(setup, state)


def _in_round(play: Play) -> Offer:
    moves = play.round.moves()
    keys = [Key(move.label, move) for move in moves if move.label]
    return keys, {move.button: move for move in moves if move.button}


def _in_help(shown: int) -> Offer:
    pages = [Key(name, None if n == shown else ShowHelp(n)) for n, name in enumerate(HELP_PAGES)]
    return [Key("Back", Command.RESUME), *pages], {Button.DEAL: Command.RESUME}


def _between_rounds(setup: Setup, state: State) -> Offer:
    game = setup.games[state.game]
    bets = betting.affordable(game, state.credits)

    def set_bet(bet: int) -> SetBet | None:
        return SetBet(bet) if bet != state.bet else None

    can_max = bets and (game.max_bet_deals or bets[-1] != state.bet)
    buttons: dict[Button, Action | None] = {
        Button.DEAL: Command.DEAL if bets else None,
        Button.BET: set_bet(betting.stepped_up(game, state.bet, state.credits)),
        Button.MAX_BET: Command.MAX_BET if can_max else None,
        Button.CASH_OUT: _cash_out(state),
    }
    stand_ins = {Button.CASH_OUT: "Cash out", Button.MAX_BET: "Max bet", Button.BET: "Bet up"}
    unwired = [Key(label, buttons[b]) for b, label in stand_ins.items() if b not in setup.wired]
    keys = [
        Key("Games", Command.OPEN_LOBBY if len(setup.games) > 1 else None),
        Key("Help", ShowHelp(0)),
        *unwired,
        Key("Bet down", set_bet(betting.stepped_down(game, state.bet))),
        Key("Speed", Command.NEXT_SPEED),
    ]
    return keys, buttons


def _cash_out(state: State) -> Command | None:
    return Command.CASH_OUT if state.credits else None


def _page(keys: list[Key], turns: int) -> list[Key]:
    room = len(HOLDS) - 1
    starts = range(0, len(keys), room)
    shown = keys[starts[turns % len(starts)] :][:room]
    return [*shown, *[Key("", None)] * (room - len(shown)), Key("More", Command.MORE_KEYS)]
