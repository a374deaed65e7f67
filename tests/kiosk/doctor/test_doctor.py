"""A healthy Pi made of files, on which each test sets one trap."""

import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from hardware import board
from hardware.panel import chip
from kiosk.bundled_files import bundled
from kiosk.cli import doctor, main
from kiosk.doctor import display
from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import Verdict
from kiosk.ledger.file_names import LOCK_NAME
from kiosk.ledger.lock import Lock
from kiosk.settings.load import load

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc and runs GNU sed")

GROUPS = ("card-cabinet", "video", "render", "input", "audio", "gpio")
ACCEPTOR = '[[acceptor]]\nprotocol = "cctalk"\nport = "/dev/serial0"\ncoins = { 1 = 1 }\n'
CMDLINE, CONFIG_TXT = "boot/firmware/cmdline.txt", "boot/firmware/config.txt"


class Pi:
    def __init__(self, root, monkeypatch):
        self.root, self.patch = root, monkeypatch
        self.label, self.holders, self.config = "pinctrl-rp1", {}, ACCEPTOR
        self.installed = True
        listed = [f"{name}:x:{70000 + number}:" for number, name in enumerate(GROUPS)]
        self.write("etc/group", "\n".join([*listed, f"dialout:x:{os.getgid()}:"]))
        unit = bundled("systemd", "card-cabinet.service").read_text()
        self.write("etc/systemd/system/card-cabinet.service", unit)
        self.write("sys/class/drm/card1-HDMI-A-1/status", "connected\n")
        self.write("sys/class/tty/console/active", "tty1\n")
        self.write("proc/asound/cards", " 0 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0\n  vc4\n")
        self.write(CONFIG_TXT, "#dtparam=spi=on\ndtparam=i2c_arm=off\n")
        self.write("run/card-cabinet-steward.socket", "")
        for device in ("dri/card1", "gpiochip15", "ttyAMA0"):
            self.write(f"dev/{device}", "").chmod(0o660)
        (root / "dev/serial0").symlink_to("ttyAMA0")
        inode = self.write(f"data/{LOCK_NAME}", "").stat().st_ino
        self.write("proc/locks", f"1: POSIX  ADVISORY  WRITE 7 b3:02:{inode} 0 9\n")
        self.systemd_says()
        self.program("vcgencmd", "echo throttled=0x0")
        self.lgpio = SimpleNamespace(
            gpiochip_open=lambda number: number,
            gpiochip_close=lambda handle: None,
            gpio_get_chip_info=lambda handle: [0, 54, "", self.label],
            gpio_get_line_info=lambda handle, pin: [0, pin, 0, "", self.holders.get(pin, "")],
        )
        self.has_free(10**10)
        monkeypatch.setenv("PATH", f"{root}/bin:{os.environ['PATH']}")
        monkeypatch.setitem(sys.modules, "lgpio", self.lgpio)
        monkeypatch.setattr(chip, "DEVICES", root / "dev")
        monkeypatch.setattr(board, "MOUNTS_FILE", self.write("mounts", "sd / ext4 rw 0 0"))
        monkeypatch.setattr(display, "LIBRARIES", {})

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)
        return self.root / name

    def program(self, name, script):
        self.write(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)

    def systemd_says(self, **changes):
        said = {"ActiveState": "active", "NRestarts": 0, "UnitFileState": "enabled"} | changes
        cases = " ".join(f"{name}) echo {value};;" for name, value in said.items())
        self.program("systemctl", f"case $4 in {cases} esac")

    def has_free(self, size):
        self.patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=size))

    @property
    def system(self):
        config = self.write("cabinet.toml", self.config)
        return CheckedSystem(
            load(config), config, self.root / "data", self.installed, True, self.root
        )

    def complaints(self):
        system = self.system
        found = [finding for module in doctor.CHECKS for finding in module.check(system)]
        return [finding for finding in found if finding.verdict is not Verdict.OK]

    def follow(self, mend):
        """Runs the part of a mend that edits a boot file."""
        command = mend.partition(" && ")[0].replace("sudo ", "").replace(" /boot", " boot")
        subprocess.run(command, shell=True, cwd=self.root, check=True, capture_output=True)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    return Pi(tmp_path, monkeypatch)


