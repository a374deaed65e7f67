"""Which serial port is on pins 14 and 15 differs from one Pi to the next."""

import pytest

from kiosk.doctor import config
from kiosk.doctor.finding import Verdict
from kiosk.wiring.connections import connections
from tests.kiosk.doctor.test_doctor import ACCEPTOR, Pi, pytestmark  # noqa: F401

# The ports that it has, with the one that serial0 leads to first.
PI_4, PI_4_WITHOUT_BLUETOOTH = ("ttyS0", "ttyAMA0"), ("ttyAMA0",)
PI_5, PI_5_WITH_UART0, PI_5_RELINKED = (
    ("ttyAMA10",),
    ("ttyAMA10", "ttyAMA0"),
    ("ttyAMA0", "ttyAMA10"),
)


@pytest.fixture
def make_pi(tmp_path, monkeypatch):
    def make_pi(nodes, port):
        pi = Pi(tmp_path, monkeypatch)
        for name in ("serial0", "ttyAMA0"):
            (tmp_path / "dev" / name).unlink()
        for name in nodes:
            pi.write(f"dev/{name}", "").chmod(0o660)
        (tmp_path / "dev/serial0").symlink_to(nodes[0])
        pi.config = 'cabinet.games = ["higher-or-lower"]\n' + ACCEPTOR.replace("serial0", port)
        return pi

    return make_pi


def complaints(pi):
    return [*config.check(pi.system), *pi.complaints()]


def drawn_on_the_header(pi):
    return {14, 15} <= {wire.pin for wire in connections(pi.system.settings, pi.root)}


@pytest.mark.parametrize(
    ("nodes", "port", "right"),
    [
        (PI_5, "serial0", "ttyAMA0"),
        (PI_5_WITH_UART0, "serial0", "ttyAMA0"),
        (PI_5_WITH_UART0, "ttyS0", "ttyAMA0"),
        (PI_4, "ttyAMA0", "serial0"),
    ],
)
def test_a_port_that_is_not_on_the_header_is_a_fault(make_pi, nodes, port, right):
    pi = make_pi(nodes, port)
    [finding] = complaints(pi)
    assert (finding.verdict, f'port = "/dev/{right}"' in finding.text) == (Verdict.FAULT, True)
    assert not drawn_on_the_header(pi)


@pytest.mark.parametrize(
    ("nodes", "port"),
    [
        (PI_5_WITH_UART0, "ttyAMA0"),
        (PI_5_RELINKED, "serial0"),
        (PI_4, "serial0"),
        (PI_4, "ttyS0"),
        (PI_4_WITHOUT_BLUETOOTH, "ttyAMA0"),
    ],
)
def test_the_port_on_the_header_passes(make_pi, nodes, port):
    pi = make_pi(nodes, port)
    assert (complaints(pi), drawn_on_the_header(pi)) == ([], True)


def test_a_pi_5_is_told_to_turn_its_headers_port_on(make_pi):
    [finding] = complaints(make_pi(PI_5, "ttyAMA0"))
    assert "do_serial_hw 0" in finding.mend


def test_the_debug_socket_may_be_used_by_its_own_name(make_pi):
    pi = make_pi(PI_5, "ttyAMA10")
    assert (complaints(pi), drawn_on_the_header(pi)) == ([], False)


@pytest.mark.parametrize(("nodes", "faults"), [(PI_5, 0), (PI_4, 1)])
def test_a_console_on_the_debug_socket_leaves_pins_14_and_15_free(make_pi, nodes, faults):
    pi = make_pi(nodes, "serial0")
    pi.config = '[[acceptor]]\nprotocol = "pulse"\npin = 15\ninhibit_pin = 14'
    pi.write("sys/class/tty/console/active", f"{nodes[0]} tty1")
    assert len(pi.complaints()) == faults
