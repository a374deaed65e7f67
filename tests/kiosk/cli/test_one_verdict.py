"""The cabinet, `verify`, `restore` and `doctor` agree on a data folder, whatever its disk."""

import os
import subprocess
import sys

import pytest

from kiosk.cli import doctor, main
from kiosk.ledger.errors import Damaged, LedgerError
from kiosk.ledger.file_names import FILE_NAME, LOCK_NAME, LOG_NAME, UNSAVED_NAME
from kiosk.ledger.ledger import Ledger

OWN_MOUNTS = ("unshare", "--map-root-user", "--mount")


@pytest.fixture
def kiosk(capsys, books, tmp_path, monkeypatch):
    def run(*words):
        status = main([*map(str, words), "--data", str(books), "--config", str(config)])
        return status, "".join(capsys.readouterr())

    (config := tmp_path / "cabinet.toml").write_text("cabinet.free_play = true")
    monkeypatch.setattr(doctor, "CHECKS", [c for c in doctor.CHECKS if c is doctor.ledger])
    return run


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda data: data[:18] + b"\3" + data[19:], "its header has changed"),
        (lambda data: data.replace(b"balance >= 0", b"balance <= 0"), "money"),
        (
            lambda data: data.replace(b"BEFORE delete ON log", b"BEFORE insert ON log"),
            "log_no_delete",
        ),
    ],
    ids=["header", "constraint", "trigger"],
)
def test_a_file_that_reads_well_and_cannot_be_written_is_damaged(kiosk, books, harm, cause):
    kiosk("backup")
    (books / FILE_NAME).write_bytes(harm((books / FILE_NAME).read_bytes()))
    with pytest.raises(Damaged, match=cause):
        Ledger(books)
    for command, status in (("verify", 1), ("doctor", 1), ("backup", 2)):
        found, said = kiosk(command)
        assert (found, f"{books / FILE_NAME} is damaged" in said) == (status, True), said
    assert [kiosk(command)[0] for command in ("restore", "verify", "doctor")] == [0, 0, 0]
    Ledger(books).close()


def test_junk_in_the_lock_file_harms_nothing(kiosk, books):
    for command in (None, ["verify"], ["doctor"], ["restore", "--new"]):
        (books / LOCK_NAME).write_text("1234\n")
        if command:
            assert kiosk(*command)[0] == 0
        else:
            Ledger(books).close()


def test_junk_lets_no_second_cabinet_in(kiosk, make_cabinet, books):
    make_cabinet(data=books)
    subprocess.run(["sh", "-c", 'echo 1234 > "$0"', books / LOCK_NAME], check=True)
    assert "a cabinet is running" in kiosk("restore", "--new")[1]


@pytest.mark.parametrize("name", [LOCK_NAME, LOG_NAME, UNSAVED_NAME])
def test_a_file_that_cannot_be_used_is_named(kiosk, books, name):
    (books / name).unlink(missing_ok=True)
    (books / name).mkdir()
    with pytest.raises(LedgerError, match=f"cannot use {books / name}:"):
        Ledger(books)
    status, said = kiosk("doctor")
    assert (status, f"{books / name} is not a plain file" in said) == (1, True)


ON_A_BAD_DISK = """
import contextlib, io, os, pathlib, shutil, subprocess, sys
from kiosk.cli import main

running, disk, stick = map(pathlib.Path, sys.argv[1:])
start = "terminal", "--mock", "--script", os.devnull, "--config", os.devnull
for trouble in ("full", "read-only"):
    for left_out in ((), ("*-shm",), ("*-shm", "*-wal", "*-last")):
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "none", disk], check=True)
        shutil.copytree(running, disk / "data", ignore=shutil.ignore_patterns(*left_out))
        if trouble == "full":
            with contextlib.suppress(OSError):
                (disk / "filler").write_bytes(bytes(2**20))
        else:
            subprocess.run(["mount", "-o", "remount,ro", disk], check=True)
        with contextlib.redirect_stdout(io.StringIO()) as said:
            for command in (["meters"], ["recall"], ["backup", str(stick)], ["verify"]):
                assert main([*command, "--data", str(disk / "data")]) == 0, (trouble, left_out)
        print(said.getvalue().split()[-2])
        if trouble == "full" and left_out:  # no room for the log's index, so it cannot start
            with contextlib.redirect_stderr(io.StringIO()) as said:
                assert main([*start, "--data", str(disk / "data")]) == 2
            assert "the disk is full" in said.getvalue(), said.getvalue()
        subprocess.run(["umount", disk], check=True)
"""


def test_books_on_a_full_or_read_only_disk_are_read_verified_and_backed_up(
    make_cabinet, books, tmp_path, pytestconfig
):
    if os.system(f"{' '.join(OWN_MOUNTS)} mount -t tmpfs none /mnt 2>/dev/null"):
        pytest.skip("needs a mount namespace")
    make_cabinet(data=books).insert(40)  # that coin is only in the log
    disk, stick = tmp_path / "disk", tmp_path / "stick"
    disk.mkdir()
    stick.mkdir()
    command = [*OWN_MOUNTS, sys.executable, "-c", ON_A_BAD_DISK, books, disk, stick]
    done = subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)
    assert done.stdout.split() == ["42", "42", "2"] * 2, done.stderr
    assert len(list(stick.iterdir())) == 6
