"""The real process: the menu by script, and what an unattended cabinet does with a fault."""

import socket

import pytest

from kiosk.ledger.file_names import FILE_NAME
from tests.process.conftest import PATIENCE


@pytest.fixture
def systemd(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(str(tmp_path / "notify"))
        listener.settimeout(PATIENCE)
        yield listener


@pytest.mark.parametrize("front_end", [(), ("terminal",)])
def test_a_script_works_the_menu_and_the_coach(kiosk, front_end):
    script = """press service hold5 hold5 hold3 hold3 deal
        state
        press service
        stack Js Jd 2c 7h 9s
        game jacks-or-better
        press deal bet
        state"""
    added, hinted = kiosk.play(script, *front_end, "--free-play")
    assert (added["mode"], added["page"]["message"]) == ("service", "Added 2 credits")
    assert hinted["coach"] == "Best play: hold Js Jd"
    assert (kiosk.meters()["service_in"], kiosk.run("verify").status) == (2, 0)


def test_a_broken_config_stays_on_screen_until_it_is_mended(kiosk, systemd):
    kiosk.configure("[cabinet]\nfree_ply = true")
    cabinet = watched(kiosk, systemd)
    assert 'did you mean "free_play"' in cabinet.read()
    kiosk.configure("[cabinet]\nfree_play = true")
    read_until(cabinet, "attract")
    cabinet.process.terminate()
    assert cabinet.finish() == 0


def test_a_damaged_ledger_is_restored_from_the_buttons(kiosk, systemd):
    kiosk.play("coin 9")
    assert kiosk.run("backup").status == 0
    damage = b"\xff" * 5000
    (kiosk.data / FILE_NAME).write_bytes(damage)
    cabinet = watched(kiosk, systemd)
    assert "damaged" in cabinet.read()
    cabinet.send("coin")
    for button, words in [
        ("service", "Repair"),
        ("hold5", "The last good backup is of 20"),
        ("hold3", "Held for you under Pays and cash: 9 credits"),
        ("service", "play 5"),
    ]:
        read_until(cabinet.send(button), words)
    cabinet.process.terminate()
    assert cabinet.finish() == 0
    meters = kiosk.meters()
    assert (meters["credits"], meters["pending"], kiosk.run("verify").status) == (5, 9, 0)
    assert [kept.read_bytes() for kept in kiosk.data.glob(f"*/{FILE_NAME}")] == [damage]


def watched(kiosk, systemd):
    entry = ("-m", "tests.process.watched")
    cabinet = kiosk.start("--mock", entry=entry, NOTIFY_SOCKET=systemd.getsockname())
    assert systemd.recv(100) == b"READY=1"
    return cabinet


def read_until(cabinet, words):
    while words not in cabinet.read():
        pass
