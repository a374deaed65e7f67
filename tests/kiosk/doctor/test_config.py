"""What `check` and `doctor` both say of a config that loads."""

import os

import pytest

from hardware import board
from kiosk import pin_code
from kiosk.cli import doctor, main
from kiosk.screen.art import fonts
from kiosk.settings import default_paths
from kiosk.settings.load import load

ONE_GAME = 'cabinet.games = ["higher-or-lower"]\n'
USB, MOCK = 'panel.backend = "usb"\n', 'panel.backend = "mock"\n'
PIN = f'service.pin_hash = "{pin_code.hashed("1234")}"\n'
PULSE = 'acceptor = [{ protocol = "pulse", pin = 2 }]\n'
NO_COINS = 'acceptor = [{ protocol = "byte", port = "p" }]\n'
HOPPER = 'hopper.port = "/dev/ttyUSB0"\n'
ON_PINS = "".join(
    f"panel.buttons.{button}.pin = {number}\n"
    for number, button in enumerate(("hold1", "hold2", "hold3", "hold4", "hold5", "deal"), 4)
)
NOBODY, ONLY_THE_MENU = "nobody can play", "only the service menu can add credits"
DEAD_KEY = "does nothing, as mock coins"


@pytest.fixture
def examine(tmp_path, monkeypatch, capsys):
    """Gives doctor's status and complaints, having seen that check makes the same ones."""

    def examine(toml, where="laptop"):
        monkeypatch.setattr(board, "is_raspberry_pi", lambda: where != "laptop")
        data = default_paths.INSTALLED_DATA if where == "installed" else tmp_path / "data"
        flags = ["--data", str(data)]
        if toml is not None:
            (tmp_path / "cabinet.toml").write_text(toml)
            flags += ["--config", str(tmp_path / "cabinet.toml")]
        assert main(["check", *flags]) == 0
        checked = capsys.readouterr().out
        status = main(["doctor", *flags])
        lines = capsys.readouterr().out.splitlines()
        said = [line.split(maxsplit=2)[2] for line in lines if line.startswith(("warn", "FAULT"))]
        assert checked.count("warning: ") == len(said)
        assert all(f"warning: {text}" in checked for text in said)
        assert not (status and " is good." in checked)
        return status, "\n".join(said)

    monkeypatch.setattr(doctor, "CHECKS", ())
    monkeypatch.setattr(default_paths, "INSTALLED_DATA", tmp_path / "installed")
    monkeypatch.setattr(default_paths, "default_config", lambda: tmp_path / "none.toml")
    return examine


def test_a_laptop_with_no_config_hears_only_of_the_odds(examine, monkeypatch):
    monkeypatch.setattr(doctor.odds, "cautions", lambda game: [game.name])  # for speed
    assert examine(None) == (0, "\n".join(load(None).lobby))


def test_a_pi_with_no_config_is_told_why_the_coin_key_does_nothing(examine, monkeypatch):
    monkeypatch.setattr(doctor.odds, "cautions", lambda game: [])  # for speed
    status, said = examine(None, "pi")
    assert (status, ONLY_THE_MENU in said, "add --mock" in said) == (0, True, True)


@pytest.mark.parametrize(
    ("toml", "where"),
    [
        ("", "laptop"),
        (MOCK, "pi"),
        (USB + "cabinet.free_play = true", "installed"),
        (USB + PULSE, "installed"),
        (ON_PINS + PULSE, "installed"),
        ('panel.keyboard.hit = "i"\n' + ON_PINS, "laptop"),  # the drawn slot can be clicked
    ],
)
def test_a_cabinet_that_can_be_played_is_quiet(examine, toml, where):
    assert examine(ONE_GAME + toml, where) == (0, "")


@pytest.mark.parametrize(
    ("toml", "where", "cause"),
    [
        (USB, "laptop", "needs a PIN"),
        (ON_PINS, "installed", "needs a PIN"),
        (USB + NO_COINS, "pi", "no acceptor lists a coin"),
        (ON_PINS + 'panel.keyboard.service = "z"', "pi", "needs a PIN"),
        (MOCK + 'keys.hit = "f2"', "installed", "no key opens it"),
    ],
)
def test_a_cabinet_that_nobody_can_play_is_a_fault_of_doctor(examine, toml, where, cause):
    status, said = examine(ONE_GAME + toml, where)
    assert (status, NOBODY in said, cause in said) == (1, True, True)


