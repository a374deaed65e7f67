"""The real process on an emulated ccTalk bus that keeps its own books."""

import pytest

from hardware.cctalk.emulator.bus import EmulatedBus
from hardware.serial_port.emulator_server import EmulatorServer
from tools.waiting import wait_for


@pytest.fixture
def bus(kiosk):
    server = EmulatorServer(EmulatedBus(), kiosk.folder / "bus")
    server.bus.hopper.coins_per_second = 400
    server.bus.hopper.give_up_seconds = 0.1
    port = f'port = "{server.path}"'
    acceptor = f'[[acceptor]]\nprotocol = "cctalk"\n{port}\ncoins = {{ 1 = 1, 2 = 5 }}'
    kiosk.configure(f"[cabinet]\ncredit_limit = 8\n{acceptor}\n[hopper]\n{port}")
    yield server.bus
    server.close()


def start(kiosk):
    return kiosk.start("terminal", "--mock", "--script", "-")


def figures(kiosk):
    assert kiosk.run("verify").status == 0
    meters = kiosk.meters()
    return meters["credits"], meters["cash_out"], meters["pending"]


def test_a_script_that_ends_on_cash_out_waits_for_every_batch(kiosk, bus):
    kiosk.play("coin 300\npress cash_out")
    assert (bus.hopper.orders, bus.hopper.paid, figures(kiosk)) == ([255, 45], 300, (0, 300, 0))


def test_a_hopper_that_runs_empty_tilts_and_the_attendant_pays_the_rest(kiosk, bus):
    bus.hopper.refill(4)
    cabinet = start(kiosk).send("coin 10", "press cash_out")
    assert cabinet.until(lambda state: state["lit"] and state["faults"])["faults"] == [
        "Hopper is empty. Refill it."
    ]
    bus.hopper.refill(100)
    cabinet.until(lambda state: not state["faults"])
    assert "No. 1" in kiosk.run("meters").output
    assert (bus.hopper.paid, figures(kiosk)) == (4, (0, 10, 0))


@pytest.mark.parametrize(("mishap", "after"), [(None, (0, 20, 0)), ("power_cut", (0, 0, 20))])
def test_a_kill_in_mid_payout_never_pays_again(kiosk, bus, mishap, after):
    bus.hopper.coins_per_second = 0.001
    cabinet = start(kiosk).send("coin 20", "press cash_out")
    wait_for(lambda: bus.hopper.paying)
    cabinet.kill()
    if mishap:
        bus.power_cut()
    bus.hopper.coins_per_second = 400
    start(kiosk).until(lambda state: state["lit"])
    assert (bus.hopper.orders, figures(kiosk)) == ([20], after)
    assert ("No. 1, 20 credits" in kiosk.run("meters").output) == bool(mishap)


def test_a_coin_taken_just_after_a_kill_is_credited_once_and_the_limit_is_kept(kiosk, bus):
    bus.coins.watchdog_seconds = 3600
    cabinet = start(kiosk)
    wait_for(lambda: bus.coins.accepts(1))
    bus.coins.insert(1)
    cabinet.until(lambda state: state["credits"] == 1)
    cabinet.kill()
    assert bus.coins.insert(2)
    cabinet = start(kiosk)
    cabinet.until(lambda state: state["credits"] == 6)
    wait_for(lambda: bus.coins.accepts(1) and not bus.coins.accepts(2))
    assert cabinet.finish() == 0
    assert not bus.coins.accepts(1)
    assert kiosk.play("wait 0.5\nstate")[0]["credits"] == 6


def test_mock_money_is_refused_when_the_hopper_is_not_on_a_pty(kiosk):
    kiosk.configure(f'[hopper]\nport = "{kiosk.folder}/usb-hopper"')
    done = kiosk.run("terminal", "--mock", "--script", "-", script="coin 5")
    assert (done.status, kiosk.meters()["coin_in"]) == (2, 0)
    assert "a real hopper" in done.errors


def test_a_hopper_limit_set_in_the_menu_applies_to_the_next_cash_out(kiosk, bus):
    settings, limit = "hold2 hold2 hold5", "hold2 " * 7 + "hold5"
    script = f"coin 5\npress service {settings} {limit} hold3 hold5 service cash_out"
    kiosk.play(script, "terminal")
    assert "max_payout = 1" in kiosk.config.read_text()
    assert (bus.hopper.orders, figures(kiosk)) == ([], (0, 5, 0))
