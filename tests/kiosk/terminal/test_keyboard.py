import pytest

from kiosk.terminal.keyboard import key_names


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("1 H", ["1", "space", "h"]),
        ("\r\n\r", ["return", "return"]),
        ("\x1b[B\x1bOC", ["down", "right"]),
        ("\x1bOQ\x1b[23~", ["f2", "f11"]),
    ],
)
def test_keys_get_the_names_that_the_config_uses(typed, names):
    assert list(key_names(typed)) == names


@pytest.mark.parametrize("sequence", ["\x1b[1;5C", "\x1b[H", "\x1b[3~", "\x1b[[B"])
def test_an_unknown_escape_sequence_is_one_key_so_its_letters_press_nothing(sequence):
    assert list(key_names(f"{sequence}1"))[1:] == ["1"]


def test_the_service_key_works_from_xterm_the_linux_console_and_putty():
    assert list(key_names("\x1bOQ\x1b[[B\x1b[12~\x1b[5~\x1b[H")) == [*["f2"] * 3, "page up", "home"]
