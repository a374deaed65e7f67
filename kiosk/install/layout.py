"""What an installed cabinet has, and where."""

from pathlib import Path

from kiosk.settings.default_paths import APP, CURRENT_NAME, INSTALLED_HOME, PREVIOUS_NAME

USER = APP
UNIT, ROOT_HELPER_SOCKET = f"{APP}.service", f"{APP}-steward.socket"
BOOT_CONFIG_UNIT, ROOM_UNIT = f"{APP}-boot-config.service", f"{APP}-room.service"
GROUPS = ("video", "render", "input", "audio", "gpio", "dialout")

HOME = INSTALLED_HOME
RELEASES, RECORD = HOME / "releases", HOME / "installed.json"
CURRENT, PREVIOUS = HOME / CURRENT_NAME, HOME / PREVIOUS_NAME
CACHE = Path("/var/cache", APP)
COMMAND = Path("/usr/local/bin/kiosk")
UNITS = Path("/etc/systemd/system")
SYSUSERS = Path(f"/etc/sysusers.d/{APP}.conf")

# Each is a copy of the file so named in `systemd`.
FILES = {
    COMMAND: "kiosk.sh",
    **{UNITS / name: name for name in (UNIT, ROOT_HELPER_SOCKET, f"{APP}-steward@.service")},
    UNITS / BOOT_CONFIG_UNIT: BOOT_CONFIG_UNIT,
    UNITS / ROOM_UNIT: ROOM_UNIT,
    SYSUSERS: "sysusers.conf",
    Path(f"/etc/tmpfiles.d/{APP}.conf"): "tmpfiles.conf",
    Path(f"/etc/udev/rules.d/70-{APP}.rules"): "udev.rules",
    Path(f"/etc/systemd/logind.conf.d/{APP}.conf"): "logind.conf",
    Path(f"/etc/systemd/system.conf.d/{APP}.conf"): "manager.conf",
    Path(f"/etc/systemd/journald.conf.d/{APP}.conf"): "journald.conf",  # after any numbered one
    Path(f"/etc/sysctl.d/99-zz-{APP}.conf"): "sysctl.conf",  # after 99-sysctl.conf
}
LINKS = {
    UNITS / "ctrl-alt-del.target": Path("/dev/null"),
    **{UNITS / "multi-user.target.wants" / name: UNITS / name for name in (UNIT, BOOT_CONFIG_UNIT)},
}
ROOM_LINK = UNITS / "multi-user.target.wants" / ROOM_UNIT  # only while the config has [room]

# SDL loads these as it starts, and needs EGL even to show a plain surface.
DISPLAY_PACKAGES = ("libdrm2", "libgbm1", "libegl1", "libgles2", "libgl1", "libgl1-mesa-dri")
PACKAGES = ("python3-venv", *DISPLAY_PACKAGES, "libudev1", "alsa-utils", "util-linux-extra")
PI_PACKAGES = ("python3-lgpio",)  # from Raspberry Pi's archive, not Debian's
