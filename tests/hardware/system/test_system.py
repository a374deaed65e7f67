"""The real root helper, as a process on a socket. The programs it runs only note their words."""

import json
import os
import pwd
import socket
import subprocess
import sys
import threading
from datetime import UTC, datetime

import pytest

from hardware import system
from hardware.system import Refused, System, sticks
from kiosk.install import layout

ROOT_HELPER = """
import runpy, time
from pathlib import Path
from hardware.system import root_helper
def note(clock, when): Path("log").write_text(f"clock {when:.0f}\\n")
time.clock_settime = note
root_helper.STICK, root_helper.NETWORK_TIME = Path("stick").absolute(), Path("synchronized")
runpy.run_module("hardware.system.steward", run_name="__main__")  # as every installed unit does
"""
PROGRAMS = ("systemctl", "systemd-run", "mount", "umount", "sync", "hwclock")


def volume(path, fstype=None, *, at=None, ro=False, parttype=None, parts=(), tran="usb"):
    fields = {"fstype": fstype, "mountpoints": [at], "ro": ro, "parttype": parttype}
    return {"path": str(path), "tran": tran, **fields, "children": list(parts)}


class Computer:
    def __init__(self, folder):
        self.folder = folder
        self.helpers = []
        self.listener = socket.create_server("socket", family=socket.AF_UNIX)
        (folder / "log").touch()
        for name in PROGRAMS:
            self.program(name, f'echo {name} "$@" >>log')
        self.has()

    def program(self, name, script):
        (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / name).chmod(0o755)

    def has(self, *disks):
        self.program("lsblk", f"echo '{json.dumps({'blockdevices': disks})}'")

    def has_a_stick(self):
        (self.folder / "sda").touch()
        self.has(volume(self.folder / "sda", "vfat"))

    def answers_once(self):
        def accept():
            with self.listener.accept()[0] as line:
                command = (sys.executable, "-c", ROOT_HELPER, pwd.getpwuid(os.getuid()).pw_name)
                root_helper = subprocess.Popen(command, stdin=line, stdout=line)
            root_helper.wait()

        self.helpers.append(threading.Thread(target=accept, daemon=True))
        self.helpers[-1].start()
        return System(installed=True)

    @property
    def did(self):
        for root_helper in self.helpers:
            root_helper.join()
        return (self.folder / "log").read_text().splitlines()


@pytest.fixture
def computer(tmp_path, monkeypatch, pytestconfig):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    monkeypatch.setattr(system, "SOCKET", "socket")
    made = Computer(tmp_path)
    yield made
    made.listener.close()


@pytest.mark.parametrize(("job", "verb"), [("shut_down", "poweroff"), ("restart", "reboot")])
def test_the_power_is_asked_of_systemd(computer, job, verb):
    getattr(computer.answers_once(), job)()
    assert computer.did == [f"systemctl --no-block {verb}"]


def test_the_clock_is_set_to_local_time_and_kept(computer):
    when = datetime(2031, 5, 6, 7, 8)
    computer.answers_once().set_clock(when)
    assert computer.did == [f"clock {when.timestamp():.0f}", "hwclock --systohc"]


def test_a_clock_that_the_network_sets_is_left_alone(computer):
    (computer.folder / "synchronized").touch()
    with pytest.raises(Refused, match="network sets the clock"):
        computer.answers_once().set_clock(datetime(2031, 5, 6))
    assert computer.did == []


def test_an_impossible_year_is_refused(computer):
    with pytest.raises(Refused, match="2025 to 2099") as refusal:
        computer.answers_once().set_clock(datetime(1999, 1, 1, tzinfo=UTC))
    assert refusal.value.text.code["values"] == {"first": 2025, "last": 2099}  # still a Text


@pytest.mark.parametrize("request_", [b"sh\n", b"set-clock $(id)\n", b"\xff" * 500, b"\n"])
def test_nothing_else_can_be_asked(computer, request_):
    computer.answers_once()
    with socket.socket(socket.AF_UNIX) as line:
        line.connect("socket")
        line.sendall(request_)
        assert line.recv(200).startswith(b"refused ")
    assert computer.did == []