def test_a_healthy_running_cabinet_has_no_complaint(pi):
    pi.holders = {5: "lg", 12: "lg", 14: "a pin that the cabinet does not use"}
    assert pi.complaints() == []


HDMI = "sys/class/drm/card1-HDMI-A-1"
FAULTS = {
    "no EGL": (lambda pi: display.LIBRARIES.update({"libNoEGL.so": "libegl1"}), "install libegl1"),
    "no screen": (lambda pi: pi.write(f"{HDMI}/status", "disconnected"), "video=HDMI-A-1"),
    "no KMS": (lambda pi: shutil.rmtree(pi.root / HDMI), "dtoverlay=vc4-kms-v3d"),
    "no lgpio": (lambda pi: pi.patch.setitem(sys.modules, "lgpio", None), "python3-lgpio"),
    "empty lgpio": (lambda pi: vars(pi.lgpio).clear(), "pip uninstall --yes lgpio"),
    "wrong chip": (lambda pi: setattr(pi, "label", "gpio-brcmstb"), "apt full-upgrade"),
    "pin taken": (lambda pi: pi.holders.update({8: "spi0 CS0"}), "config.txt"),
    "no groups": (lambda pi: pi.write("etc/group", f"dialout:x:{os.getgid()}:"), "kiosk install"),
    "barred device": (lambda pi: (pi.root / "dev/gpiochip15").chmod(0o600), "kiosk install"),
    "console": (lambda pi: pi.write("sys/class/tty/console/active", "ttyAMA0 tty1"), "cmdline.txt"),
    "UART off": (lambda pi: (pi.root / "dev/serial0").unlink(), "do_serial_hw"),
    "unplugged": (lambda pi: setattr(pi, "config", ACCEPTOR.replace("serial0", "x")), "by-id"),
    "overlay": (lambda pi: pi.write("mounts", "root / overlay rw 0 0"), "disable_overlayfs"),
    "full disk": (lambda pi: pi.has_free(10**6), "apt clean"),
    "low voltage": (lambda pi: pi.program("vcgencmd", "echo throttled=0x50005"), "supply"),
    "crashing": (lambda pi: pi.systemd_says(ActiveState="activating"), "journalctl"),
    "disabled": (lambda pi: pi.systemd_says(UnitFileState="disabled"), "kiosk install"),
    "no root helper": (lambda pi: shutil.rmtree(pi.root / "run"), "kiosk install"),
}
WARNINGS = {
    "no inhibit": (
        lambda pi: setattr(pi, "config", ACCEPTOR.replace("cctalk", "byte")),
        "inhibit_pin",
    ),
    "no sound": (lambda pi: pi.write("proc/asound/cards", "--- no soundcards ---"), "aplay"),
    "wrong card": (lambda pi: setattr(pi, "config", ACCEPTOR + '[sound]\ncard = "USB"'), "[sound]"),
    "mock": (lambda pi: setattr(pi, "config", ACCEPTOR + '[panel]\nbackend = "mock"'), "backend"),
    "nearly full": (lambda pi: pi.has_free(10**8), "apt clean"),
    "was low": (lambda pi: pi.program("vcgencmd", "echo throttled=0x50000"), "supply"),
    "was hot": (lambda pi: pi.program("vcgencmd", "echo throttled=0x80000"), "fan"),
    "restarted": (lambda pi: pi.systemd_says(NRestarts=3), "journalctl"),
}


@pytest.mark.parametrize("trap", [*FAULTS, *WARNINGS])
def test_each_trap_is_found_alone_with_its_mend(pi, trap):
    set_trap, mend = (FAULTS | WARNINGS)[trap]
    set_trap(pi)
    [finding] = pi.complaints()
    assert finding.verdict is (Verdict.FAULT if trap in FAULTS else Verdict.WARNING)
    assert mend in finding.mend


