"""All that a front end is given. It holds no face-down or undealt card."""

from msgspec import Struct

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet import button_names, coaching, notices, practice, prompts, rounds
from kiosk.cabinet.actions import Command, KeyBinding
from kiosk.cabinet.controls import Controls, controls
from kiosk.cabinet.inputs import Focus
from kiosk.cabinet.lobby import Tile, tiles_shown
from kiosk.cabinet.menu import boards, trainer
from kiosk.cabinet.menu.page import top_page
from kiosk.cabinet.outcome import Event
from kiosk.cabinet.page_content import LetterGrid, Page
from kiosk.cabinet.player_page import InfoPanel, Notice, PlayerPage
from kiosk.cabinet.receipt import Receipt, receipt_of
from kiosk.cabinet.records import NO_RECORDS, Records
from kiosk.cabinet.scores import InitialsEntry, Score
from kiosk.cabinet.state import (
    Asking,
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
from kiosk.text import tr

SCREEN = "screen"  # the part that a Fault names while views cannot be seen
COUNTDOWN_SECONDS = 15  # in which to answer "Still playing?"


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
    button_names: tuple[tuple[Button, str], ...] = ()  # what each lit one does, but for the Holds
    offers_best_plays: bool = False  # on `hint_button`, now that the hint has been given
    hint_by_holding: bool = False  # the panel has no button to spare for it
    asking: Asking | None = None
    notice: Notice | None = None
    lesson: str = ""  # why the last play was a mistake
    player: str = ""  # who is signed in
    trainer_on: bool = False
    chips_of: str = ""  # in a contest or a drill: whose chips `credits` are
    topped_up: int = 0  # a part of `credits`, which came after the round
    menu: PlayerPage | None = None
    mistakes: InfoPanel | None = None  # at the end of a game
    boards: tuple[PlayerPage, ...] = ()  # in attract mode
    locked: bool = False
    blanked: bool = False  # the screen has gone dark; only its listeners are told

    @property
    def letters(self) -> LetterGrid | None:
        """The name that is being spelt, if any is."""
        if self.page:
            return self.page.figure if isinstance(self.page.figure, LetterGrid) else None
        return self.menu.letters if self.menu else self.signing.grid if self.signing else None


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
    records: Records = NO_RECORDS,
) -> View:
    """What a state looks like. A halted cabinet obeys no button, so it lights none."""
    live = Controls((), {}) if halted else controls(setup, state)
    page, looked_at = top_page(state), focus(setup, state)
    menu = page.content(setup, state, records) if page else None
    names, notice = button_names.names_of(setup, state, live), notices.notice_of(setup, state)
    state = practice.at_the_table(setup, state)
    keys = [_soft_key(key, coaching.hinted_moves(state) or ()) for key in live.keys]
    in_lobby = state.mode is Mode.LOBBY
    game, free = chosen_game(setup, state), state.book is Book.FREE
    # The next game's bet may be one that the old rules on the table have no pay for.
    foreign_bet = shows_old_rules(setup, state) and state.bet not in game.bets
    receipt = receipt_of(state, coins_falling)
    prompt = receipt.prompt if receipt else menu.prompt if menu else prompts.usual(setup, state)
    prompt = prompts.for_a_question(state) or prompt
    at_the_table = state.mode is Mode.PLAY and state.help_page is None and not menu
    hint_button, now = button_names.hint_button(setup, live), state.practice
    may_deal = not halted and not setup.locked
    in_attract = free and state.mode is Mode.ATTRACT
    # A wager is chosen at its own game's table, which shows the hands, not at a follow-up's.
    play = None if state.choosing_wager and state.play_is_follow_up else state.play
    return View(
        mode=Mode.MENU if menu else state.mode,
        game=game,
        game_on_table=play.game if play else game,
        credits=state.credits,
        bet=state.play.wager.bet if state.play and foreign_bet else state.bet,
        stake=_stake(setup, state),
        win=state.win,
        in_round=state.open_play is not None,
        table=play.round.table() if play else None,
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
        focus=looked_at,
        remark=_remark(state) if at_the_table else "",
        hint_button=hint_button,
        game_return="" if state.help_page is None or menu else state.coach.game_return,
        accuracy=coaching.accuracy(state.coach) if state.mode is Mode.GAME_OVER else "",
        hands=state.wager_on(setup.games.get(state.game, game)).hands,
        side_bets=state.side_bets if game.side_bet_sizes() else None,
        pool=_pool(state, game),
        jackpots=_jackpots(setup, state) if in_lobby or state.mode is Mode.ATTRACT else (),
        follow_up=rounds.follow_up_on_offer(state) if at_the_table and may_deal else None,
        button_names=tuple(names.items()),
        offers_best_plays=Command.BEST_PLAYS in live.actions.values(),
        hint_by_holding=hint_button is not None and hint_button not in setup.wired,
        asking=state.asking,
        notice=notice,
        lesson=notices.lesson(state) if at_the_table else "",
        player=player.name if (player := state.signed_in) else "",
        trainer_on=coaching.trainer_is_on(setup, state) and state.mode is not Mode.ATTRACT,
        chips_of=practice.names(state, now)[now.last_seat] if now else "",
        topped_up=state.topped_up,
        menu=menu,
        mistakes=_mistakes(setup, state) if state.mode in (Mode.GAME_OVER, Mode.CASH_OUT) else None,
        boards=boards.for_attract_mode(setup, state, records) if in_attract else (),
        locked=setup.locked,
    )


def _remark(state: State) -> str:
    if state.practice:
        return notices.practice_remark(state) if state.open_play else ""
    return coaching.remark(state)


def _mistakes(setup: Setup, state: State) -> InfoPanel | None:
    game = trainer.costliest_game(state.training)
    return trainer.costliest(setup, state.training, game) if game else None


def _soft_key(key: KeyBinding, hinted: tuple[str, ...]) -> SoftKey:
    if isinstance(move := key.action, Move):
        return SoftKey(key.label, True, move.holds, move.name in hinted)
    return SoftKey(key.label, bool(key.action), sets_speed=key.action is Command.NEXT_SPEED)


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
