import os
from pathlib import Path

import pytest

from kiosk.buttons import Button
from kiosk.cabinet.inputs import MOCK_SOURCE, Insert, OpenGame, Press, Stack
from kiosk.cards.card import parse_cards
from kiosk.errors import InputError
from kiosk.loop.script import PrintState, Screenshot, Wait, lines_from, parse


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("", []),
        ("  # only a comment", []),
        ("coin 5", [Insert(500, MOCK_SOURCE)]),
        ("\tCOIN\t5  # a handful", [Insert(500, MOCK_SOURCE)]),
        ("game deuces-wild", [OpenGame("deuces-wild")]),
        ("press deal hold1", [Press(Button.DEAL), Press(Button.HOLD1)]),
        ("Press Max-Bet,CASH_OUT", [Press(Button.MAX_BET), Press(Button.CASH_OUT)]),
        ("stack 10♥, as,JK", [Stack(parse_cards("Th As Jk"))]),
        ("wait 0", [Wait(0)]),
        ("wait 0.30000000000000004", [Wait(0.1 + 0.2)]),
        ('screenshot "My Hand.png"', [Screenshot(Path("My Hand.png"))]),
        ("screenshot ~/hand.png", [Screenshot(Path.home() / "hand.png")]),
        ("state", [PrintState()]),
    ],
)
def test_what_a_line_means(line, meaning):
    assert parse(line) == meaning


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("pres deal", 'unknown command "pres"; did you mean "press"?'),
        ("xyzzy", "choose from coin, game, press, stack, wait, screenshot, state, hands, side"),
        ("press deal hodl1", 'unknown button "hodl1"; did you mean "hold1"?'),
        ("press ,", 'press needs more; write it as in "press deal"'),
        ("coin # 5", "coin needs more"),
        ("state now", 'state takes nothing, not "now"'),
        ("stack As sK", 'unknown card "sK"; did you mean "Ks"?'),
        *((f"coin {n}", "a whole number from 1") for n in ("0", "-1", "1.5", "1,5", "5 5", "1e99")),
        *((f"wait {n}", "a number from 0 to") for n in ("-1", "nan", "inf", "0,5,", "2s")),
        ("coin 1,000", "could be 1000 or 1"),
        ('screenshot ""', "a file's name"),
        ("screenshot a\0.png", "a file's name"),
        ("screenshot ~a\0", "a file's name"),
        ("\x1b[2J", r'unknown command "\x1b[2J"'),
        pytest.param("press " + "deal " * 2000, "over 10,000 characters", id="long"),
    ],
)
def test_a_bad_line_is_explained(line, message):
    with pytest.raises(InputError) as refusal:
        parse(line)
    assert message in str(refusal.value)


def lines_arriving_as(monkeypatch, reads):
    arriving = iter(reads)
    with monkeypatch.context() as patch:
        patch.setattr(os, "read", lambda descriptor, size: next(arriving, b""))
        return list(lines_from(-1))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_any_editors_file_reads_alike_however_it_arrives(monkeypatch, encoding, mark, end):
    lines = ["coin 5", "", "stack A♠", "state"]
    data = (mark + end.join(lines)).encode(encoding)
    assert lines_arriving_as(monkeypatch, [data]) == lines
    assert lines_arriving_as(monkeypatch, [bytes([byte]) for byte in data]) == lines


@pytest.mark.parametrize("data", [b"coin 5\xff\n", b"coin 5\xe2"])
def test_a_damaged_character_is_not_dropped(monkeypatch, data):
    assert lines_arriving_as(monkeypatch, [data]) == ["coin 5\ufffd"]


def test_an_endless_line_is_cut_short_and_refused(monkeypatch):
    [line] = lines_arriving_as(monkeypatch, iter(lambda: b"x" * 4096, None))
    with pytest.raises(InputError, match="over 10,000 characters"):
        parse(line)


@pytest.mark.parametrize("first", ["", "1", "12"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_each_line_is_read_as_soon_as_it_arrives(encoding, first):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)  # so that reading ahead fails, rather than hangs
    lines = lines_from(reading)
    for line in (first, "coin 5", "state"):
        os.write(writing, f"{line}\n".encode(encoding))
        assert next(lines) == line
    os.close(writing)
    assert list(lines) == []
    os.close(reading)


def test_input_that_cannot_be_read_is_explained(tmp_path):
    folder = os.open(tmp_path, os.O_RDONLY)
    with pytest.raises(InputError, match="Is a directory"):
        list(lines_from(folder))
    os.close(folder)
