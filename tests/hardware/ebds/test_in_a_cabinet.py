"""The emulator's commands, over a pty, into the real dispatcher and ledger."""

from contextlib import closing

import pytest

from hardware.ebds.emulator.commands import EbdsEmulator
from hardware.ebds.emulator.device import EmulatedEbdsAcceptor
from hardware.serial_port import polled_port
from hardware.serial_port.settings import Parity, Port
from kiosk.errors import InputError
from kiosk.service import wizard
from tests.rig import settings_of
from tests.service_rig import Operator

CONFIG = '[[acceptor]]\nprotocol = "ebds"\nport = "{}"\ncoins = {{ {} }}\n'


class Slot:
    def __init__(self, folder):
        self.device = EmulatedEbdsAcceptor()
        self.device.move_seconds = 0.02
        self.emulator = EbdsEmulator(self.device)
        self.port = self.emulator.open_port(folder / "bills")
        self.operator = Operator(folder, CONFIG.format(self.port.path, "1 = 2.5"))

    def obey(self, command, rest=""):
        if command == "bill":
            self.operator.until(lambda: self.device.ready)
        self.emulator.obey(self.port, command, rest)

    def close(self):
        self.operator.close()
        self.port.close()


@pytest.fixture
def slot(tmp_path, monkeypatch):
    monkeypatch.setattr(polled_port, "TURN_SECONDS", 0.01)
    monkeypatch.setattr(polled_port, "RETRY_SECONDS", 0.01)
    with closing(Slot(tmp_path)) as slot:
        yield slot


def test_a_bill_is_credited_after_a_fault_and_a_pulled_cable(slot):
    operator = slot.operator
    slot.obey("error", "Cassette")
    operator.until(lambda: "has no stacker" in "".join(operator.shown["faults"]))
    slot.port.unplug()
    operator.until(lambda: "is unplugged" in "".join(operator.shown["faults"]))
    slot.obey("unjam")
    slot.port.plug()
    slot.obey("bill", "1")
    assert operator.until(lambda: operator.shown["credits"]).shown["credits"] == 2.5
    assert not operator.shown["faults"]


def test_the_wizard_learns_a_bill(slot):
    operator = slot.operator
    menu = operator.dispatcher.menu
    menu.open(wizard.CoinWizard(menu))
    operator.wait(0).until(lambda: slot.device.insert(3))
    operator.until(lambda: "OK" in operator.keys).key("+10", "OK", "Save")
    operator.until(lambda: slot.device.insert(3))
    assert operator.until(lambda: operator.shown["credits"]).shown["credits"] == 11


@pytest.mark.parametrize(
    ("command", "rest", "words"),
    [("bill", "8", "from 1 to 7"), ("error", "fire", "failure"), ("jam", "2", "takes nothing")],
)
def test_a_bad_command_says_what_is_wanted(command, rest, words):
    with pytest.raises(InputError, match=words):
        EbdsEmulator(EmulatedEbdsAcceptor()).obey(None, command, rest)


def test_the_port_is_9600_7e1_and_there_are_seven_codes():
    [acceptor] = settings_of(CONFIG.format("p", "7 = 1")).acceptors
    assert acceptor.port == Port("p", 9600, Parity.EVEN, 7)
    with pytest.raises(InputError, match="from 1 to 7"):
        settings_of(CONFIG.format("p", "8 = 1"))
