"""`kiosk terminal` as a real process, on a pty and on pipes."""

import os
import re
import select
import subprocess
import termios
import time

import pytest

from kiosk.terminal.terminal import ENTER, LEAVE

PATIENCE = 30
TIME_TO_SEE = 0.2  # a press that comes sooner after a new page is ignored
CTRL_C, CTRL_D, CTRL_BACKSLASH, CTRL_Z, UP = "\x03", "\x04", "\x1c", "\x1a", "\x1b[A"
COLOUR = re.compile(r"\x1b\[[0-9;]*m")
AS_A_LOGIN = (  # the pty becomes its controlling terminal, so that Ctrl-C is a signal
    "-c",
    "import fcntl, runpy, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0);"
    "runpy.run_module('kiosk', run_name='__main__')",
)
PLAIN_XTERM = {"TERM": "xterm", "LC_ALL": "C.UTF-8"} | dict.fromkeys(
    ("NO_COLOR", "COLUMNS", "LINES")
)


class Console:
    def __init__(self, invocation):
        self.keyboard, self.line = os.openpty()
        termios.tcsetwinsize(self.line, (24, 80))
        self.mode_before = termios.tcgetattr(self.line)
        self.received, self.read_to = b"", 0
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.line)
        self.process = subprocess.Popen(**invocation, **streams, start_new_session=True)

    @property
    def text(self):
        return self.received.decode(errors="replace")

    def expect(self, words):
        while (found := self.received.find(words.encode(), self.read_to)) < 0:
            assert select.select([self.keyboard], [], [], PATIENCE)[0], self.text
            self.received += os.read(self.keyboard, 4096)
        self.read_to = found + len(words.encode())
        return self

    def type(self, keys):
        time.sleep(TIME_TO_SEE)
        os.write(self.keyboard, keys.encode())
        return self

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)
        os.close(self.line)


@pytest.fixture
def open_console(kiosk):
    opened = []

    def open_one(entry=AS_A_LOGIN, **environment):
        command = "terminal", "--mock", "--game", "jacks-or-better"
        invocation = kiosk.invocation(*command, entry=entry, **PLAIN_XTERM | environment)
        opened.append(Console(invocation))
        return opened[-1].expect("Quit")

    yield open_one
    for console in opened:
        console.close()


def test_single_keys_play_a_hand_in_colour(kiosk, open_console):
    kiosk.play("coin 5\nstack Js Jd Jc 7h 9s 3d 4d\npress deal", "terminal")
    console = open_console()
    console.type(f"{UP}{CTRL_Z}{CTRL_BACKSLASH}123").expect("└HELD─┘ └HELD─┘ └HELD─┘")
    console.type(" ").expect("Win 3   Bet 1   Credits 7")
    console.type("I").expect("Credits 12").type("c").expect("Cash Out: 12 credits")
    console.expect("Attendant pay No. 1")
    assert console.text.startswith(ENTER)
    assert "J♠" in console.text
    assert COLOUR.search(console.text)


def test_no_color_and_an_ascii_locale_are_honoured(open_console):
    console = open_console(NO_COLOR="1", LC_ALL="C")
    console.type("i").expect("Credits 5").type("\r").expect("+-----+").expect("Draw")
    assert console.text.isascii()
    assert not COLOUR.search(console.text)


def test_a_resized_terminal_is_drawn_afresh(open_console):
    console = open_console()
    termios.tcsetwinsize(console.line, (20, 60))
    assert console.expect("Quit").text.count("== Jacks or Better ==") == 2


@pytest.mark.parametrize("key", ["q", CTRL_C, CTRL_D])
def test_leaving_restores_the_terminal_and_keeps_the_credits(kiosk, open_console, key):
    console = open_console().type("i").expect("Credits 5")
    assert termios.tcgetattr(console.line) != console.mode_before
    console.type(key).expect(LEAVE)
    assert console.process.wait(PATIENCE) == 0
    assert termios.tcgetattr(console.line) == console.mode_before
    assert kiosk.meters()["credits"] == 5


def test_piped_lines_get_plain_pages_and_a_slip_is_forgiven(kiosk):
    lines = "i\nstack Js Jd Jc 7h 9s 3d 4d\n\n123\ndarw\ndraw"
    done = kiosk.run("terminal", "--mock", script=lines)
    assert done.status == 0
    assert re.fullmatch(r"[ -~\n]+", done.output)
    last_page = done.output.strip().split("\n\n")[-1]
    assert "Js*  Jd*  Jc*  3d   4d  Three of a kind, pays 3" in last_page
    assert 'line 5: unknown key "darw"; did you mean "draw"?' in done.errors


def test_it_imports_no_pygame_and_skips_a_screenshot(kiosk):
    entry = ("-X", "importtime", "-m", "kiosk")
    script = "coin 5\npress deal\nscreenshot hand.png"
    done = kiosk.run("terminal", "--mock", "--script", "-", script=script, entry=entry)
    assert (done.status, done.output) == (0, "")
    assert "kiosk.terminal.view_layout" in done.errors
    assert "pygame" not in done.errors
    assert "hand.png was not saved" in done.errors
    assert not (kiosk.folder / "hand.png").exists()


def test_a_player_types_a_name_and_a_big_win_outlasts_a_press(kiosk, open_console):
    kiosk.configure("[cabinet]\nfree_play = true")
    console = open_console().type("5").expect("Sign in").type("1").expect("New player")
    console.type("1").expect("Your Name").type("q").expect("Q...").type("b 52\r").expect("Qb 52")
    console.type("q").expect(LEAVE).process.wait(PATIENCE)
    kiosk.play("player qb 52\nstack 9c 9d 9h 9s 2c\npress deal hold1 hold2 hold3 hold4", "terminal")
    console = open_console().type(" ").expect("BIG WIN").type(" ").expect("Press a key")
    console.type(" ").expect("Press Deal to play").type("q").expect(LEAVE).process.wait(PATIENCE)
    assert kiosk.meters()["free_play"]["games_played"] == 1


def test_the_loop_counts_down_and_then_puts_the_game_away(kiosk, open_console):
    kiosk.configure("[cabinet]\nfree_play = true\nattract_after = 3")
    shorter = "import kiosk.cabinet.view as view; view.COUNTDOWN_SECONDS = 2;"
    console = open_console(entry=("-c", shorter + AS_A_LOGIN[1])).type(" ").expect("Hold")
    console.expect("Still playing?").expect("(1)").expect("Free play: press any button")
    console.type(" ").expect("Last game").type("1").expect("Hold the cards you want")
