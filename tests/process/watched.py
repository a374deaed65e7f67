"""Runs the real command with no script. It prints what is shown, and each line in is a button."""

import sys
import threading
import time

from hardware.signals import Coin, Pressed, Released
from kiosk.cabinet.press_gate import SECONDS_TO_SEE
from kiosk.cli import main
from kiosk.money import credits_text
from kiosk.screen.screen import Screen

emits, drawn = [], threading.Event()
open_screen, show, draw = Screen.__init__, Screen.show, Screen.draw


def opening(screen, settings, emit, **options):
    emits.append(emit)
    open_screen(screen, settings, emit, **options)


def showing(screen, update, now):
    view, page = update.view, update.view.page
    drawn.clear()
    show(screen, update, now)
    words = (page.title, *page.text) if page else (view.mode, credits_text(view.credits))
    print(*words, flush=True)


def drawing(screen, now, idle, waiting):
    due = draw(screen, now, idle, waiting)
    drawn.set()
    return due


def fingers():
    for line in iter(sys.stdin.buffer.raw.readline, b""):
        drawn.wait()
        time.sleep(2 * SECONDS_TO_SEE)
        name = line.decode().strip()
        for signal in [Coin("slot", 5)] if name == "coin" else [Pressed(name), Released(name)]:
            emits[-1](signal)


if __name__ == "__main__":
    Screen.__init__, Screen.show, Screen.draw = opening, showing, drawing
    threading.Thread(target=fingers, daemon=True).start()
    sys.exit(main())
