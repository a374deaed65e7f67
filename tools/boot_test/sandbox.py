"""What the cabinet can and cannot do from inside its unit."""

from pathlib import Path

from kiosk.settings.default_paths import INSTALLED_CONFIG
from tools.boot_test.guest import Guest
from tools.host import expect, output

HERE = Path(__file__).parent
STICK_BYTES = 64 * 2**20
STICK_IS_SEEN = "until lsblk -no FSTYPE /dev/sd? | grep -q vfat; do sleep 2; done"
# The installed unit, with another program in it and without the console.
COPY_THE_UNIT = """
    sed -E -e '/^(Conflicts|After|Type|Exec|Restart|Watchdog|TTY|Standard)/d' \\
        -e '/^(RuntimeDirectory|WorkingDirectory)/d' -e '/^.Install/,$d' \\
        /etc/systemd/system/card-cabinet.service >/run/systemd/system/menu-jobs.service
    cat >>/run/systemd/system/menu-jobs.service <<'END'
Type=oneshot
EnvironmentFile=/run/menu-jobs
ExecStart=/opt/card-cabinet/current/bin/python -I /run/menu_jobs.py $MENU_JOBS
StandardOutput=truncate:/run/menu-jobs.out
StandardError=journal
END
"""


def menu_jobs(*names: str) -> str:
    """A script that does them."""
    return (
        f"cat >/run/menu_jobs.py <<'END'\n{(HERE / 'menu_jobs.py').read_text()}END\n{COPY_THE_UNIT}"
        f"echo MENU_JOBS={' '.join(names)} >/run/menu-jobs\n"
        "systemctl start menu-jobs || journalctl -u menu-jobs; cat /run/menu-jobs.out"
    )


def try_the_service_menus_jobs(guest: Guest, folder: Path) -> None:
    said = guest.run(menu_jobs("overreach", "save-config", "write-stick", "set-clock"))
    print(said)
    expect("cannot" in said and "CAN" not in said, "the unit refuses all else that was tried")
    expect("Saved Inside" in guest.run(f"cat {INSTALLED_CONFIG}"), "the config is saved")
    expect(guest.run("date +%F") == "2031-05-06", "the clock is set")
    expect("2031-05-06" in guest.run("cat /sys/class/rtc/rtc0/date"), "so is the clock chip")
    expect("There is no USB stick" in said, "a missing stick is refused")

    stick = folder / "stick.img"
    stick.write_bytes(bytes(STICK_BYTES))
    output("mformat", "-F", "-i", stick, "::")
    guest.plug_in(stick)
    guest.run(STICK_IS_SEEN)
    mounted = "sleep 10; ! grep /dev/sda /proc/*/mounts"
    guest.run(menu_jobs("die-with-the-stick"))
    expect(guest.attempt(mounted)[0] == 0, "a stick is unmounted if the cabinet dies")
    print(guest.run(menu_jobs("write-stick")), end="")
    guest.pull_out()
    written = output("mtype", "-i", stick, "::meters.csv")
    expect(written == "written by the cabinet", "a stick that is pulled at once holds the file")
    guest.plug_in(stick)
    guest.run(STICK_IS_SEEN)
    read = guest.run(menu_jobs("read-stick"))
    expect(read == f"{written} False", "a stick can be read without being open to writing")
    guest.pull_out()
