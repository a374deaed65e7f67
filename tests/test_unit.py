"""The systemd unit."""

import shlex
import tomllib
from configparser import ConfigParser
from pathlib import Path

from kiosk.loop.worker import STALLED_SECONDS
from kiosk.settings import places

ROOT = Path(__file__).parents[1]
UNIT = ConfigParser(interpolation=None, delimiters="=")
UNIT.optionxform = str
UNIT.read_string((ROOT / "systemd" / "card-cabinet.service").read_text())
SERVICE = UNIT["Service"]


def test_it_runs_the_kiosk_command_on_the_installed_config_and_books():
    program, *flags = shlex.split(SERVICE["ExecStart"])
    commands = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]
    assert Path(program).name in commands
    assert flags == ["--config", str(places.INSTALLED_CONFIG), "--data", str(places.INSTALLED_DATA)]


def test_the_program_and_its_folders_are_within_reach_of_the_sandbox():
    assert SERVICE["ExecStart"].startswith(("/opt/", "/usr/"))
    assert Path("/var/lib", SERVICE["StateDirectory"]) == places.INSTALLED_DATA
    assert SERVICE["WorkingDirectory"] == f"%t/{SERVICE['RuntimeDirectory']}"


def test_it_starts_at_boot_and_is_restarted_for_ever():
    assert UNIT["Install"]["WantedBy"] == "multi-user.target"
    assert SERVICE["Restart"] == "always"
    assert UNIT["Unit"]["StartLimitIntervalSec"] == "0"


def test_a_hang_is_caught_but_a_slow_disk_is_not():
    assert SERVICE["Type"] == "notify"
    assert int(SERVICE["WatchdogSec"]) >= 2 * STALLED_SECONDS


def test_it_reaches_every_device_without_being_root():
    assert SERVICE["User"] == "card-cabinet"
    assert SERVICE.getboolean("NoNewPrivileges")
    groups = set(SERVICE["SupplementaryGroups"].split())
    assert groups == {"video", "render", "input", "audio", "gpio", "dialout"}


def test_no_hardening_hides_the_screen_or_the_pins():
    hiding = {"PrivateDevices", "ProtectClock", "ProcSubset", "PrivateNetwork", "PrivateUsers"}
    assert not (hiding | {"MemoryDenyWriteExecute"}) & set(SERVICE)


def test_a_missing_screen_is_an_error_rather_than_an_invisible_game():
    assert "SDL_VIDEODRIVER=kmsdrm" in shlex.split(SERVICE["Environment"])


def test_it_takes_the_console_from_the_login_prompt_and_logs_to_the_journal():
    login = f"getty@{Path(SERVICE['TTYPath']).name}.service"
    assert UNIT["Unit"]["Conflicts"] == UNIT["Unit"]["After"] == login
    assert SERVICE["StandardInput"] == "tty-force"
    assert SERVICE["StandardOutput"] == SERVICE["StandardError"] == "journal"
