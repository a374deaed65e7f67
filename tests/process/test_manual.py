"""Keeps the manual true."""

import json
import re
from pathlib import Path

import pytest

from kiosk.cli import COMMANDS, main

ROOT = Path(__file__).parents[2]
PAGES = {page: page.read_text("utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
MANUAL = PAGES[ROOT / "docs" / "commands.md"]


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


@pytest.mark.parametrize(
    "command",
    [
        "par triple-play",
        "par higher-or-lower",
        "par twenty-one-ace-low --chart",
        "hint five-card-draw Js Jd 2c 7h 9s",
        "hint higher-or-lower 7",
    ],
)
def test_it_names_every_key_of_the_odds(command, kiosk, capsys):
    assert main([*command.split(), "--json", "--config", str(kiosk.config)]) == 0
    printed = json.loads(capsys.readouterr().out)
    rows = [row for key in ("hands", "returns", "plays") for row in printed.get(key, ())]
    assert rows
    keys = {key for part in (printed, *rows) for key in part}
    assert {key for key in keys if f"`{key}`" not in MANUAL.partition("## JSON")[2]} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    broken = []
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", PAGES[page]):
        target = (page.parent / name).resolve() if name else page
        if not target.exists() or (anchor and anchor not in anchors_in(target)):
            broken.append((name, anchor))
    assert broken == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_module_and_make_target_that_it_runs_exists(page):
    modules = re.findall(r"python -m ((?:benchmarks|tools|tests)[\w.]*\w)", PAGES[page])
    paths = [ROOT / module.replace(".", "/") for module in modules]
    programs = [(path.with_suffix(".py"), path / "__main__.py") for path in paths]
    assert [file for file, package in programs if not (file.exists() or package.exists())] == []
    targets = re.findall(r"(?m)^([\w-]+):", (ROOT / "Makefile").read_text("utf-8"))
    assert set(re.findall(r"`(?:sudo )?make ([a-z-]+)", PAGES[page])) <= set(targets)


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
