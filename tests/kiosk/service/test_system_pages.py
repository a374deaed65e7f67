from datetime import datetime
from importlib.metadata import version
from socket import gethostname

import pytest

from hardware.system import System, addresses, sticks
from kiosk.ledger import backup_file
from kiosk.recovery.previous_release import SYSTEM_FILES_NAME
from kiosk.settings import default_paths


def test_the_stick_gets_the_meters_a_backup_and_the_config(make_operator, tmp_path, monkeypatch):
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr(sticks, "mounted_by_desktop", lambda *_: stick)
    monkeypatch.setattr("os.sync", lambda: None)  # of every disk on the machine
    operator = make_operator("# Mine\n").insert(7).go("System", "Copy to USB stick").key("Copy")
    [folder] = stick.iterdir()
    assert (operator.page.message, folder.name in operator.page.text[0]) == ("Done", True)
    assert ",coin_in,7," in (folder / "meters.csv").read_text()
    assert (folder / "cabinet.toml").read_text() == "# Mine\n"
    assert backup_file.checked(folder / "backup.db").made_at


@pytest.mark.parametrize("job", ["Restart", "Shut down"])
def test_a_laptop_is_never_switched_off(operator, job):
    page = operator.go("System", job).key(job).page
    assert (page.message, "Only an installed cabinet" in page.text[0]) == ("Not done", True)


def test_the_date_stays_a_real_one_as_it_is_turned(operator, monkeypatch):
    asked = []
    monkeypatch.setattr(System, "set_clock", lambda _, when: asked.append(when))
    operator.go("System", "Date and time")

    def turn_to(start, wanted):
        while not operator.page.figure.text[start:].startswith(wanted):
            operator.key("More")

    for start, wanted in ((0, "2028"), (5, "01"), (8, "31"), (11, "23"), (14, "59")):
        turn_to(start, wanted)
        operator.key("Next")
    operator.key("Next", "More", "Set")
    assert asked == [datetime(2028, 2, 29, 23, 59)]


FIB_TRIE = """Main:
  +-- 0.0.0.0/0 3 0 5
     |-- 0.0.0.0
        /0 universe UNICAST
        |-- 127.0.0.1
           /32 host LOCAL
        |-- 192.168.1.23
           /32 link UNICAST
           /32 host LOCAL
        |-- 192.168.1.255
           /32 link BROADCAST
Local:
        |-- 192.168.1.23
           /32 host LOCAL
"""
IF_INET6 = """fe80000000000000ba27ebfffe000001 02 40 20 80    wlan0
20010db8000000000000000000000023 02 40 00 00    wlan0
20010db80000000000000000000000aa 02 40 00 01    wlan0
00000000000000000000000000000001 01 80 10 80       lo
"""


def test_about_names_the_cabinet_and_the_addresses_that_reach_it(
    make_operator, tmp_path, monkeypatch
):
    monkeypatch.setattr(addresses, "NET", tmp_path)
    operator = make_operator('cabinet.id = "bar-left"').go("System", "About")
    assert operator.rows == {
        "Name": ("Card Cabinet",),
        "Version": (version("card-cabinet"),),
        "Cabinet id": ("bar-left",),
        "Host name": (gethostname(),),
        "Address": ("None found",),
    }
    (tmp_path / "fib_trie").write_text(FIB_TRIE)
    (tmp_path / "if_inet6").write_text(IF_INET6)
    rows = operator.key("Back").go("About").page.rows
    assert [row.cells[1] for row in rows[4:]] == ["192.168.1.23", "2001:db8::23"]


def test_the_menu_rolls_back_only_to_a_release_that_opens_the_books(
    operator, tmp_path, monkeypatch
):
    asked, python = [], tmp_path / "previous/bin/python"
    monkeypatch.setattr(System, "roll_back", lambda _: asked.append(True))
    monkeypatch.setattr(default_paths, "INSTALLED_HOME", tmp_path)
    monkeypatch.setattr(default_paths, "INSTALLED_DATA", operator.data)
    operator.go("System").find("Roll back the upgrade")
    assert "No previous release" in operator.page.message and "hold5" not in operator.view.lit

    python.parent.mkdir(parents=True)
    (tmp_path / "previous" / SYSTEM_FILES_NAME).touch()
    python.write_text('#!/bin/sh\n[ "$4" = check ] || { echo "kiosk: format 9" >&2; exit 2; }')
    python.chmod(0o755)
    page = operator.key("Back").go("System", "Roll back the upgrade").key("Roll back").page
    assert "cannot open today's books" in page.text[0] and page.text[0].endswith("format 9")
    assert not asked

    python.write_text("#!/bin/sh\n")
    operator.key("Back").go("Roll back the upgrade").key("Roll back")
    assert asked and operator.logged[-1].startswith("Roll back was asked for")


def test_the_pay_editor_lists_the_lobbys_games_first_in_its_order(make_operator):
    operator = make_operator('cabinet.games = ["joker-poker", "higher-or-lower", "deuces-wild"]')
    operator.go("Settings", "Pay tables")
    assert list(operator.rows)[:3] == ["Joker Poker", "Deuces Wild", "Jacks or Better"]
    assert operator.find("Jacks or Better").page.message == "This game is not in the lobby"
