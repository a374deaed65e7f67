"""The real screen over a test cabinet, unseen, on a clock that the test sets."""

import os
from queue import SimpleQueue

import pygame
from msgspec.structs import replace

from hardware.signals import Coin, Pressed, SwitchChanged
from kiosk import coach
from kiosk.buttons import Button
from kiosk.cabinet.inputs import Press, Typed
from kiosk.cabinet.view import Update, view_of
from kiosk.screen.screen import Screen
from kiosk.settings.document import Document
from kiosk.settings.load import settings_from
from kiosk.text import ENGLISH
from tests.extremes import MENU_KEYS, service_view
from tests.rig import Cabinet, Person

os.environ["SDL_VIDEODRIVER"] = os.environ.get("RIG_VIDEODRIVER", "dummy")
os.environ["SDL_AUDIODRIVER"] = "dummy"


class ScreenRig:
    theme = ""  # a name or a folder; patched to walk a tour in another
    language = ENGLISH  # and so is this
    adapts = False  # else a busy computer would change the pictures

    def __init__(
        self,
        toml="",
        size="640x480",
        game=None,
        screen="",
        coin_key=True,
        mock=True,
        cabinet=Cabinet,
        data=None,
        cache=None,
    ):
        toml = f'{toml}\n[screen]\nsize = "{size}"\n{screen}'
        if self.theme:
            toml += f"\ntheme = '{self.theme}'"
        self.cabinet = cabinet(toml, game=game, data=data)
        self.signals = SimpleQueue()
        self.settings = settings_from(Document("cabinet.toml", toml))
        options = {"mock": mock, "coin_key": coin_key, "scripted": False, "demo_seed": 0}
        options |= {"language": self.language, "adapts": self.adapts, "cache": cache}
        self.screen = Screen(self.settings, self.signals.put, **options)
        self.now = self.touched_at = 1000.0
        self.faults, self.coins_falling = (), 0
        if pygame.display.get_init():
            pygame.event.clear()
        self.show(events=())

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.screen.close()
        self.cabinet.close()

    def settings_with(self, **tables):
        changed = {name: replace(getattr(self.settings, name), **tables[name]) for name in tables}
        return replace(self.settings, **changed)

    def show(self, events=None):
        """Hands the screen the cabinet's latest outcome."""
        cabinet = self.cabinet
        view = view_of(
            cabinet.setup, cabinet.state, self.faults, False, self.coins_falling, cabinet.records
        )
        return self.show_view(view, cabinet.events if events is None else events)

    def show_page(self, page, labels=MENU_KEYS, events=()):
        return self.show_view(service_view(self.cabinet, page, labels, self.faults), events)

    def show_view(self, view, events=()):
        self.screen.show(Update(view, events), self.now)
        return self.wait(0)

    def wait(self, seconds):
        """Draws whenever the screen asks to, but at most ten times a second."""
        end = self.now + seconds
        while (due := self.screen.draw(self.now, self.now - self.touched_at)) and self.now < end:
            coach.executor.submit(int).result()  # a fake clock would outrun it
            self.now = min(end, max(due, self.now + 0.1))
        self.due = due
        return self

    def skip(self, seconds):
        """With no frames in between."""
        coach.executor.submit(int).result()
        self.now += seconds
        return self.wait(0)

    def settle(self):
        self.screen.finish(self.now)
        return self.wait(0).wait(5)

    def insert(self, credits):
        self.cabinet.insert(credits)
        return self.show()

    def stack(self, cards):
        self.cabinet.stack(cards)
        return self

    def tap(self, button):
        self.touched_at = self.now
        if press := self.screen.admit(Button(button), self.now):
            self._give(press)
            if isinstance(self.cabinet, Person):
                self.cabinet.coached()
            self.show()
        return self.wait(0)

    def press(self, *buttons):
        """As a patient player does, letting the screen settle first."""
        for button in buttons:
            self.settle().tap(button)
        return self

    def open(self, game):
        self.cabinet.open(game)
        return self.show(())

    def play(self, *buttons):
        """With no animation, and with the coach's answers."""
        for button in buttons:
            for request in self._give(Press(Button(button))):
                self.cabinet.give(coach.answer(request))
        self.touched_at = self.now
        return self.show(())

    def begin(self, button):
        """A press that always counts, and whose animation is still to play."""
        self._give(Press(Button(button)))
        self.touched_at = self.now
        return self.show()

    def _give(self, press):
        """Returns what it asks of the coach."""
        self.asked = self.cabinet.give(press).asked
        return self.asked

    def choose(self, *labels):
        for label in labels:
            self.play(self.cabinet.keys[label])
        return self

    def send(self, kind, **fields):
        """Posts a pygame event, and returns the signals that it became."""
        pygame.event.post(pygame.event.Event(kind, fields))
        return [signal for signal in self.poll() if not isinstance(signal, SwitchChanged)]

    def poll(self):
        self.running = self.screen.poll()
        signals = self.heard = [self.signals.get() for _ in range(self.signals.qsize())]
        for signal in signals:
            if isinstance(signal, Pressed):
                self.tap(signal.button)
            elif isinstance(signal, Typed):
                self.cabinet.give(signal)
                self.show()
            elif isinstance(signal, Coin):
                self.insert(signal.credits)
        return signals

    def click(self, across, down):
        """At these shares of the window."""
        width, height = self.picture.size
        where = {"button": pygame.BUTTON_LEFT, "pos": (across * width, down * height)}
        return self.send(pygame.MOUSEBUTTONDOWN, **where) + self.send(pygame.MOUSEBUTTONUP, **where)

    @property
    def lit(self):
        return set(self.screen.on_show.lit)

    @property
    def picture(self):
        return pygame.display.get_surface()

    @property
    def pixels(self):
        return pygame.image.tobytes(self.picture, "RGB")
