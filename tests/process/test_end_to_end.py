"""The real process, from a byte on a pty to the meters."""

import contextlib
import socket
from pathlib import Path

import pytest

from hardware.panel import DEFAULT_WIRING


class Pins:
    def __init__(self, folder):
        self.connection = socket.socket(socket.AF_UNIX)
        with contextlib.chdir(folder):  # a socket's path must be short
            self.connection.connect("pins")

    def ask(self, verb, pin):
        self.connection.sendall(f"{verb} {pin}\n".encode())
        return self.connection.recv(1) == b"1"

    def press(self, button):
        self.ask("low", DEFAULT_WIRING[button].pin)
        self.ask("high", DEFAULT_WIRING[button].pin)

    def high_lamps(self):
        return {w.lamp for w in DEFAULT_WIRING.values() if w.lamp and self.ask("read", w.lamp)}


def acceptor(protocol, port):
    return f'[[acceptor]]\nprotocol = "{protocol}"\nport = "{port}"\ncoins = {{ 1 = 1, 5 = 5 }}\n'


def test_a_coin_on_the_wire_buys_a_hand_on_the_pins_and_cash_out_reaches_the_meters(kiosk):
    coins = kiosk.start("emulate", "byte")
    kiosk.configure(f'[panel]\nbackend = "gpio"\n{acceptor("byte", coins.read())}')
    entry = [str(Path(__file__).with_name("pin_board.py"))]
    cabinet = kiosk.start(
        "--script", "-", entry=entry, GPIOZERO_PIN_FACTORY="mock", PIN_SOCKET="pins"
    )
    assert cabinet.state()["mode"] == "attract"
    pins = Pins(kiosk.folder)

    def press(button):
        cabinet.send("wait 0.2").state()  # the player gets time to see
        pins.press(button)
        return cabinet.state()

    coins.send("noise", "coin 5")
    assert cabinet.until(lambda state: state["credits"])["credits"] == 5
    assert {13, 24, 25, 26} <= pins.high_lamps()
    assert press("bet")["bet"] == 2
    dealt = press("deal")
    assert (dealt["credits"], dealt["in_round"]) == (3, True)
    assert pins.high_lamps() == {12, 16, 18, 19, 20, 13}
    assert press("hold2")["hands"][0]["held"] == [2]
    drawn = press("deal")
    kept = [a == b for a, b in zip(*(s["hands"][0]["cards"] for s in (dealt, drawn)), strict=True)]
    assert kept == [False, True, False, False, False]
    assert pins.high_lamps() == {DEFAULT_WIRING[button].lamp for button in drawn["lit"]}
    assert press("cash_out")["mode"] == "cash-out"
    assert cabinet.finish() == 0
    meters = kiosk.meters()
    assert (meters["coin_in"], meters["wagered"], meters["credits"]) == (5, 2, 0)
    assert meters["cash_out"] == 3 + drawn["win"]
    assert kiosk.run("verify").status == 0


@pytest.mark.parametrize("protocol", ["byte", "line"])
def test_unplugging_shows_a_message_and_plugging_back_in_recovers(kiosk, protocol):
    coins = kiosk.start("emulate", protocol, "--link", "coins")
    kiosk.configure(acceptor(protocol, coins.read()))
    cabinet = kiosk.start("--mock", "--script", "-")
    assert cabinet.state()["faults"] == []
    coins.send("unplug")
    assert "unplugged" in cabinet.until(lambda state: state["faults"])["faults"][0]
    coins.send("plug").read()
    cabinet.until(lambda state: not state["faults"])
    coins.send("coin 1")
    assert cabinet.until(lambda state: state["credits"])["credits"] == 1


def test_a_cctalk_coin_is_credited_with_the_least_config(kiosk):
    coins = kiosk.start("emulate", "cctalk")
    kiosk.configure(acceptor("cctalk", coins.read()))
    cabinet = kiosk.start("--mock", "--script", "-")

    def credited(state):
        if not state["credits"]:
            coins.send("coin 5")  # it refuses them until the cabinet has enabled it
            cabinet.send("wait 0.3")
        return state["credits"]

    assert cabinet.until(credited)["credits"] % 5 == 0
