"""Presses, coins, knocks, time, a full disk and restarts, in any order, through the real floor."""

from collections import deque
from random import Random

import pytest

from hardware.signals import Doubtful, HopperReady, HopperUnready, Paid, Paying
from hardware.system import Refused
from kiosk import system_actions
from kiosk.buttons import Button
from kiosk.cabinet.inputs import Idle, OpenMenu, Press
from kiosk.cabinet.page_content import Tone
from kiosk.cabinet.state import Book, Mode
from kiosk.ledger.audit import audit
from kiosk.loop import dispatcher, peripherals
from kiosk.loop.worker import Tick
from kiosk.money import CREDIT, credits_phrase
from kiosk.service import pay_editor
from tests.rig import panel_with, query
from tests.service_rig import Operator

STEPS = 500
COIN = 2
GAMES = '[cabinet]\ngames = ["jacks-or-better", "blackjack", "higher-or-lower"]\n'
HOPPER = f'[hopper]\nport = "/dev/null"\ncredits_per_coin = {COIN}\n'
CABINETS = {
    "hopper": GAMES + 'coach = "trainer"\n' + HOPPER,
    "small-panel": GAMES + "free_play = true\n" + panel_with("cash_out"),
    "draw-button": GAMES + panel_with("draw", "bet", "service") + HOPPER,
}
HOPPER_PAYS = "SELECT number, amount FROM money WHERE meter = 'cash_out' AND source = 'hopper'"
PLAY_BUTTONS = [button for button in Button if button is not Button.SERVICE]


class Hopper:
    """Stands for the devices. It keeps its own books, and its answers wait to be passed on."""

    def __init__(self, rng):
        self.rng, self.answers = rng, deque()
        self.paid, self.doubted = {}, set()  # by batch

    def read_hopper(self):
        ready = self.rng.random() < 0.9
        self.answers.append(HopperReady(1, 0) if ready else HopperUnready("It is jammed."))

    def dispense(self, batch):
        assert batch.number not in self.paid
        paid = self.rng.choice([batch.coins, self.rng.randint(0, batch.coins)])
        self.paid[batch.number] = paid
        self.answers.append(Paying(batch.number, paid))
        self.settle(batch)

    def settle(self, batch):
        if self.rng.random() < 0.8:
            self.answers.append(Paid(batch.number, self.paid.get(batch.number, 0)))
        else:
            self.doubted.add(batch.number)
            self.answers.append(Doubtful(batch.number, "It was reset."))

    def accept(self, room):
        self.room = room

    def note_saved(self, bookmarks):
        pass

    def learn(self, learning):
        pass

    def close(self):
        pass


class Walk:
    def __init__(self, operator, hopper, rng):
        self.operator, self.hopper, self.rng = operator, hopper, rng
        self.inserted, self.jammed = 0, False

    def step(self):
        if self.hopper.answers and self.rng.random() < 0.4:
            return self.operator.give(self.hopper.answers.popleft())
        weights = {self.press: 70, self.scroll: 14, self.insert: 5, self.knock: 4, self.idle: 2}
        weights |= {self.wait: 1, self.restart: 1, self.jam: 20 if self.jammed else 0.7}
        return self.rng.choices(list(weights), list(weights.values()))[0]()

    def press(self):
        operator, before, heard = self.operator, self.operator.view, len(self.operator.events)
        lit = self.rng.random() < 0.8 and before.lit
        button = self.rng.choice(lit or PLAY_BUTTONS)
        setup, honest = operator.dispatcher.cabinet.setup, self._lamps_tell()
        operator.give(Press(button, before.focus))
        if (
            honest
            and setup is operator.dispatcher.cabinet.setup
            and not operator.dispatcher.cabinet.halted
        ):
            lamp = Button.DEAL if button is Button.DRAW and button not in setup.wired else button
            acted = len(operator.events) > heard or operator.view != before
            assert acted == (lamp in before.lit), (button, operator.shown)

    def _lamps_tell(self):
        view = self.operator.view
        if view.page:  # these pages use the lamps, or the switches, for something else
            return view.page.title != "Lamp Test" and any(key.lit for key in view.keys)
        return view.mode is not Mode.ATTRACT and not self.operator.dispatcher.cabinet.halted

    def scroll(self):
        if "Down" in self.operator.keys:
            self.operator.key(*["Down"] * self.rng.randrange(6)).press("deal")

    def insert(self):
        credits = self.rng.choice([1, 5, 25])
        self.inserted += credits * CREDIT
        self.operator.insert(credits)

    def knock(self):
        self.operator.give(self.rng.choice([OpenMenu(), *[Press(Button.SERVICE)] * 2]))

    def idle(self):
        self.operator.give(Idle())

    def wait(self):
        self.operator.wait(self.rng.choice([1, 25, 400]))

    def jam(self):
        jam = "CREATE TRIGGER jam BEFORE INSERT ON money BEGIN SELECT RAISE(FAIL, 'full'); END"
        query(self.operator.data, "DROP TRIGGER jam" if self.jammed else jam)
        self.jammed = not self.jammed
        self.operator.give(Tick())

    def restart(self):
        if self.jammed:
            self.jam()
        self.hopper.answers.clear()
        self.operator.restart()

    def check(self):
        view, cabinet = self.operator.view, self.operator.dispatcher.cabinet
        waiting = self.operator.ledger.unsaved.amount
        assert len(view.faults) == cabinet.halted + bool(waiting), view.faults
        assert not waiting or view.faults[1].startswith(credits_phrase(waiting))
        assert not (view.page and view.table)
        assert self.hopper.room == 0 or not cabinet.halted
        if view.mode is Mode.ATTRACT and not cabinet.halted:
            assert cabinet.setup == self.operator.dispatcher.menu.settings.setup


def no_system(installed):
    raise Refused("This is only a test.")


@pytest.mark.parametrize("cabinet", CABINETS)
def test_whatever_is_done_the_lamps_and_the_books_are_true(cabinet, tmp_path, monkeypatch, capfd):
    rng = Random(cabinet)
    hopper = Hopper(rng)
    monkeypatch.setattr(peripherals, "Devices", lambda *_: hopper)
    monkeypatch.setattr(system_actions, "System", no_system)
    monkeypatch.setattr(
        pay_editor, "return_summary", lambda game: (game.title, Tone.PLAIN)
    )  # for speed
    monkeypatch.setattr(dispatcher, "RETRY_SECONDS", 0.0001)
    operator = Operator(tmp_path, CABINETS[cabinet])
    walk = Walk(operator, hopper, rng)
    try:
        for _ in range(STEPS):
            walk.step()
            walk.check()
        assert not operator.wait(10_000).page
        walk.restart()
        while hopper.answers:
            operator.give(hopper.answers.popleft())
    finally:
        operator.close()
    assert "Traceback" not in capfd.readouterr().err
    assert audit(operator.data)[Book.COIN].total("coin_in") == walk.inserted
    booked = dict(query(operator.data, HOPPER_PAYS))
    certain = {n for n in hopper.paid if n > 0} - hopper.doubted  # a hopper test's is below 0
    assert bool(certain) == (HOPPER in CABINETS[cabinet])
    assert all(booked.get(n, 0) == hopper.paid[n] * COIN * CREDIT for n in certain)
    assert {view.mode for view in operator.views} >= {Mode.PLAY, Mode.SERVICE, Mode.ATTRACT}
