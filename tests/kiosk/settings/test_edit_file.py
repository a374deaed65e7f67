"""Saving settings into the builder's own file."""

import errno
import os
import tomllib
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from kiosk.cabinet.state import Speed
from kiosk.errors import InputError
from kiosk.settings.document import Document
from kiosk.settings.edit_file import save
from kiosk.settings.edit_tables import Editor
from kiosk.settings.load import load, settings_from

QUIET = {("sound", "volume"): 5}
MINE = """\
# Café cabinet
[Cabinet]
Free-Play = false  # until the party

# Keep it down.
[sound]
volume = 50
"""


@pytest.fixture
def config(tmp_path):
    path = tmp_path / "cabinet.toml"
    path.write_text(MINE, encoding="utf-8")
    return path


def test_only_the_keys_in_question_change(config):
    changes = {
        ("cabinet", "free_play"): True,
        ("cabinet", "speed"): Speed.FAST,
        ("sound", "volume"): None,
        ("screen", "margin"): None,
        ("games", "jacks-or-better", "pays", "flush"): Decimal("5.5"),
    }
    assert save(config, changes) == load(config)
    assert config.read_text(encoding="utf-8") == (
        '# Café cabinet\n[Cabinet]\nFree-Play = true  # until the party\nspeed = "fast"\n\n'
        "# Keep it down.\n[sound]\n\n[games.jacks-or-better.pays]\nflush = 5.5\n"
    )


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_encoding_and_line_ends_are_kept(config, mark, encoding, end):
    text = mark + MINE.replace("\n", end)
    config.write_bytes(text.encode(encoding))
    save(config, QUIET)
    assert config.read_bytes() == text.replace("50", "5").encode(encoding)


def test_a_link_stays_a_link_and_the_mode_is_kept(config):
    config.chmod(0o660)
    link = config.with_name("link.toml")
    link.symlink_to(config.name)
    save(link, QUIET)
    assert (link.is_symlink(), config.stat().st_mode & 0o777) == (True, 0o660)
    assert load(config).sound.volume == 5


def test_a_missing_file_and_folder_are_made(tmp_path):
    path = tmp_path / "a" / "b" / "cabinet.toml"
    assert save(path, QUIET) == load(path) != load(None)


def test_an_edit_by_hand_between_saves_survives(config):
    save(config, QUIET)
    config.write_bytes(config.read_bytes() + b"in_attract = true")
    assert save(config, {("sound", "card"): "HDMI"}).sound.in_attract


@pytest.mark.parametrize("name", ['x" # y', "a\\b'''", "[sound]", "𝄞 = {}"])
def test_text_stays_text(config, name):
    save(config, {("cabinet", "name"): name})
    assert load(config).cabinet.name == name


@pytest.mark.parametrize("heading", ["[acceptor]", "[[acceptor]]"])
def test_a_coin_is_found_however_its_code_was_written(config, heading):
    config.write_text(f'{heading}\nprotocol = "byte"\nport = "p"\ncoins = {{ 0x0A = 1, 02 = 2 }}')
    changes = {("acceptor", 0, "coins", code): n for code, n in (("10", 7), ("2", None), ("3", 3))}
    assert save(config, changes).acceptors[0].coins == {10: 700, 3: 300}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({("cabinet", "free_play"): True, ("sound", "volume"): 101}, "from 0 to 100, not 101"),
        ({("cabinet", "name"): "two\nlines"}, "one line"),
        ({("acceptor", 0, "coins", "5"): 5}, "acceptor: is no longer in the config"),
    ],
)
def test_a_bad_change_changes_nothing(config, changes, cause):
    with pytest.raises(InputError, match=cause):
        save(config, changes)
    assert config.read_text(encoding="utf-8") == MINE