@pytest.mark.parametrize(
    ("toml", "where", "cause"),
    [
        ("", "installed", "no acceptor"),  # the default panel has a service switch
        (USB + PIN, "laptop", "only with the mock panel"),
        (ON_PINS + PIN + 'keys.hit = "f2"', "pi", "only with the mock panel"),  # by two Holds
        (ON_PINS + "panel.joystick.service = 9", "pi", "only with the mock panel"),
        (MOCK, "installed", "installed cabinet's books"),
        (HOPPER, "laptop", "a real hopper"),
        (ON_PINS + 'panel.keyboard.hit = "i"\nscreen.mock_panel = false', "laptop", "no acceptor"),
    ],
)
def test_a_cabinet_that_takes_no_coin_but_has_a_menu_is_a_warning(examine, toml, where, cause):
    status, said = examine(ONE_GAME + toml, where)
    assert (status, ONLY_THE_MENU in said, cause in said) == (0, True, True)


@pytest.mark.parametrize(
    ("toml", "where"),
    [
        (USB + PULSE + 'keys.coin = "z"', "pi"),
        (USB + 'cabinet.free_play = true\nkeys.coin = "z"', "pi"),
        (PULSE + HOPPER, "laptop"),
    ],
)
def test_a_coin_key_that_would_be_expected_to_work_is_a_warning(examine, toml, where):
    status, said = examine(ONE_GAME + toml, where)
    assert (status, DEAD_KEY in said, ONLY_THE_MENU in said) == (0, True, False)


def test_an_emulated_hopper_leaves_the_coin_key_working(examine):
    ends = os.openpty()
    assert examine(f'{ONE_GAME}hopper.port = "{os.ttyname(ends[1])}"') == (0, "")
    for end in ends:
        os.close(end)


def test_doctor_warns_of_the_odds(examine):
    status, said = examine(ONE_GAME + "games.higher-or-lower.prize = 1000")
    assert (status, said.startswith("higher-or-lower: best play beats the house")) == (0, True)


def test_the_defaults_are_not_judged_in_place_of_a_broken_config(examine, tmp_path, capsys):
    (config := tmp_path / "broken.toml").write_text("cabinet.fre_play = true")
    assert (
        main(["doctor", "--config", str(config), "--data", str(default_paths.INSTALLED_DATA)]) == 1
    )
    assert capsys.readouterr().out.endswith("Faults: 1. Warnings: 0.\n")


def test_a_broken_translation_is_named(examine, tmp_path):
    (tmp_path / "languages").mkdir()
    (tmp_path / "languages" / "en.po").write_text('msgid "Hand {n}"\nmsgstr "Go {m}"\n')
    status, said = examine(ONE_GAME)
    assert (status, 'en.po:1: "Hand {n}" must keep {n}' in said) == (0, True)


def test_a_language_with_no_translation_says_where_to_put_one(examine):
    assert "languages/it.po" in examine(f'{ONE_GAME}cabinet.language = "it"')[1]


@pytest.mark.parametrize(
    ("key", "package"),
    [('currency = "円"\ncabinet.credit_value = 1', "cjk"), ('name = "שלום"', "core")],
)
def test_a_letter_that_no_font_has_names_its_package(examine, monkeypatch, key, package):
    monkeypatch.setattr(fonts, "_font_with", lambda letter, path: fonts.has(path, letter))
    said = examine(f"{ONE_GAME}cabinet.{key}")[1]
    assert f"sudo apt install fontconfig fonts-noto-{package}" in said


def test_a_line_that_is_nearly_ours_is_named_and_a_plug_ins_is_not(examine, tmp_path):
    (tmp_path / "languages").mkdir()
    lines = 'msgid "INSERT COIN"\nmsgstr "Token"\n\nmsgid "Raise the red dog"\nmsgstr "Up"\n'
    (tmp_path / "languages" / "en.po").write_text(lines)
    said = examine(ONE_GAME)[1]
    assert ('did you mean "Insert coin"?' in said, "red dog" in said) == (True, False)


def test_a_point_that_may_mark_thousands_is_warned_of(examine):
    said = examine(f'{ONE_GAME}cabinet.currency = "Ft"\ncabinet.credit_value = "1.000"')[1]
    assert "1.000 is read as 1; if you mean 1000, write that" in said
