import pytest

from kiosk.errors import InputError
from kiosk.loop import script, typed_lines
from kiosk.settings.model import DEFAULT_KEYS


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", "press deal"),
        ("1 3, space", "press hold1 hold3 deal"),
        ("135", "press hold1 hold3 hold5"),
        ("H stay", "press hit stay"),
        ("max-bet", "press max_bet"),
        ("i", "coin 5"),
        ("coin", "coin 5"),
        ("coin 20", "coin 20"),
        ("state", "state"),
        ("# a note", ""),
    ],
)
def test_a_line_is_keys_buttons_or_a_script_command(typed, meant):
    assert typed_lines.parse(DEFAULT_KEYS, typed) == script.parse(meant)


def test_q_quits_unless_a_button_has_it():
    assert typed_lines.parse(DEFAULT_KEYS, "q") == [script.Quit()]
    assert typed_lines.parse({"hit": "q"}, "q") == script.parse("press hit")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("dael", "deal"),
        ("hti", "hit"),
        ("cash", "cash_out"),
        ("sd 9", 'unknown key "sd"'),
        ("hi", "hit"),
        ("miss", "unknown key"),
    ],
)
def test_a_slip_presses_nothing(typed, meant):
    with pytest.raises(InputError, match=meant):
        typed_lines.parse(DEFAULT_KEYS, typed)
