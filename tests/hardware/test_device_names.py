from gettext import NullTranslations

import pytest

from hardware.device_names import device_text, device_title
from kiosk.text import Language


class Bracketed(NullTranslations):
    def gettext(self, message):
        return f"[{message}]"


@pytest.mark.parametrize(
    ("name", "translated"),
    [
        ("hopper", "[hopper]"),
        ("coin acceptor 12", "[coin acceptor] 12"),
        ("bill validator 2's inhibit line", "[[bill validator] 2's inhibit line]"),
        ("coin acceptor #710402 at 2", "[[coin acceptor] #710402 at 2]"),
        ("bill validator #7 at 40 on /dev/{a} 1", "[[[bill validator] #7 at 40] on /dev/{a} 1]"),
        ("my {own} hopper", "my {own} hopper"),
        ("", ""),
    ],
)
def test_a_stored_name_keeps_its_english_and_can_be_translated(name, translated):
    assert device_text(name) == name
    assert device_title(name) == name[:1].upper() + name[1:]
    assert Language("en", Bracketed()).say(device_text(name)) == translated
