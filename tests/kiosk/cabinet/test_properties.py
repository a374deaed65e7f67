"""What must hold in every game, on every panel, whatever is pressed."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.machine import step
from kiosk.cabinet.messages import Began, Idle, Insert, Moved, Press
from kiosk.cabinet.state import Mode
from kiosk.ledger import saved
from kiosk.ledger.audit import audit
from kiosk.money import CREDIT
from tests.rig import EVERY_GAME, Cabinet, panel_with

pytestmark = pytest.mark.parametrize("game", EVERY_GAME)

# Weighted, so that most sessions get through several rounds.
INPUTS = [
    *[Press(Button.DEAL)] * 6,
    *[Press(Button.DRAW)] * 2,
    *map(Press, Button),
    *map(Press, HOLDS),
    *(Insert(credits * CREDIT, "coin acceptor") for credits in (1, 3, 25)),
    Idle(),
]
PANELS = ["", panel_with(), panel_with("draw", "hit", "stay", "bet", "max_bet", "cash_out")]
sessions = given(
    panel=st.sampled_from(PANELS),
    seed=st.integers(0, 2**16),
    credits=st.sampled_from([30, 1, 4]),
    inputs=st.lists(st.sampled_from(INPUTS), min_size=25, max_size=60),
)


@settings(max_examples=25)
@sessions
def test_the_books_balance_and_credits_never_go_below_zero(game, panel, seed, credits, inputs):
    cabinet = Cabinet(panel, game=game, seed=seed).insert(credits)
    for each in inputs:
        cabinet.give(each)
        meters = Counter()
        for entry in cabinet.entries:
            if isinstance(entry, Moved):
                assert entry.amount > 0
                meters[entry.meter] += entry.amount
        balance = meters["coin_in"] - meters["wagered"] + meters["won"] - meters["cash_out"]
        assert cabinet.state.credits == balance >= 0
    inserted = sum(each.amount for each in inputs if isinstance(each, Insert))
    assert meters["coin_in"] == credits * CREDIT + inserted


@settings(max_examples=15)
@sessions
def test_a_lamp_is_lit_exactly_when_its_button_does_something(game, panel, seed, credits, inputs):
    cabinet, chance = Cabinet(panel, game=game, seed=seed).insert(credits), Random(seed)
    buttons = [b for b in Button if b is not Button.DRAW or b in cabinet.setup.wired]
    for each in inputs:
        state, view = cabinet.give(each).state, cabinet.view
        if state.mode is Mode.ATTRACT:
            assert view.lit == ()
            continue
        after = {b: step(cabinet.setup, state, Press(b), chance).state for b in buttons}
        assert list(view.lit) == [b for b in buttons if after[b] != state]
        assert [key.lit for key in view.keys] == [hold in view.lit for hold in HOLDS]


@settings(max_examples=15)
@sessions
def test_saving_and_restoring_at_any_point_changes_nothing(game, panel, seed, credits, inputs):
    steady, restored = (Cabinet(panel, game=game, seed=seed).insert(credits) for _ in range(2))
    games = list(steady.setup.games.values())
    for each in inputs:
        restored.state = saved.decode(saved.encode(restored.state, games.index), games.__getitem__)
        assert restored.state == steady.state
        assert restored.give(each).events == steady.give(each).events
    assert restored.entries == steady.entries


@settings(max_examples=4)
@sessions
def test_a_real_ledger_survives_restarts_and_passes_its_audit(game, panel, seed, credits, inputs):
    with TemporaryDirectory() as folder:
        kept = Cabinet(panel, game=game, seed=seed).insert(credits)
        stored = Cabinet(panel, game=game, seed=seed, data=Path(folder)).insert(credits)
        for number, each in enumerate(inputs):
            kept.give(each)
            before = stored.give(each).state
            if number % 10 == seed % 10:
                assert stored.restart().state == kept.restart().state
                if before.open_play:
                    assert stored.state == replace(before, key_page=0)
        stored.close()
        meters = audit(Path(folder))
    assert meters.credits == meters.balance == kept.state.credits
    assert meters.total("games_played") == sum(isinstance(e, Began) for e in kept.entries)
