"""Whether a player can get credit: from an acceptor, the coin key or the service menu."""

from collections.abc import Iterator

from kiosk.buttons import Button
from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import Finding, fault, warning
from kiosk.errors import quoted
from kiosk.settings import mock_money
from kiosk.settings.model import COIN_KEY, DEFAULT_KEYS, Settings


def check(system: CheckedSystem) -> Iterator[Finding]:
    settings = system.settings
    mock = mock_money.panel_is_mock(settings, system.on_pi)
    refusal, key = mock_money.refusal(settings, system.data, mock), settings.keys.get(COIN_KEY)
    needs_credit = not settings.cabinet.free_play
    takes_coins = any(one.can_credit() for one in settings.acceptors)
    # Every config has a coin key, and a real cabinet is meant to ignore it.
    relied_on = needs_credit and (mock or not (takes_coins or system.installed))
    if key and refusal and (relied_on or key != DEFAULT_KEYS[COIN_KEY]):
        text = f"the coin key {quoted(key)} does nothing, as mock coins {refusal}"
        yield warning(f"{text}. Real coins come only through an [[acceptor]]", system.edit_config)
    # With no key, the slot on the drawn panel can still be clicked.
    takes_mock_coins = not refusal and (key or settings.screen.mock_panel)
    if needs_credit and not takes_coins and not takes_mock_coins:
        yield _no_coins(system, mock)


def _no_coins(system: CheckedSystem, mock: bool) -> Finding:
    cause, fix = "there is no acceptor", "Add an [[acceptor]]"
    if system.settings.acceptors:
        cause, fix = "no acceptor lists a coin", "List its coins"
    fix += ", or set free_play = true under [cabinet]"
    if barrier := barrier_to_the_menu(system.settings, mock):
        text = f"nobody can play: {cause}. {fix}. The service menu could add credits, but {barrier}"
        return fault(text, system.edit_config)
    return warning(f"only the service menu can add credits: {cause}. {fix}", system.edit_config)


def barrier_to_the_menu(settings: Settings, mock: bool) -> str:
    """What keeps an operator at the cabinet out of the menu in coin mode. Empty if nothing does."""
    panel, has_a_key = settings.panel, Button.SERVICE in settings.keys
    on_the_panel = has_a_key if mock else Button.SERVICE in panel.buttons
    if on_the_panel or Button.SERVICE in panel.joystick:
        return ""
    holds = {Button.HOLD1, Button.HOLD5} <= {*panel.wired, *settings.keys}
    if not has_a_key and not (holds and Button.SERVICE not in panel.wired):
        return "no key opens it; set service under [keys]"
    return "" if settings.pin_hash else "with no service switch it needs a PIN; run kiosk pin"
