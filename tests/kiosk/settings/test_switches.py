"""The keys of coin switches, the door, encoders' numbers, parts of a credit and decimal commas."""

from decimal import Decimal

import pytest

from hardware.pins import Level
from hardware.signals import Wiring
from hardware.switch.settings import Switch, SwitchSettings
from kiosk.errors import InputError
from kiosk.settings.edit_file import save
from tests.rig import settings_of

SWITCH = '[[acceptor]]\nprotocol = "switch"\n'


@pytest.mark.parametrize(
    ("keys", "switch", "amount"),
    [
        ("joystick = 8\ncredits = 5", Switch(Wiring.JOYSTICK, "button 8"), 500),
        ('joystick = "Encoder 2, 8"', Switch(Wiring.JOYSTICK, "encoder 2 button 8"), 100),
        ('key = "Enter"\ncredits = 0.5', Switch(Wiring.KEY, "return"), 50),
        ('pin = 2\nactive = "high"\ncredits = "0,01"', Switch(Wiring.PIN, "2", Level.HIGH), 1),
    ],
)
def test_a_coin_switch(keys, switch, amount):
    assert settings_of(SWITCH + keys).acceptors == (SwitchSettings(switch, amount),)


@pytest.mark.parametrize(
    ("toml", "fault"),
    [
        (SWITCH, "add one of pin = 2"),
        (SWITCH + "pin = 2\nkey = 9", "cannot go with pin"),
        (SWITCH + "pin = 5", "already used by the panel's hold1 button"),
        (SWITCH + "pin = 2\ncredits = 0.001", "from 0.01 to 10,000,000 with at most 2 decimals"),
        (SWITCH + "pin = 2\n[door]\npin = 2", "door.pin: pin 2 is already used"),
        (SWITCH + "key = 9\n" + SWITCH + "key = 9", "already used by another acceptor"),
        (SWITCH + "key = 9\n[keys]\nbet = 9", "already used by bet"),
        (SWITCH + 'joystick = 8\n[panel.joystick]\nbet = "encoder 2 button 8"', "used by bet"),
        ('[panel.joystick]\ndeal = 0\nbet = "encoder 2 button 0"', "already used by deal"),
        ('cabinet.credit_value = "1,000"', '"1,000" could be 1000 or 1, as a comma marks'),
        ('cabinet.credit_limit = "2,500"', "could be 2500 or 2.5"),
        ('cabinet.credit_value = "1.000,50"', "must be a number"),
        ("[cabinet]\ncredit_value = 0,10", "write a decimal with a point"),
        ('cabinet.id = "bar/left"', "letters, digits and hyphens"),
    ],
)
def test_a_fault_names_its_cause(toml, fault):
    with pytest.raises(InputError, match=fault):
        settings_of(toml)


@pytest.mark.parametrize(
    ("written", "value"), [("0,10", "0.1"), ("0,125", "0.125"), ("2,5", "2.5")]
)
def test_a_decimal_comma_is_a_point(written, value):
    settings = settings_of(f'[cabinet]\ncurrency = "€"\ncredit_value = "{written}"')
    assert settings.cabinet.currency.credit_value == Decimal(value)


def test_a_coin_switch_takes_a_default_key_and_warns_unless_the_panel_has_that_button():
    laptop = settings_of(SWITCH + "key = 5")
    assert "5" not in laptop.keys.values()
    assert ['keys.hold5: lost its key "5"' in text for text in laptop.warnings] == [True]
    buttons = "hold1 = 0\nhold2 = 1\nhold3 = 2\nhold4 = 3\nhold5 = 4\ndeal = 5"
    assert settings_of(f"{SWITCH}key = 5\n[panel.joystick]\n{buttons}").warnings == ()


@pytest.mark.parametrize(
    "before",
    [
        "",
        f"{SWITCH}key = 9  # mine\n\n[sound]\nvolume = 5\n",
        '[Acceptor]\nprotocol = "switch"\nkey = 9  # mine\n',
        'acceptor = [{ protocol = "switch", key = 9 }]  # mine\n',
    ],
)
def test_an_acceptor_is_added_after_any_others(tmp_path, before):
    config = tmp_path / "cabinet.toml"
    config.write_text(before)
    table = {"protocol": "switch", "key": "8", "credits": Decimal("0.5")}
    added = {("acceptor", int(bool(before))): table}
    *others, last = save(config, added).acceptors
    assert (len(others), last) == (bool(before), SwitchSettings(Switch(Wiring.KEY, "8"), 50))
    assert ("# mine" in config.read_text()) == bool(before)
    with pytest.raises(InputError, match="has been changed"):
        save(config, added)
