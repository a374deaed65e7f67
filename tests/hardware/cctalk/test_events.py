import pytest

from hardware.cctalk.events import EventBuffer, Gap, confirms, news


def reading(counter, channels):
    return EventBuffer(counter, tuple((int(channel), 0) for channel in channels))


@pytest.mark.parametrize(
    ("last", "now", "found"),
    [
        ((7, "12345"), (7, "12345"), (0, Gap.NONE)),
        ((0, "00000"), (2, "21000"), (2, Gap.NONE)),
        ((255, "12345"), (1, "61234"), (1, Gap.NONE)),
        ((253, "12345"), (3, "66666"), (5, Gap.NONE)),
        ((7, "12345"), (13, "66666"), (5, Gap.OVERRUN)),
        ((255, "12345"), (0, "00000"), (0, Gap.RESET)),
        ((255, "12345"), (0, "12345"), (0, Gap.RESET)),
        ((7, "12345"), (2, "66000"), (2, Gap.RESET)),
        ((7, "12345"), (2, "66123"), (2, Gap.UNKNOWN)),
        ((7, "12345"), (8, "66666"), (0, Gap.UNKNOWN)),
        ((7, "12345"), (7, "66666"), (0, Gap.UNKNOWN)),
    ],
)
def test_which_events_are_new(last, now, found):
    assert news(reading(*last), reading(*now)) == found


def test_a_reading_is_confirmed_only_while_its_news_is_still_in_the_buffer():
    last, first = reading(1, "10000"), reading(3, "32100")
    assert confirms(last, first, reading(6, "65432"))
    assert not confirms(last, first, reading(7, "76543"))
    assert not confirms(last, first, reading(3, "92100"))


@pytest.mark.parametrize("bookmark", ["", "07", "07010", "zz0101", "07" + "0101" * 6])
def test_a_mangled_bookmark_is_no_bookmark(bookmark):
    assert EventBuffer.from_bookmark(bookmark) is None
