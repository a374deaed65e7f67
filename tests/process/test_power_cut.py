"""SIGKILL at random moments."""

import json
import time
from random import Random

import pytest

from kiosk.ledger.audit import audit
from kiosk.money import CREDIT
from tests.rig import query

KILLS = 8
STEPS = ["coin 2", "press deal", "press hold1", "press hold4", "press draw"] * 200


def follows(before, step, after):
    """Could `after` be what one step made of `before`?"""
    was, now = (state["hands"][0] if state["hands"] else None for state in (before, after))
    if step == "coin 2":
        return after["credits"] == before["credits"] + 2 and now == was
    if not before["in_round"]:
        return after["credits"] == before["credits"] - 1 and after["in_round"]
    if step.startswith("press hold"):
        return after["credits"] == before["credits"] and now["cards"] == was["cards"]
    kept = all(now["cards"][place - 1] == was["cards"][place - 1] for place in was["held"])
    return kept and after["credits"] == before["credits"] + after["win"]


def money_and_cards(state):
    return state["credits"], state["hands"], state["in_round"]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_kill_loses_nothing_that_was_shown_and_no_round_is_dealt_again(kiosk, seed):
    chance, shown, next_step, deals = Random(seed), None, None, set()
    for _ in range(KILLS):
        cabinet = kiosk.start("--mock", "--game", "jacks-or-better", "--script", "-")
        found = cabinet.state()
        if shown and shown["in_round"] and found["in_round"]:
            unchanged = money_and_cards(found) == money_and_cards(shown)
            assert unchanged or follows(shown, next_step, found)
        elif shown and found["in_round"]:
            assert next_step == "press deal"
            assert follows(shown, next_step, found)
        elif shown and shown["in_round"]:
            assert next_step == "press draw"
            [(won,)] = query(kiosk.data, "SELECT won FROM rounds ORDER BY id DESC LIMIT 1")
            assert found["credits"] == shown["credits"] + won / CREDIT
        elif shown:
            assert found["credits"] - shown["credits"] in (0, 2 * (next_step == "coin 2"))
        steps = ["press draw"] * found["in_round"] + STEPS
        cabinet.send(*(line for step in steps for line in (step, "state")))
        states = [found] + [json.loads(cabinet.read()) for _ in range(chance.randrange(1, 15))]
        time.sleep(chance.uniform(0, 0.03))
        cabinet.kill()
        states += [json.loads(line) for line in cabinet.output.split("\n")[:-1]]
        shown, next_step = states[-1], steps[len(states) - 1]
        deals |= {" ".join(state["hands"][0]["cards"]) for state in states if state["in_round"]}
        audit(kiosk.data)
    last = kiosk.play("state")[0]
    recorded = [cards[:14] for (cards,) in query(kiosk.data, "SELECT cards FROM rounds")]
    recorded += [" ".join(last["hands"][0]["cards"])] if last["in_round"] else []
    assert deals <= set(recorded)
    assert len(recorded) == len(set(recorded)) == kiosk.meters()["games_played"] >= KILLS // 2


def test_a_coin_that_was_shown_and_then_torn_is_named_by_verify_and_on_screen(kiosk):
    cabinet = kiosk.start("terminal", "--mock", "--script", "-").send("coin 3", "coin 4")
    assert cabinet.state()["credits"] == 7
    cabinet.kill()
    log = kiosk.data / "ledger.db-wal"
    log.write_bytes(log.read_bytes()[:-100])
    verified, [state] = kiosk.run("verify"), kiosk.play("state", "terminal")
    assert (verified.status, state["credits"]) == (0, 3)
    assert "showed 7 credits" in state["faults"][0] and state["faults"][0] in verified.output
