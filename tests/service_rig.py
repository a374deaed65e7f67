"""The real dispatcher, menu, ledger, config and devices, worked by buttons on a fake clock."""

import json
import time
from functools import partial
from queue import Empty, SimpleQueue
from random import Random
from socket import gethostname

from hardware.signals import Coin, FoundDown, Pressed, Released
from hardware.system.addresses import addresses
from kiosk import languages
from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.inputs import OpenGame, Press, Stack
from kiosk.cabinet.page_content import LargeText, ReturnPlot
from kiosk.cabinet.state_line import state_line
from kiosk.cabinet.step import boot
from kiosk.cabinet.view import Update
from kiosk.cards.card import parse_cards
from kiosk.ledger.identity import cabinet_id
from kiosk.ledger.ledger import Ledger
from kiosk.ledger.state_reader import meters_in
from kiosk.loop.dispatcher import Dispatcher
from kiosk.loop.peripherals import Peripherals
from kiosk.loop.worker import Tick, Worker
from kiosk.service.menu_config import MenuConfig
from kiosk.service.menu_page import SOURCE
from kiosk.settings.load import load
from kiosk.text import code_of

TIMEOUT_SECONDS = 30  # only so that a hang ends
MOST_ITEMS = 120


class Operator:
    def __init__(self, folder, toml=""):
        self.config, self.data = folder / "cabinet.toml", folder / "data"
        self.config.write_text(toml)
        self.views, self.events, self.announced, self.logged = [], [], [], []
        self.skipped = 0.0
        self.held_buttons = {}
        self.worker = None
        self.restart()

    def restart(self):
        self.close()
        settings, self.signals, self.errors = load(self.config), SimpleQueue(), []
        self.ledger, self.worker = Ledger(self.data), Worker(self.errors.append)
        self.ledger.log = partial(self._log, self.ledger.log)
        self.peripherals = Peripherals(settings, self.signals.put, mock=True, cautious=False)
        self.peripherals.open(self.ledger.bookmarks)
        start = boot(settings.setup, self.ledger.state)
        menu_config = MenuConfig(
            settings, self.config, self.data, clock=self._now, held_buttons=self.held_buttons
        )
        parts = menu_config, self.ledger, start, Random(1), self.peripherals, self.worker
        self.dispatcher = Dispatcher(*parts, self._publish)
        self.dispatcher.begin()
        self.worker.start(self.dispatcher)
        return self.give(Tick())

    def close(self):
        if self.worker:
            self.dispatcher.close()
            self.peripherals.shut_down()
            self.worker.close()
            self.ledger.close()
            self.worker = None

    def _now(self):
        return self.skipped  # only `wait` moves it, so a busy machine changes nothing

    def _log(self, write, kind, source, text=""):
        if source == SOURCE:
            self.logged.append(text)
        write(kind, source, text)

    def _publish(self, message):
        if isinstance(message, Update):
            self.views.append(message.view)
            self.events += message.events
        else:
            self.announced.append(message)

    def give(self, *jobs):
        """Returns once all that they set going has ended."""
        for job in jobs:
            self._note_held(job)
            done, deadline = self.worker.submit(job), time.monotonic() + TIMEOUT_SECONDS
            while not done.done() or self.worker.has_background_jobs:
                assert not self.errors, self.errors
                assert time.monotonic() < deadline
                time.sleep(0.0005)
            done.result()
        return self

    def _note_held(self, job):
        """As the main loop does, before it passes a signal on."""
        if isinstance(job, Pressed | FoundDown):
            self.held_buttons[job.button] = self._now()
        elif isinstance(job, Released):
            self.held_buttons.pop(job.button, None)

    def until(self, holds):
        """Passes on what the devices say."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not holds():
            assert time.monotonic() < deadline, self.shown
            try:
                self.give(self.signals.get(timeout=0.02))
            except Empty:
                self.give(Tick())
        return self

    def wait(self, seconds):
        self.skipped += seconds
        return self.give(Tick())

    def insert(self, credits):
        return self.give(Coin("coin acceptor", credits))

    def stack(self, cards, game=None):
        return self.give(*[OpenGame(game)] * bool(game), Stack(parse_cards(cards)))

    def press(self, *buttons):
        return self.give(*(Press(Button(button)) for button in buttons))

    def key(self, *labels):
        for label in labels:
            assert label in self.keys, f"no lit key says {label}: {self.shown}"
            self.press(self.keys[label])
        return self

    def find(self, label):
        for _ in range(MOST_ITEMS):
            if self.shown["page"]["selected"] == label:
                return self
            self.key("Down")
        raise AssertionError(f"there is no {label}: {self.shown}")

    def go(self, *labels):
        """Opens the menu if need be, and chooses each row in turn."""
        if not self.page:
            self.press("service")
        for label in labels:
            self.find(label).press("hold5")
        return self

    def enter(self, pin):
        return self.press(*(HOLDS[int(digit) - 1] for digit in pin), "deal")

    @property
    def proper_names(self):
        """Those on the Language and About pages, which are the same in every language."""
        computer = cabinet_id(None, self.data), gethostname(), *addresses()
        return {"Card Cabinet", *languages.BUILT_IN.values(), *computer}

    def untranslated(self):
        """The plain words in all that the menu has shown or logged."""
        views = [view for view in self.views if view.page]
        words = [words for view in views for words in words_on(view.page, view.keys)]
        return plain_words([*words, *self.logged])

    @property
    def view(self):
        return self.views[-1]

    @property
    def page(self):
        return self.view.page

    @property
    def rows(self):
        return {row.cells[0]: row.cells[1:] for row in self.page.rows}

    @property
    def shown(self):
        return json.loads(state_line(self.view))

    @property
    def keys(self):
        return {label: button for button, label in self.shown["soft_keys"].items()}

    @property
    def meters(self):
        return meters_in(self.data)["coin"]


def words_on(page, keys=()):
    yield from (page.title, *page.text, *page.headings, page.position, page.message)
    yield from (cell for row in page.rows for cell in row.cells)
    yield from (key.label for key in keys)
    if isinstance(page.figure, LargeText):
        yield page.figure.text
    elif isinstance(page.figure, ReturnPlot):
        yield from (band.label for band in page.figure.spreads)


def plain_words(strings):
    """The plain strings with letters among these, and among the values of those that are Texts."""
    parts = (part for words in strings for part in _plain_parts(code_of(words)))
    return {part for part in parts if any(map(str.isalpha, part))}


def _plain_parts(code):
    if isinstance(code, str):
        yield code
    elif isinstance(code, dict):
        inner = [code.get(key) for key in ("between", "upper", "lower", "sentence")]
        for part in (*inner, *code.get("parts", ()), *code.get("values", {}).values()):
            yield from _plain_parts(part)


def every_page(operator):
    """Opens every row that leads to a page, and yields each view. It changes no setting."""
    if not operator.page:
        operator.press("service")
    yield operator.view
    seen = set()
    while (label := operator.shown["page"]["selected"]) and label not in seen:
        seen.add(label)
        here = operator.page.title
        changes_at_once = here in ("Games", "Theme", "Language") or label in (
            "Free play",
            "Coach",
            "Speed",
        )
        one_of_many = here == "Pay Tables" and len(seen) > 1
        if "hold5" in operator.view.lit and not (
            changes_at_once or one_of_many or "Learn" in label
        ):
            yield from every_page(operator.press("hold5"))
            _leave(operator)
            assert operator.page.title == here
        if "Down" in operator.keys:
            operator.key("Down")
            if operator.page.selected == 0:
                yield operator.view


def _leave(operator):
    if operator.page.title == "Switch Test":
        operator.press("hit", "hit", "hit")
    else:
        operator.press("deal" if "1" in operator.keys else "hold1")
