"""Which button does what now. Lamps, soft keys and presses all read this, so they agree."""

from collections.abc import Mapping
from random import Random

from msgspec import Struct

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet import betting, coaching, free_play, practice, rounds
from kiosk.cabinet.actions import NO_KEY, Action, Choose, Command, KeyBinding, SetBet, ShowHelp
from kiosk.cabinet.lobby import tiles_shown
from kiosk.cabinet.menu import home, trainer
from kiosk.cabinet.menu.page import opening, top_page
from kiosk.cabinet.menu.standings import Standings
from kiosk.cabinet.outcome import Outcome
from kiosk.cabinet.practice_state import Practice
from kiosk.cabinet.scores import InitialsEntry
from kiosk.cabinet.state import Asking, Book, Mode, Setup, State, waiting_for_pay
from kiosk.engine.game import FollowUp, Game
from kiosk.engine.recorded_round import RecordedRound
from kiosk.money import credits_text
from kiosk.text import tr

HELP_PAGES = (tr("How to play"), tr("Pays"))
# Those that a round may leave idle, with the least harmful between rounds first.
HINT_BUTTONS = (Button.BET, Button.HIT, Button.STAY, Button.MAX_BET, Button.CASH_OUT)
LETTER_KEYS = {tr("Back 5"): -5, tr("Previous"): -1, tr("Next"): 1, tr("Forward 5"): 5}


class Controls(Struct, frozen=True):
    keys: tuple[KeyBinding, ...]
    actions: Mapping[Button, Action]


SPEED_KEY = KeyBinding(tr("Speed"), Command.NEXT_SPEED)
HINT_KEY = KeyBinding(tr("Hint"), Command.HINT)
BEST_PLAYS_KEY = KeyBinding(tr("Best plays"), Command.BEST_PLAYS)
PLAYERS_KEY = KeyBinding(home.PLAYERS, opening(home.PlayersHome()))
Offer = tuple[list[KeyBinding], dict[Button, Action | None]]


def controls(setup: Setup, state: State) -> Controls:
    keys, buttons = _offer(setup, state)
    if setup.locked:
        keys = [KeyBinding(key.label, _unless_it_deals(key.action)) for key in keys]
        buttons = {button: _unless_it_deals(action) for button, action in buttons.items()}
    if len(keys) > len(HOLDS):
        keys = _page(keys, state.key_page)
    actions = buttons | {hold: key.action for hold, key in zip(HOLDS, keys, strict=False)}
    live = {physical(setup, button): action for button, action in actions.items() if action}
    return Controls(tuple(keys), live)


def physical(setup: Setup, button: Button) -> Button:
    """The button that does this one's work. Without a pin of its own, Draw is Deal."""
    return Button.DEAL if button is Button.DRAW and button not in setup.wired else button


def _unless_it_deals(action: Action | None) -> Action | None:
    deals = action in (Command.DEAL, Command.MAX_BET) or isinstance(action, FollowUp)
    return None if deals else action


def _offer(setup: Setup, state: State) -> Offer:
    if state.asking is Asking.STILL_THERE:
        return _any_button(tr("Go on"), Command.DISMISS)
    if page := top_page(state):
        return page.keys(setup, state), {Button.DEAL: page.deal(setup, state).action}
    match state.mode:
        case Mode.ATTRACT:
            return [], {}
        case Mode.CASH_OUT if waiting_for_pay(setup, state):
            return [], {}
        case Mode.CASH_OUT:
            return _any_button(tr("Continue"), Command.RESUME)
        case Mode.GAME_OVER if state.signing:
            return _signing(state.signing)
        case Mode.GAME_OVER:
            return _game_over(setup, state)
        case Mode.LOBBY:
            tiles = tiles_shown(setup, state)
            return [KeyBinding(tile.label, Choose(place)) for place, tile in enumerate(tiles)], {
                Button.DEAL: Command.LEAVE_TILES,
                Button.CASH_OUT: _cash_out(state),
            }
    if state.practice:
        return _in_practice(setup, state, state.practice)
    if state.asking is Asking.DOUBLE_UP and (follow_up := rounds.follow_up_on_offer(state)):
        return _yes_or_no(follow_up)
    if state.open_play:
        return _with_a_hint(setup, state, _in_round(state.open_play, state.credits))
    if state.help_page is not None:
        return _in_help(setup, state)
    return _between_rounds(setup, state)


