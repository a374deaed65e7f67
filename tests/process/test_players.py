"""Players through the real command, and what a SIGKILL at any statement leaves of them."""

import json
import pickle
import subprocess
import sys

import pytest
from msgspec.structs import replace

from kiosk.ledger import state_reader
from kiosk.ledger.audit import audit
from tests.rig import FREE_PLAY, Person

FULL_HOUSE = "stack Kh 4c Ks Kd 4s\npress max_bet hold1 hold2 hold3 hold4 hold5 draw"


def test_a_script_signs_players_in_and_the_command_lists_them(kiosk):
    script = f"state\nplayer Mary Ann\n{FULL_HOUSE}\nstate\nPlayer =1+1\nstate\n"
    script += "stack Js Jd Jc 7h 9s 2c 3d 4h 6s 8c\npress deal draw\nplayer guest\nstate"
    states = kiosk.play(script, "terminal", "--free-play", "--game", "jacks-or-better")
    assert [(state.get("player"), state["credits"]) for state in states] == [
        *((None, 100), ("Mary Ann", 140), ("=1+1", 100), (None, 100))
    ]
    careless, mary = json.loads(kiosk.run("players", "--json").output)
    assert mary == {
        "name": "Mary Ann",
        "credits": 140,
        "games_played": 1,
        "accuracy": 1,
        "best_hand": "full-house",
        "top_ups": 0,
    }
    assert (careless["best_hand"], 0.05 < careless["accuracy"] < 0.1) == (None, True)
    assert kiosk.run("players").output.splitlines()[2].split()[:8] == [
        *("Mary", "Ann", "140", "0", "1", "100.0%", "Full", "house")
    ]
    assert kiosk.run("verify").status == 0


def test_with_no_ledger_the_list_is_empty(kiosk):
    done = kiosk.run("players", "--json")
    assert (done.status, done.output, kiosk.data.exists()) == (0, "[]\n", False)


def test_a_name_that_is_too_long_names_its_line(kiosk):
    script = "state\nplayer Abcdefghijklm"
    done = kiosk.run("terminal", "--mock", "--free-play", "--script", "-", script=script)
    assert (done.status, "line 2" in done.errors, "at most 12" in done.errors) == (2, True, True)


def in_a_hand(person):
    person.sign_in("King").sign_in("Ace").stack("Js Jd Jc 7h 9s").press("max_bet", "hold1")


def in_a_contest(person):
    person.sign_in("Ace").choose("Players", "Contest", "Add player", "Guest", "Start")


def before_a_drill(person):
    person.sign_in("Ace").open("blackjack").choose("Players", "Trainer", "Turn it on")
    person.press("deal", "deal").stack("7d 5s 6c 6h Kc").press("deal", "stay", "stay")
    person.choose("Players", "Trainer", "Drill")


SCENARIOS = {
    "bankrolls": (in_a_hand, lambda person: person.sign_in("King").sign_in("Ace").press("draw")),
    "contest": (in_a_contest, lambda person: person.press("deal", "hold1", "draw", "deal")),
    "drill": (before_a_drill, lambda person: person.press("deal", "stay", "deal")),
}
KILLED_AT_EACH_STATEMENT = """
import itertools, os, pathlib, pickle, shutil, sys
from kiosk.ledger import saved_state
from tests.process.test_players import SCENARIOS, fingerprint
from tests.rig import FREE_PLAY, Person

source, (_, play) = pathlib.Path(sys.argv[1]), SCENARIOS[sys.argv[2]]
whole = Person(FREE_PLAY, data=shutil.copytree(source, source.with_name("whole")))
commit, states = whole.ledger.commit, [fingerprint(whole.state)]
whole.ledger.commit = lambda outcome: (commit(outcome), states.append(fingerprint(outcome.state)))
play(whole).close()
source.with_name("states").write_bytes(pickle.dumps(states))
for last in itertools.count():
    folder = shutil.copytree(source, source.with_name(f"killed-{last}"))
    if not os.fork():
        person = Person(FREE_PLAY, data=folder)
        db, seen = person.ledger._db, itertools.count()
        db.execute("PRAGMA cache_size = 1")  # so that half-done work reaches the file
        db.set_trace_callback(lambda _: next(seen) == last and os.kill(os.getpid(), 9))
        play(person)
        os._exit(0)
    if not os.WIFSIGNALED(status := os.wait()[1]):
        sys.exit(status)
"""


def fingerprint(state):
    return repr(replace(state, play=None, shoes=(), menu=())), state.play and state.play.moves


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_kill_at_any_statement_leaves_one_whole_state_to_go_on_from(
    scenario, tmp_path, pytestconfig
):
    person = Person(FREE_PLAY, game="jacks-or-better", data=tmp_path / "source")
    SCENARIOS[scenario][0](person)
    person.close()
    command = [sys.executable, "-c", KILLED_AT_EACH_STATEMENT, person.data, scenario]
    subprocess.run(command, cwd=pytestconfig.rootpath, check=True)
    states, found = pickle.loads((tmp_path / "states").read_bytes()), set()
    for folder in tmp_path.glob("killed-*"):
        if (left := fingerprint(state_reader.playable_state(folder))) in found:
            continue
        found.add(left)
        audit(folder)
        person = Person(FREE_PLAY, data=folder).coached()
        if now := person.play_best().state.practice:
            assert sum(seat.score.deals for seat in now.seats) == now.turns
            assert person.press("deal").state.practice.turns == now.turns + 1
        person.close()
    assert found == set(states)
