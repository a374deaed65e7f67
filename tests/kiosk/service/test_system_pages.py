from datetime import datetime

import pytest

from hardware.system import System, sticks
from kiosk.ledger import backup_file


def test_the_stick_gets_the_meters_a_backup_and_the_config(make_operator, tmp_path, monkeypatch):
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr(sticks, "mounted_by_desktop", lambda: stick)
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