def _any_button(label: str, action: Action) -> Offer:
    others = (button for button in Button if button not in (*HOLDS, Button.SERVICE))
    return [KeyBinding(label, action)] * len(HOLDS), dict.fromkeys(others, action)


def _game_over(setup: Setup, state: State) -> Offer:
    keys, buttons = _any_button(tr("Play again"), Command.NEXT_PLAYER)
    game = trainer.costliest_game(state.training)

    def drill(setup: Setup, state: State, rng: Random) -> Outcome:
        return practice.start_drill(setup, free_play.next_player(state, Mode.PLAY), game, rng)

    if game in setup.games and (state.by_person or state.training.on):
        keys[-1] = KeyBinding(trainer.DRILL, drill)
    return keys, buttons


def _yes_or_no(follow_up: FollowUp) -> Offer:
    """The keys that confirm or decline a follow-up.

    Neither is on a key that the follow-up can have, so pressing that again does nothing.
    """
    no = KeyBinding(tr("No, keep {amount}", amount=credits_text(follow_up.bet)), Command.DISMISS)
    return [no, NO_KEY, KeyBinding(tr("Yes"), follow_up)], {Button.DEAL: Command.DISMISS}


def _in_practice(setup: Setup, state: State, now: Practice) -> Offer:
    table, standings = practice.at_the_table(setup, state), opening(Standings())
    if table.open_play:
        keys, buttons = _in_round(table.open_play, table.credits)
        return keys, buttons | {Button.CASH_OUT: standings}
    deal = None if now.waiting else standings if now.over else Command.DEAL
    keys = [KeyBinding(tr("Scores / Leave"), standings), NO_KEY, NO_KEY, SPEED_KEY]
    return keys, {Button.DEAL: deal, Button.CASH_OUT: standings}


def _signing(signing: InitialsEntry) -> Offer:
    keys = [KeyBinding(label, signing.turned(steps)) for label, steps in LETTER_KEYS.items()]
    keys.append(KeyBinding(tr("Erase"), signing.erasing() if signing.entered else None))
    return keys, {Button.DEAL: signing.entering()}


def _in_round(play: RecordedRound, credits: int) -> Offer:
    keys: list[KeyBinding] = []
    buttons: dict[Button, Action | None] = {}
    for move in play.round.moves():
        action = move if move.allowed and move.cost <= credits else None
        if move.label:
            keys += [NO_KEY] * ((move.picks or 0) - len(keys))
            keys.append(KeyBinding(move.label, action))
        if move.button:
            buttons[move.button] = action
    # Unlit keys give way, so that the page has to be turned as seldom as it can.
    while len(keys) > len(HOLDS) and (unlit := [key for key in keys if not key.action]):
        keys.remove(unlit[-1])
    return keys, buttons


def _with_a_hint(setup: Setup, state: State, offer: Offer) -> Offer:
    """The offer with a hint added: on Bet, and on the last soft key unless a play needs it.

    A panel with no Bet uses another idle button, or failing that any unlit key, or Deal. In poker
    it has none of those, and a Hold that is kept down presses Bet.
    """
    if coaching.offers_a_hint(setup, state):
        hint = HINT_KEY
    elif coaching.offers_best_plays(setup, state):
        hint = BEST_PLAYS_KEY
    else:
        return offer
    keys, buttons = offer
    idle = [button for button in HINT_BUTTONS if button in setup.wired and button not in buttons]
    if len(keys) <= len(HOLDS):
        padded = [*keys, *[NO_KEY] * (len(HOLDS) - len(keys))]
        unlit = [place for place, key in enumerate(padded) if not key.action]
        if unlit and (unlit[-1] == len(HOLDS) - 1 or not idle):
            padded[unlit[-1]] = hint
            return padded, buttons | {Button.BET: hint.action}
    if Button.DEAL not in (physical(setup, button) for button in buttons):
        idle.append(Button.DEAL)
    return keys, buttons | dict.fromkeys([Button.BET, *idle[:1]], hint.action)


