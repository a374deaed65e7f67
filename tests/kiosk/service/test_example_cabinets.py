"""The two cabinets of docs/examples.md, from the first coin to the collection."""

import re
import time
from contextlib import closing
from pathlib import Path

import pygame
import pytest
from PIL import Image

from hardware.signals import Pressed
from kiosk import languages, pin_code
from kiosk.cabinet.inputs import OpenMenu
from kiosk.cabinet.view import Update
from kiosk.ledger.audit import audit
from kiosk.screen.screen import Screen
from kiosk.settings.load import load
from tests.hardware.mock_header import pretend_to_be_a_pi
from tests.rig import query
from tests.virtual_encoder import Encoder, needs_proc

PAGE = Path(__file__).parents[3] / "docs" / "examples.md"
HOME_BAR, CLUB = (
    toml.replace("[screen]", '[screen]\nsize = "640x360"\nfullscreen = false')
    for toml in re.findall(r"```toml\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
)
TWO_PAIR = "Ks Kd 4c 4h 9s  2d"
MAGENTA, DOOR_PIN = (255, 0, 255), 2


@pytest.fixture(autouse=True)
def unseen(monkeypatch):
    for driver in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"):
        monkeypatch.setenv(driver, "dummy")


def screen_of(operator):
    hear = operator.peripherals.hear
    screen = Screen(load(operator.config), hear, mock=False, coin_key=False, scripted=False)
    screen.show(Update(operator.view, ()), time.monotonic())
    screen.draw(time.monotonic(), 0)
    screen.poll()
    return closing(screen)


@needs_proc
def test_the_home_bar(make_operator):
    bar = make_operator(f'{HOME_BAR}\n[service]\npin_hash = "{pin_code.hashed("1234")}"')

    def close_and_open(*numbers):
        for number in numbers:
            for closed in (1, 0):
                encoder.set("Button", number, closed)
                screen.poll()
            while not bar.signals.empty():
                signal = bar.signals.get()
                bar.press(signal.button) if isinstance(signal, Pressed) else bar.give(signal)

    with screen_of(bar) as screen:
        encoder = Encoder()
        screen.poll()
        close_and_open(7, 9)  # which the config does not name
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.event.Event(kind, key=pygame.K_i))
        for credits in (50, 100):
            close_and_open(8)
            bar.until(lambda credits=credits: bar.view.credits >= credits)
        assert (bar.view.credits, bar.view.faults) == (100, ())
        bar.stack(TWO_PAIR, "jacks-or-better")
        close_and_open(5, 0, 1, 2, 3, 5)
        assert bar.view.credits == 200
    bar.key("Cash out").give(OpenMenu()).enter("1234")
    bar.go("Pays and cash", "Attendant pay No. 1").key("Paid").go("Collection")
    assert bar.rows == {"Coins of $0.25": ("2", "$0.50")}
    bar.key("Count", "Next", "Collect")
    books = audit(bar.data)["coin"]
    assert (books.credits, books.owed_total, books.cash_box) == (0, 0, 0)


def test_the_german_club(make_operator, coin_bus, tmp_path, monkeypatch):
    header = pretend_to_be_a_pi(monkeypatch)
    header.grounded.add(DOOR_PIN)
    bus, german = coin_bus[0], languages.load("de", tmp_path)[0]
    Image.new("RGB", (200, 100), MAGENTA).save(tmp_path / "club.png")
    club = make_operator(CLUB.replace("/dev/serial/by-id/usb-my-cctalk", str(tmp_path / "bus")))
    with screen_of(club):
        logo = pygame.mask.from_threshold(pygame.display.get_surface(), MAGENTA, (1, 1, 1))
        assert logo.count() > 1000
    club.go("Pays and cash", "Hopper refill").key("Step", *["More 10"] * 3, "Record")
    club.press("service").until(lambda: bus.coins.accepts(5))
    for channel, path in ((4, 2), (5, 1), (3, 1)):  # 1 € to the hopper, 2 € and 50 cents to the box
        assert bus.coins.insert(channel, path)
    club.until(lambda: club.view.credits == 3500).stack(TWO_PAIR, "jacks-or-better")
    club.press("max_bet", "hold1", "hold2", "hold3", "hold4", "draw", "cash_out")
    club.until(lambda: club.meters.total("cash_out") == 4000 and club.view.lit)
    assert (bus.hopper.paid, club.view.faults) == (4, ())
    header.release(DOOR_PIN)
    club.until(lambda: query(club.data, "SELECT 1 FROM log WHERE text = 'The door was opened'"))
    club.go("Pays and cash", "Collection")
    said = " ".join(german.say(club.page.text[0]).split())
    assert said == "Soll in der Kasse: 25 Credits (2,50 €)."
    club.key("Count", "Next", "Collect")
    books = audit(club.data)["coin"]
    assert (books.credits, books.cash_box, books.hopper_level) == (0, 0, 27 * 1000)