def test_a_stick_is_mounted_harmless_then_flushed_and_unmounted(computer):
    computer.has_a_stick()
    with computer.answers_once().usb_stick() as folder:
        assert folder == computer.folder / "stick"
    mount, *after = computer.did
    assert mount.startswith("mount -t vfat -o nosuid,nodev,noexec,")
    assert after == [f"sync --file-system {folder}", f"umount {folder}"]


def test_a_stick_is_read_without_being_written_and_may_be_write_protected(computer):
    computer.has(volume("sda", "vfat", ro=True))
    with computer.answers_once().usb_stick(to_write=False) as folder:
        pass
    mount, *after = computer.did
    assert (",ro sda " in mount, after) == (True, [f"umount {folder}"])


def test_a_roll_back_runs_in_a_unit_of_its_own(computer):
    computer.answers_once().roll_back()
    [command] = computer.did
    assert command.startswith("systemd-run ")
    assert command.endswith(f" {layout.COMMAND} install --roll-back")


def test_a_stick_is_unmounted_when_the_writing_fails(computer):
    computer.has_a_stick()
    with pytest.raises(ZeroDivisionError), computer.answers_once().usb_stick():
        raise ZeroDivisionError
    assert computer.did[-1].startswith("umount")


@pytest.mark.parametrize("mishap", ["pulled", "failed"])
def test_a_write_that_did_not_land_is_reported(computer, mishap):
    computer.has_a_stick()
    with pytest.raises(Refused, match="write it again"), computer.answers_once().usb_stick():
        if mishap == "pulled":
            (computer.folder / "sda").unlink()
        else:
            computer.program("sync", "exit 1")
    assert computer.did[-1].startswith("umount")


def test_with_no_root_helper_the_fix_is_named(computer):
    computer.listener.close()
    with pytest.raises(Refused, match="kiosk doctor"):
        System(installed=True).restart()


def test_a_laptop_is_never_touched(computer):
    laptop = System(installed=False)
    for job in (laptop.shut_down, laptop.restart, lambda: laptop.set_clock(datetime.now())):
        with pytest.raises(Refused, match="Only an installed cabinet"):
            job()
    assert computer.did == []


BOOT_DISK = volume("sda", parts=[volume("sda1", "vfat"), volume("sda2", "ext4", at="/")])
MAC_STICK = [volume("sdb1", "vfat", parttype=sticks.EFI_PARTITION), volume("sdb2", "exfat")]


def test_the_stick_is_told_from_the_boot_disk_an_empty_reader_and_a_hidden_partition(computer):
    card = volume("mmcblk0", "vfat", tran=None)
    computer.has(card, BOOT_DISK, volume("sdb", parts=MAC_STICK), volume("sdc"))
    assert sticks.unmounted().device == "sdb2"


@pytest.mark.parametrize(
    ("disks", "said"),
    [
        ([BOOT_DISK], sticks.NO_STICK),
        ([volume("sdb", "ntfs")], sticks.WRONG_FORMAT),
        ([volume("sdb", "vfat", ro=True)], sticks.LOCKED),
        ([volume("sdb", "vfat"), volume("sdc", "exfat")], sticks.SEVERAL),
    ],
)
def test_a_stick_that_will_not_do_is_explained(computer, disks, said):
    computer.has(*disks)
    with pytest.raises(Refused, match=said):
        sticks.unmounted()


@pytest.mark.skipif(sys.platform != "linux", reason="a Mac lists its volumes in a folder")
def test_a_laptop_uses_the_stick_that_its_desktop_has_opened(computer, monkeypatch):
    monkeypatch.setattr(sticks, "DESKTOP_FOLDERS", (str(computer.folder),))
    monkeypatch.setattr("os.sync", lambda: None)
    computer.has(BOOT_DISK, volume("sdb", "vfat"))
    with pytest.raises(Refused, match="file manager"), System(installed=False).usb_stick():
        pass
    computer.has(BOOT_DISK, volume("sdb", "vfat", at=str(computer.folder)))
    with System(installed=False).usb_stick() as folder:
        assert folder == computer.folder
    assert computer.did == []
