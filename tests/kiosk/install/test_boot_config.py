import json
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from kiosk.cli import take_config
from kiosk.install import boot_config
from kiosk.install.file_changes import FileChanges
from kiosk.recovery import notices
from kiosk.settings.load import load

CONFIG, BOOT = "etc/card-cabinet/cabinet.toml", "boot/firmware"
OLD = b"[cabinet]\nfree_play = true\n"
NEW = '[cabinet]\r\nname = "Café"\r\nfree_play = true\r\n'


@pytest.fixture
def boot(card):
    """Boots the card, and returns what its boot partition then says."""
    card.write(CONFIG, OLD)

    def run():
        boot_config.take(FileChanges(card.root), None)
        return (card.root / BOOT / "cabinet-result.txt").read_text("utf-8-sig")

    return run


@pytest.fixture
def in_process(monkeypatch):
    """The checking process is slow to start. Lists how each would have been run."""
    runs = []

    def run(command, **how):
        runs.append(how)
        config, data, *found = command[4:]
        return SimpleNamespace(stdout=json.dumps(take_config.take(config, data, found)))

    monkeypatch.setattr(subprocess, "run", run)
    return runs


def on_screen(card):
    [notice] = notices.waiting(card.root / "var/lib/card-cabinet")
    return notice


def test_it_is_taken_in_once_and_the_old_one_is_kept(card, boot):
    card.write(f"{BOOT}/cabinet.toml", NEW.encode())
    assert boot().startswith("TAKEN IN: cabinet.toml.")
    files = card.everything()
    assert files[CONFIG] == files[f"{BOOT}/cabinet-taken.toml"] == NEW.encode()
    [kept] = card.root.glob("etc/card-cabinet/replaced-*/cabinet.toml")
    assert kept.read_bytes() == files[f"{BOOT}/cabinet-previous.toml"] == OLD
    assert on_screen(card).good
    card.write(CONFIG, b"# changed in the menu")
    boot()
    assert card.everything()[CONFIG] == b"# changed in the menu"


@pytest.mark.parametrize(
    ("name", "encoding"), [("Cabinet.TOML", "utf-16"), ("cabinet.toml.txt", "utf-8-sig")]
)
def test_it_may_be_as_an_editor_saves_it(card, boot, in_process, name, encoding):
    card.write(f"{BOOT}/{name}", NEW.encode(encoding))
    card.write(f"{BOOT}/._{name}", b"\0\5 from a Mac")
    assert boot().startswith(f"TAKEN IN: {name}.")
    assert load(card.root / CONFIG).cabinet.name == "Café"


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"cabinet.toml": b"[sound]\nvolume = 900\n"}, "\ncabinet.toml:2: sound.volume"),
        ({"cabinet.toml.rtf": rb"{\rtf1\ansi [cabinet]}"}, "Make Plain Text"),
        ({"cabinet.toml": b""}, "no setting"),
        ({"cabinet.toml": b"#" * 1_000_001}, "over 1 MB"),
        ({"cabinet.toml": b'[panel]\nbackend = "usb"\n'}, "nobody can play"),
        ({"cabinet.toml": OLD, "cabinet.toml.txt": OLD}, "keep one"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_one_changes_nothing_and_says_why(card, boot, in_process, files, said):
    for name, content in files.items():
        card.write(f"{BOOT}/{name}", content)
    before = card.everything()
    result = boot()
    assert result.startswith("NOT TAKEN IN") and said in result
    changed = {name for name, _ in before.items() ^ card.everything().items()}
    assert {name for name in changed if "var" not in name} == {f"{BOOT}/cabinet-result.txt"}
    assert not on_screen(card).good and said.strip() in " ".join(on_screen(card).lines)


def test_one_that_cannot_be_renamed_is_still_taken_in_only_once(
    card, boot, in_process, monkeypatch
):
    card.write(f"{BOOT}/cabinet.toml", NEW.encode())
    with monkeypatch.context() as read_only:
        read_only.setattr(boot_config, "TAKEN", Path("/boot/absent/cabinet-taken.toml"))
        with pytest.raises(OSError):
            boot()
    card.write(CONFIG, b"# changed in the menu")
    boot()
    assert (card.everything()[CONFIG], len(in_process)) == (b"# changed in the menu", 1)


def test_the_check_runs_as_the_cabinets_user_and_only_if_there_is_a_file(card, in_process):
    boot_config.take(FileChanges(card.root), "card-cabinet")
    assert not in_process
    card.write(f"{BOOT}/cabinet.toml", NEW.encode())
    boot_config.take(FileChanges(card.root), "card-cabinet")
    [how] = in_process
    assert (how["user"], how["group"], how["extra_groups"]) == ("card-cabinet", "card-cabinet", [])


def test_a_theme_joins_those_that_the_cabinet_has(card, boot, in_process):
    card.write("etc/card-cabinet/themes/mine/theme.toml", b"")
    card.write(f"{BOOT}/themes/winter/theme.toml", b"")
    card.write(f"{BOOT}/cabinet.toml", OLD + b'[screen]\ntheme = "mine"\nlogo = "club.png"')
    [warning] = [line for line in boot().splitlines() if "Warning" in line]
    assert " club.png" in warning and "/club.png" not in warning
    assert {path.name for path in card.root.glob("etc/card-cabinet/themes/*")} == {"mine", "winter"}


def test_one_that_leaves_no_way_into_the_menu_says_so(card, boot, in_process):
    coins = b'[panel]\nbackend = "usb"\n[[acceptor]]\nprotocol = "switch"\njoystick = 8'
    card.write(f"{BOOT}/cabinet.toml", coins)
    assert "nobody can open the service menu" in boot()
