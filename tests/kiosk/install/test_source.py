"""Installing a package that pip put in place. tools/install_trial.py does it with pip itself."""

import sys
import zipfile

import pytest

from kiosk.cli import main
from kiosk.install import layout, release, source

INFO = "card_cabinet-0.1.0.dist-info"
SHIPPED = {"kiosk/__init__.py": b"", "kiosk/assets/a.wav": b"RIFF", f"{INFO}/METADATA": b"Name"}
SHIPPED[f"{INFO}/WHEEL"] = b"Tag: py3-none-any\n"
PIPS_OWN = ("../bin/kiosk", "kiosk/__pycache__/a.pyc", f"{INFO}/direct_url.json", f"{INFO}/RECORD")


@pytest.fixture
def packages(tmp_path, monkeypatch):
    folder = tmp_path / "site-packages"
    for name, content in (SHIPPED | dict.fromkeys([*PIPS_OWN, "another.py"], b"")).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    (folder / INFO / "RECORD").write_text("".join(f"{name},,\n" for name in [*SHIPPED, *PIPS_OWN]))
    monkeypatch.setattr(source, "PACKAGE", folder / "kiosk")
    return folder


def test_pip_is_given_a_wheel_of_what_was_shipped_and_nothing_else(card, packages, monkeypatch):
    wheels, run = {}, release.programs.run

    def watch(*command, **options):
        if "pip" in command:
            with zipfile.ZipFile(command[-1]) as wheel:
                wheels[command[-1].name] = {name: wheel.read(name) for name in wheel.namelist()}
        run(*command, **options)

    monkeypatch.setattr(release.programs, "run", watch)
    assert card.kiosk("install") == 0
    files = wheels["card_cabinet-0.1.0-py3-none-any.whl"]
    record = files.pop(f"{INFO}/RECORD").decode().splitlines()
    assert files == SHIPPED
    assert record[0] == "kiosk/__init__.py,sha256=47DEQpj8HBSa-_TImW-5JCeuQeRkm5NMpJWZG3hSuFU,0"


def test_an_upgrade_carries_the_plug_ins_and_no_other_package(card, monkeypatch, capsys):
    card.kiosk("install")
    site = "opt/card-cabinet/releases/1/lib/python3.11/site-packages"
    groups = {"beam": "card_cabinet.acceptors", "card_cabinet": "card_cabinet.games", "pip": "x"}
    for name, group in groups.items():
        info = f"{name}-1.0.dist-info"
        card.write(f"{site}/{name}.py", b"# the code")
        card.write(f"{site}/{info}/entry_points.txt", f"[{group}]\n".encode())
        card.write(f"{site}/{info}/WHEEL", b"Tag: py2-none-any\nTag: py3-none-any\n")
        card.write(f"{site}/{info}/RECORD", f"{name}.py,,\n".encode())
    wheels, run = {}, release.programs.run

    def watch(*command, **options):
        for path in (word for word in command if str(word).endswith(".whl")):
            with zipfile.ZipFile(path) as wheel:
                wheels[path.name] = wheel.read(wheel.namelist()[0])
        run(*command, **options)

    monkeypatch.setattr(release.programs, "run", watch)
    assert card.kiosk("install") == 0
    assert wheels == {"beam-1.0-py3-none-any.whl": b"# the code"}
    assert "and the plug-in beam-1.0," in capsys.readouterr().out


@pytest.mark.parametrize(
    ("lost", "said"), [("kiosk/assets/a.wav", "a.wav"), (f"{INFO}/RECORD", "is not a clone")]
)
def test_a_package_with_a_file_missing_is_not_installed(card, packages, capsys, lost, said):
    before = card.everything()
    (packages / lost).unlink()
    assert card.kiosk("install") == 2
    assert said in capsys.readouterr().err
    assert card.everything() == before


def test_the_release_in_use_does_not_build_itself_again(card, monkeypatch):
    card.kiosk("install")
    before = card.everything()
    monkeypatch.setattr(release, "PACKAGE", card.root / "opt/card-cabinet/releases/1/lib/kiosk")
    assert card.kiosk("install") == 0
    assert card.everything() == before


def test_a_python_that_the_unit_cannot_read_is_refused(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr("kiosk.install.installing.plan", lambda *_: pytest.fail("it went ahead"))
    monkeypatch.setattr(layout, "CURRENT", tmp_path / "absent")
    monkeypatch.setattr("hardware.board.forgets_at_reboot", lambda _: False)
    monkeypatch.setattr(sys, "base_prefix", "/home/pi/.pyenv/versions/3.13")
    assert main(["install", "--any-computer"]) == 2
    assert "/usr/bin/python3" in capsys.readouterr().err
