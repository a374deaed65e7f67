"""Does one job as root for the cabinet. systemd starts it with the socket as its input and output.

Nothing that the cabinet sends becomes a path or a command: only a date is ever read from it.
"""

import json
import os
import pwd
import shutil
import subprocess
import sys
import time
from datetime import datetime
from pathlib import Path

from hardware.system import sticks
from hardware.system.requests import DONE, REFUSED, YEARS, Refused, RootRequest
from kiosk.text import code_of, joined, tr

STICK = Path("/run/card-cabinet-stick")
NETWORK_TIME = Path("/run/systemd/timesync/synchronized")
LONGEST_REQUEST = 100
# Only a Pi 5 has a clock chip. The others start from the time that was last saved.
CLOCK_KEEPERS = (("hwclock", "--systohc"), ("fake-hwclock", "save", "force"))
# In a unit of its own, which has none of this one's limits and outlives the cabinet.
ROLL_BACK = (
    *("systemd-run", "--unit=card-cabinet-roll-back", "--service-type=oneshot", "--collect"),
    *("/usr/local/bin/kiosk", "install", "--roll-back"),
)


def serve(user: str) -> None:
    word, _, argument = _next_request().partition(" ")
    try:
        match word:
            case RootRequest.SET_CLOCK:
                _set_clock(argument)
            case RootRequest.SHUT_DOWN:
                _run(tr("Shutting down failed."), "systemctl", "--no-block", "poweroff")
            case RootRequest.RESTART:
                _run(tr("Restarting failed."), "systemctl", "--no-block", "reboot")
            case RootRequest.MOUNT_STICK | RootRequest.READ_STICK:
                _mount_stick(user, to_write=word == RootRequest.MOUNT_STICK)
            case RootRequest.ROLL_BACK:
                _run(tr("Rolling back failed, and nothing was changed."), *ROLL_BACK)
            case _:
                raise Refused(tr("The system does not know that request. Run the installer again."))
    except Refused as refusal:
        _reply(REFUSED, json.dumps(code_of(refusal.text)))
    else:
        _reply(DONE)


def _set_clock(written: str) -> None:
    try:
        when = datetime.fromisoformat(written)
    except ValueError:
        raise Refused(tr("That is not a date. Enter it again.")) from None
    if when.year not in YEARS:
        raise Refused(
            tr(
                "The year must be from {first} to {last}. Enter it again.",
                first=YEARS[0],
                last=YEARS[-1],
            )
        )
    if NETWORK_TIME.exists():
        raise Refused(tr("The network sets the clock. If it is wrong, change the Pi's time zone."))
    time.clock_settime(time.CLOCK_REALTIME, when.timestamp())
    for keeper in CLOCK_KEEPERS:
        if shutil.which(keeper[0]):
            subprocess.run(keeper, capture_output=True, check=False)


def _mount_stick(user: str, to_write: bool) -> None:
    volume, owner = sticks.unmounted(to_write), pwd.getpwnam(user)
    options = f"nosuid,nodev,noexec,uid={owner.pw_uid},gid={owner.pw_gid},umask=077"
    options += "" if to_write else ",ro"
    STICK.mkdir(exist_ok=True)
    mount = ("mount", "-t", str(volume.format), "-o", options, volume.device, str(STICK))
    _run(tr("The USB stick cannot be opened, so try another."), *mount)
    try:
        _reply(DONE, str(STICK))
        _next_request()  # the release, or the end of the line if the cabinet has died
        if to_write:
            _flush(volume.device)
    finally:
        if subprocess.run(("umount", STICK), capture_output=True, check=False).returncode:
            subprocess.run(("umount", "--lazy", STICK), capture_output=True, check=False)


def _flush(device: str) -> None:
    """Flushes the stick. Unmounting would too, but keeps quiet about a write that failed."""
    failure = tr("The USB stick was pulled out or has failed, so write it again.")
    _run(failure, "sync", "--file-system", str(STICK))
    if not Path(device).exists():
        raise Refused(failure)


def _run(failure: str, *command: str) -> None:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode:
        print(done.stderr.decode(errors="replace"), file=sys.stderr)
        raise Refused(joined(" ", (failure, tr("The system's journal has the cause."))))


def _next_request() -> str:
    try:
        return sys.stdin.buffer.readline(LONGEST_REQUEST).decode(errors="replace").strip()
    except ConnectionError:
        return ""


def _reply(verdict: str, detail: str = "") -> None:
    try:
        os.write(sys.stdout.fileno(), f"{verdict} {detail}\n".encode())
    except ConnectionError:
        return  # the cabinet has gone, as it does in a shutdown
