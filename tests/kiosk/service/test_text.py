"""The menu's answers and log lines can be translated. test_menu.py checks every page."""

from hardware.signals import FoundDown
from hardware.system import sticks
from kiosk.cabinet.inputs import OpenMenu
from kiosk.cabinet.page_content import Page, Row
from kiosk.text import joined, tr
from tests.service_rig import plain_words, words_on


def test_the_check_finds_plain_words_wherever_they_are():
    cells = (tr("Paid {what}", what="cash"), joined(" and ", [tr("In"), "12"]).upper(), "3.5")
    page = Page(tr("Log") + ".", ("Plain",), rows=(Row(cells),), message=tr("Fine"))
    assert plain_words(words_on(page)) == {"Log.", "Plain", "cash", " and "}


def test_what_it_says_and_logs_about_cash(make_operator, coin_bus):
    bus, toml = coin_bus
    operator = make_operator(toml).insert(1).press("cash_out", "deal")
    operator.go("Pays and cash", "Attendant pay No. 1").key("Paid")
    operator.go("Collection").key("Collect").go("Collection").key("Cancel")
    operator.go("Service credits").key("Add", "More 1", "Add")
    operator.go("Hopper refill").key("More 1", "Record").go("Hopper level").key("Record", "Back")
    operator.go("Tests", "Hopper").key("Pay 1").until(lambda: operator.keys)
    assert (bus.hopper.paid, operator.untranslated()) == (1, set())


def test_what_it_says_and_logs_about_settings(operator):
    operator.go("Settings", "Coach", "Speed", "Games", "Deuces Wild", "Deuces Wild").key("Back")
    operator.go("Pay tables", "Jacks or Better", "Flush").key("More 1", "Keep", "Cancel", "Cancel")
    operator.key("Save", "Back").go("Free play").config.chmod(0o444)
    operator.go("Free play").press("service").go("Pays and cash", "Service credits")
    keys = {"cabinet.coach", "cabinet.speed", "cabinet.games", "cabinet.free_play"}
    values = {"hints", "fast", "true", "English"}
    lobbies = {words for words in operator.untranslated() if words.startswith("jacks-or-better, ")}
    others = {"games.jacks-or-better.pays.flush", str(operator.config)}
    assert operator.untranslated() == keys | values | lobbies | others


def test_what_it_says_and_logs_about_the_pin(operator):
    operator.give(OpenMenu()).key("Back").go("Settings", "PIN").enter("12")
    operator.enter("1234").enter("1235").enter("1234").enter("1234").go("PIN").key("Remove")
    operator.go("PIN").enter("1234").enter("1234").press("service", "service")
    assert "30 seconds" in operator.enter("1").enter("1").enter("1").page.text[0]
    assert operator.untranslated() == {"service.pin_hash", "English"}


def test_the_switch_and_lamp_tests_and_a_copy(operator, tmp_path, monkeypatch):
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr(sticks, "mounted_by_desktop", lambda *_: stick)
    monkeypatch.setattr("os.sync", lambda: None)  # of every disk on the machine
    operator.go("Tests", "Switches").give(FoundDown("bet")).wait(6).press("hit", "hit", "hit")
    operator.go("Lamps").key("All on", "All off", "Back", "Back")
    operator.go("System", "Copy to USB stick").key("Copy")
    assert operator.untranslated() == {folder.name for folder in stick.iterdir()} != set()


def test_the_log_page(operator):
    assert operator.insert(1).go("Log").untranslated() == set()


def test_the_coin_test(operator):
    assert operator.go("Tests", "Coins").insert(1).untranslated() == set()


def test_a_refusal_by_the_system(operator):
    assert operator.go("System", "Restart").key("Restart").untranslated() == set()
