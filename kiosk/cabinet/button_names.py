"""What the buttons with no soft key do just now, in words."""

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.actions import Action, Command
from kiosk.cabinet.controls import BEST_PLAYS_KEY, HINT_KEY, Controls
from kiosk.cabinet.menu.page import top_page
from kiosk.cabinet.state import Asking, Mode, Setup, State
from kiosk.engine.game import Move
from kiosk.text import tr

_HINTS = {key.action: key.label for key in (HINT_KEY, BEST_PLAYS_KEY)}


def names_of(setup: Setup, state: State, live: Controls) -> dict[Button, str]:
    if state.mode is Mode.ATTRACT:
        return {Button.DEAL: tr("Play")}
    names = {button: button.caption for button in Button if button in live.actions}
    for button in names:
        action = live.actions[button]
        if _gives_a_hint(action):
            names[button] = _HINTS[action]
        elif isinstance(action, Move) and action.button:
            names[button] = action.label or action.button.caption
    if (page := top_page(state)) and Button.DEAL in names and not state.asking:
        names[Button.DEAL] = page.deal(setup, state).label
    elif (
        live.actions.get(Button.DEAL) in (Command.LEAVE_TILES, Command.RESUME)
        and state.mode is not Mode.CASH_OUT
    ):
        names[Button.DEAL] = tr("Back")
    elif state.asking is Asking.DOUBLE_UP and Button.DEAL in names:
        names[Button.DEAL] = tr("No")
    elif state.practice and Button.CASH_OUT in names:
        names[Button.CASH_OUT] = tr("Leave")
    return {button: name for button, name in names.items() if button not in HOLDS}


def _gives_a_hint(action: Action) -> bool:
    return isinstance(action, Command) and action in _HINTS


def hint_button(setup: Setup, live: Controls) -> Button | None:
    """The button that asks for a hint, if it needs naming as no soft key does."""
    asking = [button for button, action in live.actions.items() if _gives_a_hint(action)]
    if not asking or any(button in HOLDS for button in asking):
        return None
    return next((button for button in asking if button in setup.wired), Button.BET)
