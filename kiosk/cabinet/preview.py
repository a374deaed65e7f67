"""The views that one press could lead to, so that a screen can prepare their pictures."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from kiosk.buttons import Button
from kiosk.cabinet import rounds
from kiosk.cabinet.inputs import OpenGame, Press
from kiosk.cabinet.state import Mode, Setup, State
from kiosk.cabinet.step import step
from kiosk.cabinet.view import View, view_of
from kiosk.plugin_errors import PluginFailed


def one_press_away(setup: Setup, view: View) -> Iterator[View]:
    """Views by the real rules, from a state made up to match this one. Their cards are nobody's."""
    with suppress(PluginFailed):  # a real press will report it
        yield from _views(setup, view)


def _views(setup: Setup, view: View) -> Iterator[View]:
    rng = Random(0)
    state = State(setup.book, view.mode, view.game.name, view.credits, view.bet, peak=view.peak)
    state = replace(state, hands=view.hands, side_bets=view.side_bets or ())
    state = replace(state, help_page=view.help_page, recent_games=view.recent_games)
    state = rounds.with_playable_game(setup, state)
    for tile in view.tiles:
        if tile.inside:
            yield replace(view, tiles=tile.inside)
        elif tile.game and tile.game.name in setup.games:
            yield view_of(setup, step(setup, state, OpenGame(tile.game.name), rng).state)
    if view.tiles:
        return
    if view.help_page is not None:
        yield replace(view, help_page=None)  # with the real cards on it
    if view.follow_up:
        yield view_of(setup, rounds.begin(setup, state, rng, view.follow_up).state)
    for button in [Button.DEAL] if view.mode is Mode.ATTRACT else view_of(setup, state).lit:
        yield view_of(setup, step(setup, state, Press(button), rng).state)
