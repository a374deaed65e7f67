"""One boot of the image in qemu: its screen, keyboard, coin port, USB sockets and power switch."""

import base64
import json
import socket
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tools.boot_test.disk import Disk
from tools.boot_test.image import Image
from tools.boot_test.picture import Picture

WIDTH, HEIGHT = 960, 540
TIMEOUT_SECONDS = 900  # software emulation, perhaps on a busy computer
# What only a PC needs, and an emulator is slow at.
QUICKER = (
    "mitigations=off cryptomgr.notests systemd.mask=e2scrub_reap.service"
    " module_blacklist=floppy,ata_piix,ata_generic,psmouse,pcspkr,i2c_piix4"
)
MACHINE = (
    *("qemu-system-x86_64", "-accel", "tcg", "-cpu", "Nehalem", "-smp", "1", "-m", "512"),
    # The guest's clock counts its instructions, so a busy host does not trip its watchdog.
    *("-icount", "shift=2"),
    *("-nodefaults", "-display", "none", "-no-reboot", "-device", "i6300esb"),
    *("-device", "qemu-xhci", "-device", "usb-kbd"),
    *("-device", "usb-serial,chardev=coins,always-plugged=on"),
    *("-device", "virtio-serial", "-device", "virtserialport,chardev=probe,name=probe"),
    *("-mon", "chardev=monitor,mode=control"),
)


class Guest:
    def __init__(
        self,
        image: Image,
        boot_words: str = "",
        sound: Path | None = None,
        screen: tuple[int, int] = (WIDTH, HEIGHT),
    ) -> None:
        self.image = image
        pairs = {name: socket.socketpair() for name in ("disk", "monitor", "probe", "coins")}
        theirs = {name: far.fileno() for name, (_, far) in pairs.items()}
        self._lines = {name: near for name, (near, _) in pairs.items()}
        self.disk = Disk(image.disk)
        threading.Thread(target=self.disk.serve, args=[self._lines["disk"]], daemon=True).start()
        command = [*MACHINE, "-append", f"{image.cmdline} {QUICKER} {boot_words}"]
        command += ["-device", "virtio-vga,xres={},yres={}".format(*screen)]
        command += ["-kernel", f"{image.tree}/vmlinuz", "-initrd", f"{image.tree}/initrd.img"]
        nbd = f"driver=nbd,server.type=fd,server.str={theirs['disk']}"
        command += ["-drive", f"if=virtio,cache=writeback,{nbd}"]
        for name in ("monitor", "probe", "coins"):
            command += ["-chardev", f"socket,id={name},fd={theirs[name]}"]
            self._lines[name].settimeout(TIMEOUT_SECONDS)
        if sound:
            command += ["-audiodev", f"wav,id=sound,path={sound}", "-device", "intel-hda"]
            command += ["-device", "hda-output,audiodev=sound"]
            command += ["-audiodev", f"wav,id=usb-sound,path={image.usb_sound}"]
        self._qemu = subprocess.Popen(command, pass_fds=list(theirs.values()))
        for _, far in pairs.values():
            far.close()
        self._answers = {name: self._lines[name].makefile() for name in ("monitor", "probe")}
        self._probe_is_up = False
        self._events: list[dict[str, Any]] = []
        self._monitor("qmp_capabilities")

    def __enter__(self) -> "Guest":
        return self

    def __exit__(self, *_: object) -> None:
        if self._qemu.returncode is None:
            self.cut_power()

    def screen(self) -> Picture:
        dump = self.image.folder / "screen.ppm"
        self._monitor("screendump", filename=str(dump))
        return Picture.load(dump)

    def press(self, *chords: str) -> None:
        """In qemu's names, such as `spc` or `ctrl+alt+f2`."""
        for chord in chords:
            for down in (True, False):
                keys = ({"type": "qcode", "data": key} for key in chord.split("+"))
                events = [{"type": "key", "data": {"down": down, "key": key}} for key in keys]
                self._monitor("input-send-event", events=events)
                time.sleep(0.1)

    def drop_coin(self, code: int) -> None:
        self._lines["coins"].sendall(bytes([code]))

    def plug_in(self, stick: Path) -> None:
        node = {"node-name": "stick", "driver": "file", "filename": str(stick)}
        self._monitor("blockdev-add", **node)
        self._monitor("device_add", driver="usb-storage", drive="stick", id="stick")

    def pull_out(self) -> None:
        self._monitor("device_del", id="stick")
        time.sleep(1)
        self._monitor("blockdev-del", **{"node-name": "stick"})

    def plug_in_sound_card(self) -> None:
        self._monitor("device_add", driver="usb-audio", audiodev="usb-sound", id="sound-card")

    def pull_out_sound_card(self) -> None:
        self._monitor("device_del", id="sound-card")

    def start(self, script: str) -> None:
        """As root, without waiting for an answer that may never come."""
        if not self._probe_is_up:
            self._probe_is_up = bool(self._answers["probe"].readline())
        self._lines["probe"].sendall(base64.b64encode(script.encode()) + b"\n")

    def attempt(self, script: str) -> tuple[int, str]:
        self.start(script)
        status, _, output = self._answers["probe"].readline().partition(" ")
        return int(status), base64.b64decode(output).decode(errors="replace")

    def run(self, script: str) -> str:
        status, output = self.attempt(script)
        if status:
            raise RuntimeError(f"{script}\nended with status {status}:\n{output}")
        return output

    def how_it_ends(self) -> str:
        """Waits for it to, and returns qemu's word: `guest-shutdown` or `guest-reset`."""
        self._events += map(json.loads, self._answers["monitor"])
        names = [event.get("event") for event in self._events]
        reason = str(self._events[names.index("SHUTDOWN")]["data"]["reason"])
        return f"watchdog {reason}" if "WATCHDOG" in names else reason

    def cut_power(self, survives: Callable[[], bool] = lambda: False) -> int:
        """Returns the number of unflushed sectors that were lost."""
        lost = self.disk.cut_power(survives)
        self._qemu.kill()
        self._qemu.wait()
        for answers in self._answers.values():
            answers.close()
        for line in self._lines.values():
            line.close()
        return lost

    def _monitor(self, command: str, **arguments: Any) -> None:
        request = json.dumps({"execute": command, "arguments": arguments})
        self._lines["monitor"].sendall(f"{request}\n".encode())
        while "return" not in (answer := json.loads(self._answers["monitor"].readline())):
            if "error" in answer:
                raise RuntimeError(f"{command}: {answer['error']}")
            self._events.append(answer)
