import subprocess
import sys

import pytest

from kiosk.cli import main
from kiosk.settings import default_paths


@pytest.fixture(autouse=True)
def usual_places(tmp_path, monkeypatch):
    monkeypatch.setattr(default_paths, "INSTALLED_CONFIG", tmp_path / "etc" / "cabinet.toml")
    monkeypatch.setattr("platformdirs.user_config_path", lambda *_, **__: tmp_path / "home")
    monkeypatch.chdir(tmp_path)


def save(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)


def test_a_good_config_is_summed_up(tmp_path, capsys):
    save(
        tmp_path / "mine.toml",
        """
        cabinet.games = ["bonus-poker", "higher-or-lower"]
        acceptor = [{ protocol = "byte", port = "coins", coins = { 1 = 1 } }]
        """,
    )
    assert main(["check", "--config", "mine.toml"]) == 0
    verdict, games, _, acceptors, coin, advice = capsys.readouterr().out.splitlines()
    assert verdict == "mine.toml is good."
    assert games == "Games: bonus-poker, higher-or-lower"
    assert acceptors == "Coin acceptors: coins"
    assert coin == "  acceptor 1, coin 1: 1 credit"
    assert "set currency and credit_value" in advice


def test_every_coin_is_given_in_credits_and_in_money(tmp_path, capsys):
    save(
        tmp_path / "mine.toml",
        """
        cabinet = { games = ["higher-or-lower"], currency = "$", credit_value = 0.05 }
        acceptor = [
            { protocol = "cctalk", port = "bus", coins = { 1 = 5, 2 = 20 } },
            { protocol = "cctalk-bill", port = "bus", coins = { 1 = 100 } },
            { protocol = "pulse", pin = 2, credits_per_pulse = 2 },
        ]
        hopper.port = "bus"
        panel.backend = "usb"
        """,
    )
    assert main(["check", "--config", "mine.toml"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].startswith("warning: mine.toml:8: hopper.credits_per_coin: ")
    assert lines[4:11] == [
        "Coin acceptors: bus, bus, pin 2",
        "  acceptor 1, coin 1: 5 credits ($0.25)",
        "  acceptor 1, coin 2: 20 credits ($1.00)",
        "  acceptor 2, bill 1: 100 credits ($5.00)",
        "  acceptor 3, each pulse: 2 credits ($0.10)",
        "Hopper: bus",
        "  each coin paid: 1 credit ($0.05)",
    ]


def test_a_warning_is_shown_but_passes(tmp_path, capsys):
    save(tmp_path / "mine.toml", '[cabinet]\ncurrency = "$"')
    assert main(["check", "--config", "mine.toml"]) == 0
    assert capsys.readouterr().out.startswith("warning: mine.toml:2: cabinet.currency: ")


def test_games_that_can_be_beaten_are_warned_of_only_in_coin_mode(tmp_path, capsys):
    lobby = 'cabinet.games = ["jacks-or-better", "deuces-wild", "blackjack"]\n'
    save(tmp_path / "mine.toml", lobby)
    assert main(["check", "--config", "mine.toml"]) == 0
    beaten, counted = capsys.readouterr().out.split("warning: ")[1:]
    assert beaten.startswith("deuces-wild: best play beats the house, returning 100.7620%")
    assert counted.startswith("blackjack: the shoe can be counted")
    save(tmp_path / "mine.toml", lobby + "cabinet.free_play = true")
    assert main(["check", "--config", "mine.toml"]) == 0
    assert "warning" not in capsys.readouterr().out


def test_the_installed_config_comes_before_the_users_and_that_before_the_defaults(tmp_path, capsys):
    assert main(["check"]) == 0
    assert "the defaults apply" in capsys.readouterr().out
    for path in (tmp_path / "home" / "cabinet.toml", default_paths.INSTALLED_CONFIG):
        save(path, "cabinet.free_play = true")
        assert main(["check"]) == 0
        assert capsys.readouterr().out.startswith(f"{path} is good.")


@pytest.mark.parametrize("path", ["missing.toml", ".", ""])
def test_a_named_config_that_cannot_be_read_is_never_replaced_by_the_defaults(capsys, path):
    assert main(["check", "--config", path]) == 2
    output, errors = capsys.readouterr()
    assert output == ""
    assert "--config" in errors


def test_the_real_process_lists_every_fault_and_exits_2(tmp_path):
    save(tmp_path / "mine.toml", '[cabinet]\nnmae = "Lucky"\n[sound]\nvolume = 101\n')
    command = [sys.executable, "-m", "kiosk", "check", "--config", "mine.toml"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.splitlines() == [
        'kiosk: mine.toml:2: cabinet.nmae: unknown key "nmae"; did you mean "name"?',
        "kiosk: mine.toml:4: sound.volume: must be a whole number from 0 to 100, not 101",
    ]


def test_with_no_room_or_plug_in_it_loads_neither_ssl_nor_pygame(tmp_path):
    save(tmp_path / "mine.toml", 'cabinet = { free_play = true, games = ["blackjack"] }')
    program = "import sys, kiosk.cli; kiosk.cli.main(); print(*sys.modules)"
    command = [sys.executable, "-c", program, "check", "--config", "mine.toml"]
    loaded = subprocess.check_output(command, text=True, timeout=60).split()
    assert "kiosk.doctor.room" in loaded and not {"ssl", "pygame"} & set(loaded)
