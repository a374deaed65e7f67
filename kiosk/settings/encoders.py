"""Keys and joystick controls: `[keys]`, `[panel.keyboard]` and `[panel.joystick]`."""

from collections.abc import Iterable, Mapping

from hardware.controls import same_control
from hardware.signals import Wiring
from hardware.switch.settings import Switch
from kiosk.errors import quoted
from kiosk.fields import Fields, Reader
from kiosk.settings.model import COIN_KEY, DEFAULT_KEYS, PanelSettings


def read_controls(fields: Fields, actions: Iterable[str], read: Reader[str]) -> dict[str, str]:
    """The control for each action. No two may share one."""
    given: dict[str, str] = {}
    for action in map(str, actions):
        if control := fields.get(action, read, None):
            if earlier := next((b for b in given if same_control(given[b], control)), None):
                fields.fault(
                    action, f"{quoted(control)} is already used by {earlier}; pick another"
                )
            given[action] = control
    fields.finish("button")
    return given


def with_default_keys(
    fields: Fields, given: Mapping[str, str], on_the_panel: Mapping[str, str]
) -> dict[str, str]:
    """Every action's key. One that is given displaces a default, and the panel's displaces both."""
    kept = {action: key for action, key in DEFAULT_KEYS.items() if key not in given.values()}
    keys = {**kept, **given}
    for action in DEFAULT_KEYS:
        if action not in keys and action not in on_the_panel:
            fields.warn(action, f"lost its key {quoted(DEFAULT_KEYS[action])}; give it another")
    keys = {action: key for action, key in keys.items() if key not in on_the_panel.values()}
    keys.update(on_the_panel)
    for action, key in given.items():
        if keys.get(action) != key:
            fields.warn(action, "does nothing, as [panel.keyboard] overrides it; remove the line")
    return keys


def without_switch_keys(
    fields: Fields, keys: Mapping[str, str], panel: PanelSettings, switches: Iterable[Switch]
) -> dict[str, str]:
    """The keys, less any default one that a coin switch or the door has."""
    taken = {switch.control for switch in switches if switch.wiring is Wiring.KEY}
    for action, key in keys.items():
        if key in taken and action != COIN_KEY and not (panel.saved and action in panel.wired):
            fields.warn(action, f"lost its key {quoted(key)}; give it another")
    return {action: key for action, key in keys.items() if key not in taken}
