"""No word on any scene is cut off, or partly under another word or a picture."""

import pytest

from kiosk.games.video_poker import pay_table_widget
from kiosk.screen.art import lettering
from kiosk.screen.widgets import bottom_bar
from tests import players_tour, tour

COVERED_ON_PURPOSE = "abandoned", "royal", *players_tour.WITH_A_SIGN  # it lies over the table


@pytest.mark.parametrize("size", ["640x384", "405x720"])
@pytest.mark.parametrize("walk", tour.TOURS)
def test_every_word_is_whole(proofreader, walk, size):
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
