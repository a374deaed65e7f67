"""Games that come and go as packages, by real entry points and the real command."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RED_OR_BLACK = (ROOT / "tests" / "fixtures" / "red_or_black.py").read_text("utf-8")


@pytest.fixture
def pip(tmp_path, monkeypatch):
    """Runs pip in a new environment that sees this one, and has `kiosk` run there too."""
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    [packages] = home.glob("lib/*/site-packages")
    (packages / "outer.pth").write_text(
        f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})"
    )
    monkeypatch.setattr(sys, "executable", str(home / "bin" / "python"))
    return lambda *words: subprocess.run([sys.executable, "-m", "pip", "-q", *words], check=True)


def test_the_example_is_installed_played_and_removed_and_the_books_remain(kiosk, pip, tmp_path):
    example = shutil.copytree(ROOT / "examples" / "red-dog", tmp_path / "source")
    pip("install", "--no-index", "--no-build-isolation", example)
    kiosk.configure('[cabinet]\ncoach = "hints"')
    script = """
        coin 20
        press hold1 hold5
        state
        game red-dog
        stack 3c Kd 8h
        press max_bet deal bet
        state
        screenshot hint.png
        press hold2
        state
        stack 5c 9d 2h
        press deal
    """
    done = kiosk.run("--mock", "--script", "-", script=script)
    lobby, hinted, won = map(json.loads, done.output.splitlines())
    assert (done.status, done.errors) == (0, "")
    assert (lobby["soft_keys"]["hold2"], hinted["coach"]) == ("Red Dog", "Best play: raise")
    assert (won["hands"][0]["cards"], won["credits"]) == (["3c", "8h", "Kd"], 30)
    # One deck of Red Dog has a published house edge of 3.155%.
    assert json.loads(kiosk.run("par", "red-dog", "--json").output)["return"] == pytest.approx(
        0.96845, abs=1e-5
    )
    before = kiosk.meters()

    pip("uninstall", "--yes", "card-cabinet-red-dog")
    assert kiosk.meters() == before
    assert "Bet 5, staked 10, won 20" in kiosk.run("recall").output
    assert "red-dog added up but not replayed: 2" in kiosk.run("verify").output
    assert kiosk.run("backup").status == 0
    [state] = kiosk.play("state", "terminal")
    assert (state["credits"], state["in_round"], "is void" in state["faults"][0]) == (
        25,
        False,
        True,
    )
    assert [held["amount"] for held in kiosk.meters()["held"]] == [5]
    assert kiosk.run("verify").status == 0


def register(folder, **modules):
    """Makes each source a module with an entry point. `python -m` finds them in its own folder."""
    (info := folder / "extras-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: extras\nVersion: 1\n")
    points = "".join(f"{name} = {name}:RedOrBlack\n" for name in modules)
    (info / "entry_points.txt").write_text(f"[card_cabinet.games]\n{points}")
    for name, source in modules.items():
        (folder / f"{name}.py").write_text(source, "utf-8")


def test_the_released_guides_class_plays_unchanged_beside_plug_ins_that_are_named_as_broken(kiosk):
    broken = {
        "missing": ("import no_such_module", "No module named 'no_such_module'"),
        "exits": ("raise SystemExit(3)", "SystemExit: 3"),
        "plain": ("RedOrBlack = 7", "not a subclass of Game"),
        "dealless": (RED_OR_BLACK.replace("def deal", "def dealt"), "must define deal"),
        "taken": (RED_OR_BLACK.replace("red-or-black", "blackjack"), "the name blackjack is taken"),
    }
    register(kiosk.folder, colours=RED_OR_BLACK, **{name: each[0] for name, each in broken.items()})
    kiosk.configure('cabinet.games = ["mine", "lost", "red-or-black"]\ngames.mine.kind = "missing"')
    script = "coin 5\nstack 7h\npress max_bet deal hold1\nstate"
    done = kiosk.run("--mock", "--game", "red-or-black", "--script", "-", script=script)
    assert (done.status, json.loads(done.output)["credits"]) == (0, 10)
    checked = kiosk.run("check")
    assert (checked.status, "Games: red-or-black\n" in checked.output) == (0, True)
    assert "games.mine: is left out" in checked.output
    for said in (done.errors, checked.output):
        for name, (_, cause) in broken.items():
            [line] = [line for line in said.splitlines() if f"the plug-in {name} " in line]
            assert (cause in line, line.endswith("pip uninstall extras")) == (True, True)


def test_a_table_of_a_kind_that_is_not_installed_says_what_to_do(kiosk):
    kiosk.configure('games.mine.kind = "red-dog"')
    done = kiosk.run("check")
    assert (done.status, "install its plug-in or remove this table" in done.errors) == (2, True)


def test_odds_that_do_not_load_are_named(kiosk):
    source = RED_OR_BLACK.replace("    family =", '    odds_class = "nowhere:Odds"\n    family =')
    register(kiosk.folder, colours=source)
    done = kiosk.run("par", "red-or-black")
    assert (done.status, "the odds of red-or-black did not load" in done.errors) == (2, True)
    checked = kiosk.run("check")
    assert (checked.status, "did not load" in checked.output) == (0, True)


def test_a_misspelt_group_and_a_kind_with_a_games_name_are_named(kiosk):
    register(kiosk.folder, colours=RED_OR_BLACK.replace("red-or-black", "jacks-or-better"))
    with (kiosk.folder / "extras-1.dist-info/entry_points.txt").open("a") as points:
        points.write("[card_cabinet.game]\nother = colours:RedOrBlack\n")
    said = kiosk.run("check").output
    assert "games.jacks-or-better: is another game's name" in said
    assert "group card_cabinet.game; did it mean card_cabinet.games?" in said
