"""No word on any scene is cut off, or partly under another word or a picture.

Each tour is read in every language, and the themes and sizes take turns. `make proofread` reads
every tour in every combination.
"""

import os
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from kiosk import languages
from kiosk.games.video_poker import pay_table_widget
from kiosk.screen.art import lettering
from kiosk.screen.widgets import bottom_bar
from kiosk.settings.screen import BUILT_IN_THEMES
from tests import players_tour, tour
from tests.screen_rig import ScreenRig

COVERED_ON_PURPOSE = "abandoned", "royal", *players_tour.WITH_A_SIGN  # it lies over the table
SIZES = "640x384", "405x720"


def readings():
    if os.environ.get("EVERY_COMBINATION"):
        yield from product(languages.BUILT_IN, BUILT_IN_THEMES, SIZES, tour.TOURS)
        return
    yield from product(["en"], ["classic"], SIZES, tour.TOURS)
    looks = list(product(BUILT_IN_THEMES, SIZES))
    for first, code in enumerate(list(languages.BUILT_IN)[1:]):
        for turn, walk in enumerate(tour.TOURS, first):
            yield code, *looks[turn % len(looks)], walk


@cache
def language(code):
    return languages.load(code, Path(__file__).parent)[0]


@pytest.mark.parametrize(("code", "theme", "size", "walk"), list(readings()))
def test_every_word_is_whole(proofreader, monkeypatch, code, theme, size, walk):
    monkeypatch.setattr(ScreenRig, "language", language(code))
    monkeypatch.setattr(ScreenRig, "theme", theme)
    for name in walk(size):
        if name not in COVERED_ON_PURPOSE:
            assert proofreader.read() or name.startswith("pattern"), name
        assert not proofreader.faults, name


@pytest.mark.parametrize(
    ("module", "name", "value", "fault"),
    [
        (bottom_bar, "KEY_TOP", 150, "'GAMES' is cut off"),  # by the foot of the screen
        (bottom_bar, "KEY_TOP", 50, "'WIN' is under a picture"),
        (pay_table_widget, "FIGURE_INSET", -60, "'4000' is cut off"),  # by its own panel's edge
        (lettering, "LINE_SPACING", 0.2, "'or' is under ['Better']"),
    ],
)
def test_the_proofreader_notices_a_spoilt_layout(
    proofreader, make_rig, monkeypatch, module, name, value, fault
):
    monkeypatch.setattr(module, name, value)
    make_rig(game="jacks-or-better", screen=tour.NO_PANEL)
    proofreader.read()
    assert any(found.startswith(fault) for found in proofreader.faults), proofreader.faults
