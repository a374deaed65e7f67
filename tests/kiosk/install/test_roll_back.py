from pathlib import Path

import pytest

from kiosk.install import layout, release, shared_steps

CURRENT, UNIT = "opt/card-cabinet/current", "etc/systemd/system/card-cabinet.service"
FAULTS = r"kiosk: a.toml:2: too new; advice\nkiosk: so is this. Advice"
PYTHON = "opt/card-cabinet/releases/1/bin/python"


def outside_releases(card):
    return {name: found for name, found in card.everything().items() if "/releases/" not in name}


@pytest.fixture
def first(card, monkeypatch):
    """Upgrades from a release with other units. Returns the card as it was before."""
    monkeypatch.setattr(release, "try_out", lambda *_: None)
    with monkeypatch.context() as earlier:
        earlier.delitem(layout.FILES, layout.UNITS / layout.BOOT_CONFIG_UNIT)
        earlier.setitem(layout.FILES, Path("/etc/old.conf"), "sysctl.conf")
        card.kiosk("install")
    card.write(UNIT, b"of the earlier release \xff")
    card.write(PYTHON, b"#!/bin/sh\n")
    (card.root / PYTHON).chmod(0o755)
    before = outside_releases(card)
    card.kiosk("install")
    return before


def test_it_puts_back_the_release_with_its_own_units_and_only_once(card, first, capsys):
    assert card.everything()[UNIT] != first[UNIT]
    assert card.kiosk("install", "--roll-back") == 0
    assert outside_releases(card) == first
    assert card.kiosk("install", "--roll-back") == 2
    assert "No previous release is kept" in capsys.readouterr().err


@pytest.mark.parametrize(("command", "said"), [("check", "settings"), ("meters", "books")])
def test_a_release_that_cannot_open_what_is_there_is_refused(card, first, capsys, command, said):
    script = f'#!/bin/sh\n[ "$4" != {command} ] || {{ printf "{FAULTS}" >&2; exit 2; }}'
    card.write(PYTHON, script.encode())
    before = card.everything()
    assert card.kiosk("install", "--roll-back") == 2
    complaint = capsys.readouterr().err
    assert f"today's {said}" in complaint and "says: too new; so is this" in complaint
    assert card.everything() == before


def test_a_dry_run_or_a_release_that_does_not_stay_up_changes_nothing(card, first, monkeypatch):
    def stops():
        raise OSError("it stopped")

    step = shared_steps.InstallStep("Start the cabinet", stops)
    monkeypatch.setattr(shared_steps, "start", lambda *_: [step])
    before = card.everything()
    assert card.kiosk("install", "--roll-back", "--dry-run") == 0
    assert card.kiosk("install", "--roll-back") == 2
    assert card.everything() == before


def test_mending_an_install_keeps_the_previous_release(card, first, monkeypatch):
    monkeypatch.setattr(release, "is_running", lambda _: True)
    assert [card.kiosk("install"), card.kiosk("install", "--roll-back")] == [0, 0]
    assert card.everything()[CURRENT] == Path("releases/1")
