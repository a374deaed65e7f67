"""The systemd unit."""

import shlex
from configparser import ConfigParser
from fnmatch import fnmatchcase
from pathlib import Path

from hardware import system
from kiosk import cli
from kiosk.bundled_files import bundled
from kiosk.install import boot_config, computer, layout
from kiosk.loop.worker import STALLED_SECONDS
from kiosk.room import bridge
from kiosk.settings import default_paths


def read(name):
    unit = ConfigParser(interpolation=None, delimiters="=")
    unit.optionxform = str
    unit.read_string(bundled("systemd", name).read_text())
    return unit


UNIT = read("card-cabinet.service")
SERVICE = UNIT["Service"]


def test_it_runs_the_kiosk_command_on_the_installed_config_and_books():
    folders = f"--config {default_paths.INSTALLED_CONFIG} --data {default_paths.INSTALLED_DATA}"
    assert SERVICE["ExecStart"] == f"{layout.COMMAND} --fullscreen {folders}"
    assert f"exec {layout.CURRENT}/bin/python -I" in bundled("systemd", "kiosk.sh").read_text()


def test_the_program_and_its_folders_are_within_reach_of_the_sandbox():
    assert SERVICE["ExecStart"].startswith(("/opt/", "/usr/"))
    assert Path("/var/lib", SERVICE["StateDirectory"]) == default_paths.INSTALLED_DATA
    assert SERVICE["WorkingDirectory"] == f"%t/{SERVICE['RuntimeDirectory']}"


def test_it_starts_at_boot_and_is_restarted_for_ever():
    assert UNIT["Install"]["WantedBy"] == "multi-user.target"
    assert SERVICE["Restart"] == "always"
    assert UNIT["Unit"]["StartLimitIntervalSec"] == "0"


def test_a_hang_is_caught_but_a_slow_disk_is_not():
    assert SERVICE["Type"] == "notify"
    assert int(SERVICE["WatchdogSec"]) >= 2 * STALLED_SECONDS
    assert int(SERVICE["WatchdogSec"]) < computer.PROVING_SECONDS


def test_it_reaches_every_device_without_being_root():
    assert SERVICE["User"] == "card-cabinet"
    assert SERVICE.getboolean("NoNewPrivileges")
    groups = set(SERVICE["SupplementaryGroups"].split())
    assert groups == set(layout.GROUPS)


def test_no_hardening_hides_the_screen_or_the_pins():
    hiding = {"PrivateDevices", "ProtectClock", "ProcSubset", "PrivateNetwork", "PrivateUsers"}
    assert not (hiding | {"MemoryDenyWriteExecute"}) & set(SERVICE)


def test_a_missing_screen_is_an_error_rather_than_an_invisible_game():
    assert "SDL_VIDEODRIVER=kmsdrm" in shlex.split(SERVICE["Environment"])


def test_it_takes_the_console_from_the_login_prompt_and_logs_to_the_journal():
    login = f"getty@{Path(SERVICE['TTYPath']).name}.service"
    assert login in UNIT["Unit"]["Conflicts"].split()
    assert login in UNIT["Unit"]["After"].split()
    assert SERVICE["StandardInput"] == "tty-force"
    assert SERVICE["StandardOutput"] == SERVICE["StandardError"] == "journal"


def test_beyond_its_own_folders_it_can_write_only_the_config():
    assert SERVICE["ProtectSystem"] == "strict"
    assert SERVICE["ReadWritePaths"] == str(default_paths.INSTALLED_CONFIG.parent)
    assert SERVICE["CapabilityBoundingSet"] == ""


def test_only_the_cabinet_can_reach_the_root_helper():
    socket = read(layout.ROOT_HELPER_SOCKET)["Socket"]
    assert UNIT["Unit"]["Wants"] == layout.ROOT_HELPER_SOCKET
    assert socket["ListenStream"] == str(system.SOCKET)
    assert (socket["SocketGroup"], socket["SocketMode"]) == (SERVICE["User"], "0660")


def test_the_cabinet_may_open_no_network_socket():
    assert SERVICE["RestrictAddressFamilies"].split() == ["AF_UNIX", "AF_NETLINK"]


def test_a_config_on_the_boot_partition_is_taken_in_before_the_cabinet_starts():
    unit = read(layout.BOOT_CONFIG_UNIT)
    assert unit["Unit"]["Before"] == layout.UNIT
    assert unit["Service"]["ExecStart"].endswith(f" -I -m {boot_config.__name__}")
    assert int(unit["Service"]["TimeoutStartSec"]) > boot_config.TIMEOUT_SECONDS
    assert "CAP_DAC" not in unit["Service"]["CapabilityBoundingSet"]

    def wakes_it(path):
        return fnmatchcase(str(path), unit["Unit"]["ConditionPathExistsGlob"])

    assert all(wakes_it(boot_config.BOOT / name) for name in ("Cabinet.TOML", "cabinet.toml.txt"))
    assert not any(map(wakes_it, (boot_config.TAKEN, boot_config.PREVIOUS, boot_config.RESULT)))


def test_the_bridge_may_use_the_network_and_may_write_only_its_own_folder():
    service = read(layout.ROOM_UNIT)["Service"]
    assert service["ExecStart"] == SERVICE["ExecStart"].replace("--fullscreen", "room")
    assert service["User"] == SERVICE["User"]
    assert {"AF_UNIX", "AF_INET", "AF_INET6"} <= set(service["RestrictAddressFamilies"].split())
    assert service["ProtectSystem"] == "strict" and "ReadWritePaths" not in service
    assert service["StateDirectory"] == f"{SERVICE['StateDirectory']}/{bridge.FOLDER_NAME}"
    assert int(service["RestartPreventExitStatus"]) == cli.BAD_INPUT
    assert layout.ROOM_UNIT not in str(dict(UNIT["Unit"]))  # the cabinet never waits for it