def _in_help(setup: Setup, state: State) -> Offer:
    keys = [KeyBinding(tr("Back"), Command.RESUME)]
    for n, name in enumerate(HELP_PAGES):
        keys.append(KeyBinding(name, None if n == state.help_page else ShowHelp(n)))
    for key in (trainer.strategy_key(setup, state), trainer.trainer_key(setup, state)):
        keys.append(key if key.action else NO_KEY)
    return keys, {Button.DEAL: Command.RESUME}


def _between_rounds(setup: Setup, state: State) -> Offer:
    game = setup.games[state.game]
    bets = betting.affordable(game, state)

    def set_bet(bet: int) -> SetBet | None:
        return SetBet(bet) if bet != state.bet else None

    can_max = bets and (game.max_bet_deals or bets[-1] != state.bet)
    buttons: dict[Button, Action | None] = {
        Button.DEAL: Command.DEAL if bets else None,
        Button.BET: set_bet(betting.stepped_up(game, state)),
        Button.MAX_BET: Command.MAX_BET if can_max else None,
        Button.CASH_OUT: _cash_out(state),
    }
    if state.choosing_wager:
        return _wager_keys(game, state), buttons
    stand_ins = {
        Button.CASH_OUT: tr("Cash out"),
        Button.MAX_BET: tr("Max bet"),
        Button.BET: tr("Bet up"),
    }
    unwired = [
        KeyBinding(label, buttons[b]) for b, label in stand_ins.items() if b not in setup.wired
    ]
    keys = [
        KeyBinding(tr("Games"), Command.OPEN_LOBBY if len(setup.games) > 1 else None),
        KeyBinding(tr("Help"), ShowHelp(0)),
        *unwired,
        KeyBinding(tr("Bet down"), set_bet(betting.stepped_down(game, state.bet))),
        KeyBinding(tr("Hands / Speed"), Command.CHOOSE_WAGER)
        if len(game.hand_counts()) > 1
        else SPEED_KEY,
    ]
    players, follow_up = _offers_players(state), rounds.follow_up_on_offer(state)
    if game.side_bet_sizes():
        side_bets = KeyBinding(tr("Side bets"), Command.CHOOSE_WAGER)
        keys[-1:] = [side_bets] if players else [keys[-1], side_bets]  # Speed is on their page too
    # It gives way to a follow-up, which must stay on Hold 5. The wager's page has it too.
    if players and (len(keys) >= len(HOLDS) or not follow_up):
        keys.append(PLAYERS_KEY)
    if follow_up:
        last_on_the_first_page = len(HOLDS) - 1 - (len(keys) >= len(HOLDS))
        keys.insert(last_on_the_first_page, KeyBinding(follow_up.label, follow_up))
    return keys, buttons


def _offers_players(state: State) -> bool:
    """Whether there is a Players key.

    A script finds the keys as they were first released, until it signs a player in.
    """
    return state.book is Book.FREE and bool(state.by_person or state.player)


def _wager_keys(game: Game, state: State) -> list[KeyBinding]:
    """The keys for hands and side bets: a page away, so a late press cannot raise the stake."""
    keys = [KeyBinding(tr("Back"), Command.RESUME)]
    if len(game.hand_counts()) > 1:
        fewer, more = betting.next_hands(game, state)
        keys += [KeyBinding(tr("Fewer hands"), fewer), KeyBinding(tr("More hands"), more)]
    for name in game.side_bet_sizes():
        amount = credits_text(dict(state.side_bets).get(name, 0))
        label = tr("{side_bet}: {amount}", side_bet=game.side_bet_label(name), amount=amount)
        keys.append(KeyBinding(label, betting.next_side_bet(game, state, name)))
    keys.append(SPEED_KEY)
    if _offers_players(state) and len(keys) < len(HOLDS):
        keys += [*[NO_KEY] * (len(HOLDS) - 1 - len(keys)), PLAYERS_KEY]
    return keys


def _cash_out(state: State) -> Command | None:
    return Command.CASH_OUT if state.credits else None


def _page(keys: list[KeyBinding], turns: int) -> list[KeyBinding]:
    room = len(HOLDS) - 1
    starts = range(0, len(keys), room)
    shown = keys[starts[turns % len(starts)] :][:room]
    return [
        *shown,
        *[NO_KEY] * (room - len(shown)),
        KeyBinding(tr("More"), Command.MORE_KEYS),
    ]