def test_a_file_that_was_broken_by_hand_is_left_for_its_owner(config):
    config.write_text("[sound")
    with pytest.raises(InputError, match="is not valid TOML"):
        save(config, QUIET)
    assert config.read_text() == "[sound"


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_a_full_disk_leaves_the_old_file_and_nothing_else(config, monkeypatch, call):
    def fail(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, call, fail)
    with pytest.raises(InputError, match="No space left"):
        save(config, QUIET)
    assert (list(config.parent.iterdir()), config.read_text(encoding="utf-8")) == ([config], MINE)


def test_the_file_is_synced_before_it_is_renamed_and_its_folder_after(config, monkeypatch):
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, load(config).sound.volume))
    )
    save(config, QUIET)
    assert synced == [(config.stat().st_ino, 50), (config.parent.stat().st_ino, 5)]


def test_a_folder_is_not_taken_for_a_config(tmp_path):
    with pytest.raises(InputError, match=r"cannot (read|save)"):
        save(tmp_path, QUIET)
    assert tmp_path.is_dir()


SETTINGS = tomllib.loads("""
cabinet = { name = "Mine", free_play = false }
sound = { volume = 3 }
panel = { debounce_ms = 5, buttons = { deal = { pin = 6, lamp = 13 }, bet = { pin = 7 } } }
games = { bonus-poker = { pays = { flush = 4 } }, blackjack = { decks = 2 } }
""")
CHANGES = (
    {("cabinet", "free_play"): True, ("cabinet", "games"): ["blackjack", "bonus-poker"]},
    {("cabinet", "name"): None, ("sound", "volume"): None, ("screen", "margin"): 3},
    {("panel", "buttons"): {"deal": {"pin": 9}, "hit": {"pin": 5, "lamp": 12}}},
    {("panel", "buttons"): None, ("panel", "joystick"): {"deal": "button 1"}},
    {("panel", "backend"): "gpio", ("panel", "keyboard"): {"bet": "x"}},
    {("games", "bonus-poker", "pays", "straight"): [3, 6, 9, 12, Decimal("15.5")]},
    {("games", "deuces-wild", "pays", "flush"): 3, ("games", "bonus-poker", "double_up"): 0},
    {("games", "bonus-poker", "pays"): None, ("games", "blackjack"): None},
)


def inline(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {inline(inner)}" for key, inner in value.items()) + " }"
    return repr(value).replace("False", "false")


def dotted(key, value, rng):
    if isinstance(value, dict) and rng.random() < 0.7:
        return [line for k, v in value.items() for line in dotted(f"{key}.{k}", v, rng)]
    return [f"{key} = {inline(value)}"]


def sections(table, path, rng):
    """One of the many ways to lay out the same settings."""
    lines, below = [], []
    for key, value in table.items():
        spelt = rng.choice([key, key.upper(), key.replace("_", "-")])
        if isinstance(value, dict) and rng.random() < 0.6:
            below += sections(value, (*path, spelt), rng)
        else:
            lines += dotted(spelt, value, rng)
    rng.shuffle(lines)
    return [[f"[{'.'.join(path)}]"] * bool(path) + lines] * bool(lines or not path) + below


def test_a_save_means_the_same_in_any_layout(config):
    rng = Random(6)
    for _ in range(15):
        top, *rest = sections(SETTINGS, (), rng)
        rng.shuffle(rest)
        config.write_text(
            "# top\n" + "".join(f"{line}\n" for part in (top, *rest) for line in part)
        )
        for changes in rng.sample(CHANGES, 2):
            before = Document.read(config)
            wanted = settings_from(before, Editor().apply(before.parse(), changes))
            saved = save(config, changes)
            assert replace(saved, warnings=()) == replace(wanted, warnings=())
        assert config.read_text().startswith("# top\n")


def test_every_line_of_the_example_outlives_a_save(config):
    example = (Path(__file__).parents[3] / "cabinet.example.toml").read_text(encoding="utf-8")
    config.write_text(example, encoding="utf-8")
    for changes in CHANGES:
        save(config, changes)
    lines = iter(config.read_text(encoding="utf-8").splitlines())
    assert all(line in lines for line in example.splitlines())
