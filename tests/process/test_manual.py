"""Keeps docs/commands.md true."""

import json
import re
from pathlib import Path

import pytest

from kiosk.cli import COMMANDS, main

MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")


def test_its_script_prints_its_state_line(kiosk):
    [script] = re.findall(r"(?s)```\n(coin .*?)```", MANUAL)
    [state] = re.findall(r"(?s)```json\n(.*?)```", MANUAL)
    assert kiosk.play(script, "terminal") == [json.loads(state)]
    assert [key for key in kiosk.meters() if f"`{key}`" not in MANUAL] == []


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_it_names_every_command_and_flag(command, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    flags = set(re.findall(r"--[a-z-]+", capsys.readouterr().out))
    assert "--config" in flags
    assert [word for word in (f"kiosk {command}", *flags) if f"`{word}" not in MANUAL] == []
