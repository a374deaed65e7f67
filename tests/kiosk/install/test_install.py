import errno
import fcntl
import itertools
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from kiosk.bundled_files import bundled
from kiosk.cli import main
from kiosk.install import file_changes, layout, release
from kiosk.odds.cautions import cautions
from kiosk.settings.load import load

CONFIG, LEDGER = "etc/card-cabinet/cabinet.toml", "var/lib/card-cabinet/ledger.db"
UNIT, CURRENT = "etc/systemd/system/card-cabinet.service", "opt/card-cabinet/current"
FREE_PLAY = b"# mine\n[cabinet]\nfree_play = true\n"


def with_books(card, books):
    for file in books.iterdir():
        card.write(f"var/lib/card-cabinet/{file.name}", file.read_bytes())


def test_it_lays_down_a_cabinet_that_starts_at_boot(card):
    assert card.kiosk("install") == 0
    files = card.everything()
    assert files[UNIT] == bundled("systemd", "card-cabinet.service").read_bytes()
    assert files["etc/systemd/system/multi-user.target.wants/card-cabinet.service"] == Path(
        "/", UNIT
    )
    assert files[CURRENT] == Path("releases/1")
    assert b" rootwait quiet " in files["boot/firmware/cmdline.txt"]
    assert files["boot/firmware/config.txt"].endswith(b"[all]\ndisable_splash=1\n")


def test_every_file_in_systemd_is_installed():
    shipped = {path.name for path in bundled("systemd").iterdir()}
    assert shipped == {*layout.FILES.values(), "cabinet.toml"}


def test_the_cabinet_can_read_its_files_whatever_roots_umask(card):
    usual = os.umask(0o077)
    try:
        card.kiosk("install")
    finally:
        os.umask(usual)
    modes = {
        name: (card.root / name).stat().st_mode & 0o777
        for name in (UNIT, CONFIG, CURRENT, "usr/local/bin/kiosk")
    }
    assert list(modes.values()) == [0o644, 0o644, 0o755, 0o755]


def test_the_starting_config_is_free_play_on_games_that_the_house_can_keep():
    settings = load(bundled("systemd", "cabinet.toml"))
    assert settings.cabinet.free_play
    assert not settings.panel.saved
    assert not settings.warnings
    assert [caution for name in settings.lobby for caution in cautions(settings.games[name])] == []


@pytest.mark.parametrize("command", ["install", "uninstall"])
def test_a_dry_run_shows_the_steps_of_the_real_one_and_changes_nothing(card, capsys, command):
    card.kiosk("install")
    (card.root / "usr/local/bin/kiosk").unlink()
    before = card.everything()
    capsys.readouterr()
    assert card.kiosk(command, "--dry-run") == 0
    *planned, _ = capsys.readouterr().out.splitlines()
    assert card.everything() == before
    card.kiosk(command)
    assert [line for line in capsys.readouterr().out.splitlines() if line in planned] == planned
    assert len(planned) > 3


def test_an_upgrade_changes_only_the_release(card, books):
    card.kiosk("install")
    card.write(CONFIG, FREE_PLAY)
    with_books(card, books)
    before = card.everything()
    assert card.kiosk("install") == 0
    changed = {name for name, _ in before.items() ^ card.everything().items()}
    sqlites_own = {f"{LEDGER}-wal", f"{LEDGER}-shm"}
    links = {CURRENT, "opt/card-cabinet/previous"}
    assert {name for name in changed - sqlites_own if "/releases/" not in name} == links
    card.kiosk("install")
    assert {path.name for path in (card.root / "opt/card-cabinet/releases").iterdir()} == {"2", "3"}


