"""All that a front end is given. It holds no face-down or undealt card."""

from msgspec import Struct

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet import betting, coaching, rounds
from kiosk.cabinet.controls import Command, Controls, KeyBinding, controls
from kiosk.cabinet.inputs import Focus
from kiosk.cabinet.lobby import Tile, tiles_shown
from kiosk.cabinet.outcome import Event
from kiosk.cabinet.page_content import Page
from kiosk.cabinet.receipt import Receipt, receipt_of
from kiosk.cabinet.scores import InitialsEntry, Score
from kiosk.cabinet.state import (
    Book,
    Mode,
    Setup,
    Speed,
    State,
    chosen_game,
    shows_old_rules,
)
from kiosk.cabinet.step import focus
from kiosk.engine.game import FollowUp, Game, Move, SideBets
from kiosk.engine.table import Table
from kiosk.money import credits_phrase
from kiosk.text import tr

SCREEN = "screen"  # the part that a Fault names while views cannot be seen


class SoftKey(Struct, frozen=True):
    label: str = ""
    lit: bool = False
    holds: int | None = None
    best: bool = False  # marked by a hint
    sets_speed: bool = False


class View(Struct, frozen=True):
    mode: Mode
    game: Game  # the one that Deal plays
    game_on_table: Game  # another, during a follow-up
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
    signing: InitialsEntry | None
    scores: tuple[Score, ...]
    speed: Speed
    faults: tuple[str, ...]
    focus: Focus
    remark: str = ""  # the coach's hint, or what the last play cost
    hint_button: Button | None = None  # where it needs naming, having no soft key
    game_return: str = ""  # on the help screen, once it has been worked out
    accuracy: str = ""
    returns: tuple[tuple[str, str], ...] = ()  # by game, for the tiles whose return is known
    recent_games: tuple[str, ...] = ()  # which set the order of the tiles
    hands: int = 1  # of the next deal
    side_bets: SideBets | None = None  # None in a game that has none
    pool: int | None = None  # the jackpot, in a game that has one
    jackpots: tuple[tuple[Game, int], ...] = ()  # in attract mode and the lobby: every game's
    follow_up: FollowUp | None = None  # on offer
    page: Page | None = None  # in service mode


class Update(Struct, frozen=True):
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
    """What a state looks like. A halted cabinet obeys no button, so it lights none."""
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
        bet=state.play.wager.bet if state.play and foreign_bet else state.bet,
        stake=_stake(setup, state),
        win=state.win,
        in_round=state.open_play is not None,
        table=state.play.round.table() if state.play else None,
        lit=tuple(button for button in Button if button in live.actions),
        keys=(*keys, *[SoftKey()] * (len(HOLDS) - len(keys))),
        prompt=tr("Play has stopped") if halted else prompt,
        help_page=state.help_page,
        tiles=tiles_shown(setup, state) if in_lobby else (),
        recent_games=state.recent_games,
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
        game_return="" if state.help_page is None else state.coach.game_return,
        accuracy=coaching.accuracy(state.coach) if state.mode is Mode.GAME_OVER else "",
        hands=state.wager_on(setup.games.get(state.game, game)).hands,
        side_bets=state.side_bets if game.side_bet_sizes() else None,
        pool=_pool(state, game),
        jackpots=_jackpots(setup, state) if in_lobby or state.mode is Mode.ATTRACT else (),
        follow_up=rounds.follow_up_on_offer(state) if at_the_table and not halted else None,
    )


def _soft_key(key: KeyBinding, hinted: tuple[str, ...]) -> SoftKey:
    if isinstance(move := key.action, Move):
        return SoftKey(key.label, True, move.holds, move.name in hinted)
    return SoftKey(key.label, bool(key.action), sets_speed=key.action is Command.NEXT_SPEED)


def _hint_button(setup: Setup, live: Controls) -> Button | None:
    asking = [button for button, action in live.actions.items() if action is Command.HINT]
    if not asking or any(button in HOLDS for button in asking):
        return None
    return next((button for button in asking if button in setup.wired), Button.BET)


def _stake(setup: Setup, state: State) -> int:
    if state.open_play:
        return state.open_play.round.staked
    game = setup.games[state.game]
    return game.wager_cost(state.wager_on(game))


def _pool(state: State, game: Game) -> int | None:
    return state.jackpots.get(game.name, 0) if game.pool_rate() or state.pool_of(game) else None


def _jackpots(setup: Setup, state: State) -> tuple[tuple[Game, int], ...]:
    games = (game for game in setup.games.values() if game.pool_rate())
    return tuple((game, state.jackpots.get(game.name, 0)) for game in games)


def _prompt(setup: Setup, state: State) -> str:
    """What to do next."""
    if state.open_play:
        return state.open_play.round.table().message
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
    others = any(betting.can_play(other, state.credits) for other in setup.games.values())
    if state.book is Book.COIN and others:
        return tr("This game takes {credits}: insert coin or choose another", credits=credits)
    if state.book is Book.COIN:
        return tr("This game takes {credits}: insert coin", credits=credits)
    if others:
        return tr("This game takes {credits}: choose another", credits=credits)
    return tr("This game takes {credits}", credits=credits)
