"""Keeps cabinet.example.toml and the manual true."""

import re
import tomllib
from pathlib import Path

import pygame
import pytest

from hardware.panel import DEFAULT_WIRING
from kiosk.fields import Fields, Problems
from kiosk.games.video_poker.presets import OWN_HANDS
from kiosk.settings.load import load, read_settings

ROOT = Path(__file__).parents[3]
EXAMPLE = (ROOT / "cabinet.example.toml").read_text(encoding="utf-8")
DEFAULT_LINE = r"(?m)^#(?=\S)(?!.*# example$)"
SETTING_LINE = r"(?m)^#(?=\S)"
KEY = r"^([\w-]+) ="
PLAIN_SECTIONS = ("cabinet", "panel", "screen", "sound")
EVERYTHING = re.sub(SETTING_LINE, "", EXAMPLE)


@pytest.fixture(autouse=True)
def the_examples_pictures(tmp_path):
    (tmp_path / "shirts").mkdir()
    for number in range(1, 21):
        pygame.image.save(pygame.Surface((5, 7)), tmp_path / "shirts" / f"{number}.png")


def manual(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def keys_in(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key)
            yield from keys_in(inner, (*path, key))


def general(path):
    """The same for every acceptor, game, own hand and button's wires."""
    dotted = ".".join(str(part) for part in path if not isinstance(part, int))
    dotted = re.sub(rf"(own_hands|pays)\.({'|'.join(OWN_HANDS)})\b", r"\1.four-kings", dotted)
    dotted = re.sub(r"^door\.(pin|key)$", "door.joystick", dotted)  # it can have only one
    return re.sub(
        r"^(games|panel\.(?:joystick|keyboard|buttons(?=\.\w+\.)))\.[\w-]+", r"\1.NAME", dotted
    )


def keys_asked_for():
    findings = Problems()
    read_settings(Fields(tomllib.loads(EVERYTHING), findings))
    return {general(path) for path in findings.asked if "coins" not in path[:-1]}


def test_as_it_stands_it_changes_nothing(settings_of):
    assert settings_of(EXAMPLE) == load(None)


def test_with_every_line_uncommented_it_loads(settings_of):
    settings = settings_of(EVERYTHING)
    # A full panel leaves a pulse acceptor only the UART's pins.
    assert [warning.endswith("used by the UART") for warning in settings.warnings] == [True] * 2
    assert (settings.lobby[-1], len(settings.acceptors)) == ("my-poker", 8)


def test_it_shows_every_key_that_the_loader_asks_for():
    asked = keys_asked_for()
    assert {"sound.volume", "acceptor.pattern", "games.NAME.pays.flush"} < asked
    assert asked - set(map(general, keys_in(tomllib.loads(EVERYTHING)))) == set()


def test_the_defaults_that_it_states_are_the_real_ones(settings_of):
    # Alone, the examples of a Draw button and of encoders would replace the default panel.
    example = re.sub(r"(?m)^#(draw = \{|\[panel\.(joystick|keyboard)\].*\n).*", "", EXAMPLE)
    example = example.replace('#backend = "auto"', 'backend = "gpio"')  # saved, either way
    without_defaults = re.sub(DEFAULT_LINE + ".*", "", example)
    assert without_defaults != example
    assert settings_of(re.sub(SETTING_LINE, "", example)) == settings_of(
        re.sub(SETTING_LINE, "", without_defaults)
    )


@pytest.mark.parametrize("value", ["1979-05-27", "nan", "[[]]", "{ what = [] }", '""'])
def test_every_key_refuses_a_value_of_no_use_on_its_own_line(faults_of, value):
    lines = EVERYTHING.split("\n")
    keys = {number: key for number, line in enumerate(lines) for key in re.findall(KEY, line)}
    assert len(keys) > 70
    for number, key in keys.items():
        spoilt = [*lines[:number], f"{key} = {value}", *lines[number + 1 :]]
        places = [fault.split(": ")[:2] for fault in faults_of("\n".join(spoilt))]
        assert any(line == str(number + 1) and key in path for line, path in places), key


def test_the_manual_names_every_key():
    words = set(re.findall(r"[\w-]+", " ".join(re.findall("`.+?`", manual("configuration.md")))))
    assert {key.rpartition(".")[2] for key in keys_asked_for()} - words == {"four-kings"}


def reference(section):
    """The keys in a section's table, each with its default as written."""
    text = re.search(rf"(?s)\n## `\[+{section}\]+`\n(.*?)\n## ", manual("configuration.md"))[1]
    rows = re.findall(r"(?m)^\| (`.+?) \| (.+?) \|", text)
    return {key: default for keys, default in rows for key in re.findall("`(.+?)`", keys)}


@pytest.mark.parametrize("section", [*PLAIN_SECTIONS, "service", "acceptor", "hopper", "lights"])
def test_each_section_of_the_manual_has_the_loaders_keys_and_no_others(section):
    asked = {key.split(".")[1] for key in keys_asked_for() if key.startswith(f"{section}.")}
    assert set(reference(section)) == asked


@pytest.mark.parametrize("section", PLAIN_SECTIONS)
def test_the_manuals_defaults_are_the_real_ones(settings_of, section):
    stated = {key: text for key, text in reference(section).items() if text.startswith("`")}
    lines = [f"{section}.{key} = {text.strip('`')}" for key, text in stated.items()]
    assert lines
    assert settings_of("\n".join(lines)) == load(None)


@pytest.mark.parametrize("page", ["configuration.md", "wiring.md", "coins.md"])
def test_the_manuals_examples_load_without_a_warning(settings_of, page):
    # That section's config needs its plug-in: see tests/process/test_protocol_plugin.py.
    text = re.sub(r"(?s)## A protocol of your own.*?\n## ", "", manual(page))
    examples = re.findall(r"(?s)```toml\n(.*?)```", text)
    assert {settings_of(example).warnings for example in examples} == {()}


def test_the_manuals_pins_are_the_default_ones():
    rows = re.findall(r"(?m)^\| `(\w+)` \| (\d+) \| \d+ \| (\d*) ?\|", manual("wiring.md"))
    assert rows == [(name, str(w.pin), str(w.lamp or "")) for name, w in DEFAULT_WIRING.items()]