def test_an_upgrade_removes_a_file_that_is_no_longer_shipped(card, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setitem(layout.FILES, Path("/etc/old.conf"), "sysctl.conf")
        card.kiosk("install")
    assert "etc/old.conf" in card.everything()
    card.kiosk("install")
    assert "etc/old.conf" not in card.everything()


@pytest.mark.parametrize("upgrading", [False, True])
def test_a_disk_that_fills_at_any_write_leaves_everything_as_it_was(
    card, monkeypatch, capsys, upgrading
):
    monkeypatch.setattr(release, "try_out", lambda *_: None)
    if upgrading:
        card.kiosk("install")
        for name in (UNIT, "usr/local/bin/kiosk"):
            card.write(name, b"of the earlier release")
    before, write = card.everything(), file_changes._write
    for failing in itertools.count():
        writes = itertools.count()

        def fill_up(path, content, writes=writes, failing=failing):
            full = next(writes) == failing
            write(path, content[:1] if full else content)
            if full:
                raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(file_changes, "_write", fill_up)
        if card.kiosk("install") == 0:
            break
        assert "No space left on device" in capsys.readouterr().err
        assert card.everything() == before
    assert failing >= (2 if upgrading else len(layout.FILES))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_upgrade_leaves_the_old_cabinet(card, monkeypatch, ending):
    card.kiosk("install")
    before, usual = card.everything(), signal.signal(ending, lambda *_: None)
    monkeypatch.setattr(release, "try_out", lambda *_: signal.raise_signal(ending))
    try:
        assert card.kiosk("install") == 130
    finally:
        signal.signal(ending, usual)
    assert card.everything() == before


@pytest.mark.parametrize(("name", "said"), [(CONFIG, "cabinet.toml"), (LEDGER, "ledger")])
def test_a_release_that_cannot_read_what_is_there_is_not_put_in(card, capsys, name, said):
    card.kiosk("install")
    card.write(name, b"[from the future")
    before = card.everything()
    assert card.kiosk("install") == 2
    assert said in capsys.readouterr().err
    assert card.everything() == before


def test_what_a_power_cut_left_half_built_is_cleared_away(card):
    card.kiosk("install")
    card.write("opt/card-cabinet/releases/2/half", b"")
    card.write("usr/local/bin/.kiosk.new", b"#!")
    (card.root / "usr/local/bin/kiosk").unlink()
    assert card.kiosk("install") == 0
    assert card.everything()[CURRENT] == Path("releases/3")
    assert not [name for name in card.everything() if name.endswith(("half", ".new"))]


def test_config_names_the_first_config_and_never_replaces_one(card, tmp_path, capsys):
    mine = tmp_path / "mine.toml"
    assert card.kiosk("install", "--config", mine) == 2
    assert "no config file" in capsys.readouterr().err
    for text in (FREE_PLAY, b"# another"):
        mine.write_bytes(text)
        assert card.kiosk("install", "--config", mine) == 0
        assert card.everything()[CONFIG] == FREE_PLAY


def test_uninstall_undoes_every_change_even_after_an_upgrade(card):
    card.write("usr/local/bin/kiosk", b"someone else's")
    before = card.everything()
    assert [card.kiosk(command) for command in ("install", "install", "uninstall")] == [0, 0, 0]
    assert card.everything() == before


def test_uninstall_keeps_the_ledger_a_changed_config_and_later_edits(card):
    cmdline = "boot/firmware/cmdline.txt"
    first = card.everything()[cmdline]
    card.kiosk("install")
    card.write(cmdline, card.everything()[cmdline].replace(b"\n", b" video=x\n"))
    card.write(CONFIG, FREE_PLAY)
    card.write(LEDGER, b"books")
    card.kiosk("uninstall")
    left = card.everything()
    assert (left[CONFIG], left[LEDGER]) == (FREE_PLAY, b"books")
    assert left[cmdline] == first.replace(b"\n", b" video=x\n")


def test_uninstall_with_nothing_installed_says_so(card, capsys):
    assert card.kiosk("uninstall") == 0
    assert "not installed" in capsys.readouterr().out


def test_a_damaged_record_is_named_and_can_be_done_without(card, capsys):
    card.kiosk("install")
    card.write("opt/card-cabinet/installed.json", b"[")
    assert card.kiosk("uninstall") == 2
    assert "installed.json is damaged" in capsys.readouterr().err
    (card.root / "opt/card-cabinet/installed.json").unlink()
    assert card.kiosk("uninstall") == 0
    assert UNIT not in card.everything()


def test_a_link_in_the_tree_cannot_lead_it_out(card, tmp_path, capsys):
    (tmp_path / "outside").mkdir()
    (card.root / "opt").symlink_to(tmp_path / "outside")
    assert card.kiosk("install") == 2
    assert "out of" in capsys.readouterr().err
    assert not list((tmp_path / "outside").iterdir())


def test_two_installs_do_not_run_at_once(card, capsys):
    other = os.open(card.root, os.O_RDONLY)
    fcntl.flock(other, fcntl.LOCK_EX)
    assert card.kiosk("install") == 2
    os.close(other)
    assert "another install" in capsys.readouterr().err


@pytest.mark.parametrize(("root", "said"), [("", "is empty"), (__file__, "is a file")])
def test_a_bad_root_is_refused(capsys, root, said):
    assert main(["install", "--dry-run", "--root", root]) == 2
    assert said in capsys.readouterr().err


@pytest.mark.parametrize(
    ("on_pi", "forgets", "said"),
    [(False, False, "not a Raspberry Pi"), (True, True, "overlay"), (True, False, "sudo")],
)
def test_a_laptop_an_overlay_and_a_plain_user_are_refused(
    monkeypatch, capsys, tmp_path, on_pi, forgets, said
):
    monkeypatch.setattr(
        "kiosk.cli.install_flags.carry_out", lambda *_: pytest.fail("it went ahead")
    )
    monkeypatch.setattr("kiosk.install.installing.plan", lambda *_: [])
    monkeypatch.setattr(layout, "CURRENT", tmp_path / "absent")
    monkeypatch.setattr("hardware.board.is_raspberry_pi", lambda: on_pi)
    monkeypatch.setattr("hardware.board.forgets_at_reboot", lambda _: forgets)
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    monkeypatch.setattr(sys, "base_prefix", "/usr")
    assert main(["install"]) == 2
    assert said in capsys.readouterr().err


def test_the_installer_needs_only_the_standard_library(tmp_path):
    bare = (sys.executable, "-S", "-m", "kiosk", "install", "--dry-run", "--root", tmp_path)
    assert b"dry run" in subprocess.check_output(bare, cwd=bundled("systemd").parent)


def test_the_bridge_starts_at_boot_only_while_the_config_has_a_room(card):
    def enabled_with(config):
        card.write("etc/card-cabinet/cabinet.toml", config)
        assert card.kiosk("install") == 0
        return (card.root / layout.ROOM_LINK.relative_to("/")).is_symlink()

    room = '[Room]\r\nbroker = "pi"\r\n'
    assert not enabled_with(b"# [room]")
    assert enabled_with(room.encode("utf-16"))
    assert not enabled_with(b"")
    assert enabled_with(room.encode())
    assert card.kiosk("uninstall") == 0
    assert not [name for name in card.everything() if "room" in name]