@pytest.mark.parametrize("line", ["dtparam=spi=on", "dtparam=i2c_arm=on\r", "dtoverlay=w1-gpio"])
def test_the_command_given_turns_off_an_interface_on_the_panels_pins(pi, line):
    pi.write(CONFIG_TXT, f"dtparam=audio=on\n{line}\n")
    [finding] = pi.complaints()
    pi.follow(finding.mend)
    assert pi.complaints() == []
    assert (pi.root / CONFIG_TXT).read_text().startswith("dtparam=audio=on\n#dt")


@pytest.mark.parametrize(
    ("trap", "name", "mended"),
    [
        ("console", CMDLINE, "console=tty1 rootwait\n"),
        ("no screen", CMDLINE, "console=tty1 rootwait video=HDMI-A-1:1280x720@60D\n"),
        ("no KMS", CONFIG_TXT, "\n[all]\ndtoverlay=vc4-kms-v3d\n"),
    ],
)
def test_the_command_given_mends_the_boot_file(pi, trap, name, mended):
    pi.write(CMDLINE, "console=serial0,115200 console=tty1 rootwait\n")
    FAULTS[trap][0](pi)
    pi.follow(pi.complaints()[0].mend)
    text = (pi.root / name).read_text()
    assert text == mended if trap == "console" else text.endswith(mended)


def test_a_missing_light_controller_is_named_once(pi):
    pi.config += '[lights]\nport = "/dev/ttyUSB0"\n'
    [finding] = pi.complaints()
    assert "/dev/ttyUSB0 is not there" in finding.text
    pi.write("dev/ttyUSB0", "").chmod(0o660)
    assert pi.complaints() == []


def test_low_voltage_is_seen_without_vcgencmd(pi):
    pi.program("vcgencmd", "exit 1")
    pi.write("sys/class/hwmon/hwmon2/name", "rpi_volt\n")
    pi.write("sys/class/hwmon/hwmon2/in0_lcrit_alarm", "1\n")
    assert [finding.text for finding in pi.complaints()] == ["the voltage is too low"]


def test_a_user_who_lacks_a_group_is_told_to_join_it(pi):
    pi.installed = False
    pi.patch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    pi.patch.setenv("SDL_VIDEODRIVER", "kmsdrm")
    pi.patch.setattr(os, "access", lambda path, _: path.name != "ttyAMA0")
    assert [finding.mend.split()[:4] for finding in pi.complaints()] == [
        ["sudo", "usermod", "-aG", "dialout"]
    ]


def test_a_running_cabinet_is_known_by_its_lock(pi):
    system = replace(pi.system, root=pi.root.parents[-1])
    assert not system.running
    holder = Lock(system.data)
    assert system.running
    holder.close()


@pytest.mark.parametrize(
    ("driver", "status", "said"),
    [("dummy", 0, "is dummy"), ("offscreen", 1, "only its offscreen"), ("none", 1, "cannot open")],
)
def test_the_command_tries_real_sdl_and_exits_1_on_a_fault(
    tmp_path, monkeypatch, capsys, driver, status, said
):
    monkeypatch.setenv("SDL_VIDEODRIVER", driver)
    monkeypatch.setattr(doctor, "CHECKS", [display])
    monkeypatch.setattr(doctor.odds, "check", lambda _: ())  # slow, for every game
    assert main(["doctor", "--config", os.devnull, "--data", str(tmp_path / "books")]) == status
    report = capsys.readouterr().out
    assert said in report
    assert "unset SDL_VIDEODRIVER" in report
    assert not list(tmp_path.iterdir())


def test_a_broken_config_is_a_fault_and_the_rest_is_still_checked(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(doctor, "CHECKS", [doctor.storage])
    config = tmp_path / "cabinet.toml"
    config.write_text("[cabinet]\nfre_play = true\n")
    assert main(["doctor", "--config", str(config), "--data", str(tmp_path)]) == 1
    report = capsys.readouterr().out
    assert "free_play" in report
    assert "MB is free" in report
