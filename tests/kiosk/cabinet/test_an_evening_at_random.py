"""What must hold whatever people press in free play, on any page."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from kiosk.cabinet.inputs import Insert
from kiosk.cabinet.outcome import Ended, MoneyMoved
from kiosk.cabinet.state import Book
from kiosk.terminal.style import Style, width_of
from kiosk.terminal.view_layout import ViewLayout
from tests.rig import FREE_PLAY, MONDAY, panel_with, settings_of

LOBBY = (
    'games = ["jacks-or-better", "blackjack-side-bets", "three-card", "higher-or-lower-ladder"]\n'
)
NAMES = "Ace", "King", "WWWWWWWWWWWW", "guest"


def anything(person, rng):
    chance, view = rng.random(), person.view
    if chance < 0.02:
        person.idle().coached()
    elif chance < 0.03:
        person.restart().coached()
    elif chance < 0.04:
        person.insert(1).on_day(MONDAY + rng.choice([0, 1, 9, -900]))
    elif chance < 0.06:
        person.sign_in(rng.choice(NAMES)).coached()
    elif view.letters and chance < 0.5:
        person.type(rng.choice(NAMES))
    elif "Players" in person.keys and chance < 0.3:
        person.choose("Players")
    else:
        person.press(rng.choice([*view.lit, *["deal"] * (1 if view.menu else 5)]))


@pytest.mark.parametrize("seed", range(4))
def test_no_free_credit_becomes_money_and_each_bankroll_adds_up(make_person, seed):
    toml = FREE_PLAY + LOBBY + panel_with() * (seed % 2)
    person, rng, due, seen = make_person(toml, seed=seed), Random(seed), Counter(), set()
    layout, give = ViewLayout(settings_of(toml), Style(), False, 80, 24), person.give

    def counting(given):
        first = len(person.entries)
        state = give(given).state
        due["coins"] += given.amount if isinstance(given, Insert) else 0
        for entry in person.entries[first:]:
            if isinstance(entry, Ended):
                due[state.player] += entry.play.round.won - entry.play.round.staked
            elif isinstance(entry, MoneyMoved) and entry.source == "free play":
                due[state.player] += entry.amount * (entry.meter == "service_in")
        return person

    person.give = counting
    for _ in range(500):
        anything(person, rng)
        state, view = person.state, person.view
        seen.add(type(state.menu[-1]).__name__ if state.menu else view.mode)
        assert view.lit or view.mode == "attract"
        assert state.of(Book.COIN).credits == due["coins"]
        for player in (player for player in state.players if player.last_seen):
            own = state.open_play and player.id == state.player
            at_stake = state.open_play.round.staked if own else 0
            assert (
                state.credits + at_stake if player.id == state.player else player.credits
            ) == due[player.id]
        lines = layout.lines(view)
        assert len(lines) <= 24 and max(map(width_of, lines)) < 80
    assert len(seen) > 8
    saved = replace(person.state, menu=())
    person.close()
    assert person.restart().ledger.state.players == saved.players
