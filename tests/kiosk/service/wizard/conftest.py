import pytest

from hardware.signals import SwitchChanged, Wiring
from kiosk.loop.peripherals import Peripherals
from kiosk.loop.worker import Task
from kiosk.service import wizard
from tests import service_rig
from tests.hardware.mock_header import pretend_to_be_a_pi


class Builder(service_rig.Operator):
    """A control is a BCM number, a joystick's control, or a key."""

    def open(self, page):
        menu = self.dispatcher.menu
        return self.give(Task(lambda: menu.open(page(menu)))).pass_on_signals()

    def offered(self):
        return self.open(wizard.offer).hold("q")  # in English

    def learning(self):
        return self.open(wizard.Introduction).key("Start").pass_on_signals()

    def pass_on_signals(self):
        return self.give(*(self.signals.get() for _ in range(self.signals.qsize())))

    def move(self, control, down, encoder=0):
        if isinstance(control, str):
            on_a_joystick = control.startswith(("button", "hat", "axis"))
            wiring = Wiring.JOYSTICK if on_a_joystick else Wiring.KEY
            return self.give(SwitchChanged(wiring, control, down, encoder=encoder))
        (self.header.ground if down else self.header.release)(control)
        heard = None
        while heard != SwitchChanged(Wiring.PIN, str(control), down):
            self.give(heard := self.signals.get(timeout=service_rig.TIMEOUT_SECONDS))
        return self

    def tap(self, *controls, encoder=0):
        for control in controls:
            self.move(control, True, encoder).move(control, False, encoder)
        return self

    def hold(self, control):
        assert self.move(control, True).wait(2).page.message.startswith("Let go now")
        return self.move(control, False)

    @property
    def asked_for(self):
        return self.page.figure.text


@pytest.fixture
def header(monkeypatch):
    return pretend_to_be_a_pi(monkeypatch)


@pytest.fixture
def make_builder(tmp_path, monkeypatch, header):
    def with_pins(settings, emit, **_):
        return Peripherals(settings, emit, mock=False, cautious=True)

    def make(toml=""):
        made.append(Builder(tmp_path, f"panel.debounce_ms = 0\n{toml}"))
        made[-1].header = header
        return made[-1]

    made = []
    monkeypatch.setattr(service_rig, "Peripherals", with_pins)
    yield make
    for builder in made:
        builder.close()
