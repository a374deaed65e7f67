"""A first evening: the real session and screen, from no config to a hand played."""

import signal
import time
from random import Random

import pygame
import pytest

from hardware.panel import Wire
from hardware.signals import Coin
from kiosk.buttons import Button
from kiosk.cabinet.state import Mode
from kiosk.ledger.history import recent_rounds
from kiosk.loop.session import Session
from kiosk.screen.screen import Screen
from kiosk.settings.document import Document
from kiosk.settings.load import load, settings_from
from kiosk.settings.panel import NEEDED
from tests.hardware.mock_header import pretend_to_be_a_pi

TIMEOUT_SECONDS = 60


class Watched(Screen):
    """Runs a visit between frames. The visit yields whenever it has to wait."""

    view = None

    def __init__(self, settings, emit, visit):
        super().__init__(settings, emit, mock=False, coin_key=False, scripted=False)
        self.emit, self._visit = emit, visit(self)

    def show(self, update, now):
        super().show(update, now)
        self.view = update.view
        self.finish(now)

    def poll(self):
        return super().poll() and (not self.view or next(self._visit, False) is None)

    def until(self, holds):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not holds():
            assert time.monotonic() < deadline, self.view.page or self.view
            yield

    def pause(self, seconds):
        end = time.monotonic() + seconds
        yield from self.until(lambda: time.monotonic() > end)

    @property
    def step(self):
        return self.view.page and (self.view.page.title, self.view.page.figure)


class Pins:
    """Eight buttons and their lamps, on pins picked by lot."""

    def __init__(self, header):
        self._header = header
        pins = Random(6).sample([pin for pin in range(4, 28) if pin not in (14, 15)], 16)
        buttons = (*NEEDED, Button.BET, Button.MAX_BET)
        self.controls = dict(zip(buttons, map(Wire, pins[:8], pins[8:]), strict=True))
        header.grounded.update(pins[8:])  # as the inputs of a ULN2803A are

    def move(self, button, down):
        (self._header.ground if down else self._header.release)(self.controls[button].pin)

    def debounced(self, screen, button):
        """Counted in the probe's readings, not in seconds, so a busy machine loses no press."""
        reads, pin = self._header.reads, self.controls[button].pin
        enough = reads[pin] + 6
        yield from screen.until(lambda: not screen.view.page or reads[pin] >= enough)

    def lit(self):
        return {button for button, wire in self.controls.items() if wire.lamp in self._header.lit()}


class Keyboard:
    """The first keys of an I-PAC."""

    def __init__(self):
        keys = ("left ctrl", "left alt", "space", "left shift", "z", "1")
        self.controls = dict(zip(NEEDED, keys, strict=True))

    def move(self, button, down):
        key = pygame.key.key_code(self.controls[button])
        pygame.event.post(pygame.Event(pygame.KEYDOWN if down else pygame.KEYUP, key=key))


class Joystick:
    """SDL has no dummy joystick, so this stands in for the device as well."""

    def __init__(self, monkeypatch):
        self.controls = dict(zip(NEEDED, (7, 2, 11, 0, 5, 3), strict=True))
        monkeypatch.setattr(pygame.joystick, "get_count", lambda: 1)
        monkeypatch.setattr(pygame.joystick, "Joystick", lambda index: self)
        self.opened = False

    def get_instance_id(self):
        self.opened = True
        return 0

    def get_numbuttons(self):
        return 12

    def get_numaxes(self):
        return 0

    def get_button(self, number):
        return False

    def move(self, button, down):
        kind = pygame.JOYBUTTONDOWN if down else pygame.JOYBUTTONUP
        pygame.event.post(pygame.Event(kind, instance_id=0, button=self.controls[button]))


def tap(screen, panel, button):
    for down in (True, False):
        panel.move(button, down)
        yield
        if isinstance(panel, Pins):
            yield from panel.debounced(screen, button)


def answer(screen, panel, *buttons):
    for button in buttons:
        before = screen.step
        yield from tap(screen, panel, button)
        yield from screen.until(lambda before=before: screen.step != before)


def teach_the_switches(screen, panel):
    assert screen.view.page.title == "Language"
    panel.move(Button.DEAL, True)
    yield from screen.until(lambda: screen.view.page.message.startswith("Let go now"))
    panel.move(Button.DEAL, False)
    yield from screen.until(lambda: screen.view.page.title == "Set up the panel")
    yield from answer(screen, panel, Button.DEAL)
    for button in panel.controls:
        assert screen.view.page.figure.text == button.caption
        yield from answer(screen, panel, button)
    assert screen.view.keys[3].label == "Skip rest"
    yield from answer(screen, panel, Button.HOLD4)


def save_and_play(screen, panel):
    assert screen.view.keys[4].label == "Save"
    yield from answer(screen, panel, Button.HOLD5)
    screen.emit(Coin("coin acceptor", 5))
    yield from screen.until(lambda: screen.view.credits)

    def press(button):
        yield from screen.pause(0.25)  # the player gets time to see
        before = screen.view
        yield from tap(screen, panel, button)
        yield from screen.until(lambda: screen.view != before)

    while screen.view.mode is Mode.LOBBY:
        yield from press(Button.HOLD1)
    yield from press(Button.DEAL)
    dealt = screen.view.table.hands[0].cards
    yield from press(Button.HOLD2)
    yield from press(Button.DEAL)
    kept = [a == b for a, b in zip(dealt, screen.view.table.hands[0].cards, strict=True)]
    assert (kept, screen.view.in_round) == ([False, True, False, False, False], False)


@pytest.fixture
def header(monkeypatch):
    return pretend_to_be_a_pi(monkeypatch)


@pytest.fixture
def first_run(tmp_path, monkeypatch, header):
    """Returns the settings that it leaves behind."""

    def run(visit):
        small = settings_from(Document("", 'screen = { size = "320x240", fullscreen = false }'))
        config, data = tmp_path / "new" / "cabinet.toml", tmp_path / "data"
        session = Session(load(None), config, data)
        assert session.run(lambda emit: Watched(small, emit, visit)) == 0
        assert len(recent_rounds(data, 5)) == 1
        return load(config)

    monkeypatch.setattr(signal, "signal", lambda *_: None)
    for driver in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"):
        monkeypatch.setenv(driver, "dummy")
    return run


def test_a_scrambled_panel_is_learnt_and_plays_a_hand(first_run, header):
    panel = Pins(header)

    def visit(screen):
        yield from teach_the_switches(screen, panel)
        assert header.driven == []
        yield from answer(screen, panel, Button.HOLD2)
        while screen.view.page.title == "Learn the lamps":
            (lit,) = panel.lit()
            yield from answer(screen, panel, lit)
        yield from save_and_play(screen, panel)
        yield from screen.until(lambda: panel.lit() == set(screen.view.lit) & {*panel.controls})
        assert Button.DEAL in panel.lit()

    assert first_run(visit).panel.buttons == panel.controls
    assert set(header.driven) == {wire.lamp for wire in panel.controls.values()}


@pytest.mark.parametrize("joystick", [False, True])
def test_an_encoder_is_learnt_and_plays_a_hand(first_run, header, monkeypatch, joystick):
    panel = Joystick(monkeypatch) if joystick else Keyboard()

    def visit(screen):
        yield from screen.until(lambda: not joystick or panel.opened)
        yield from teach_the_switches(screen, panel)
        yield from save_and_play(screen, panel)

    saved = first_run(visit)
    assert (saved.setup.wired, saved.panel.buttons, header.driven) == (set(NEEDED), {}, [])
