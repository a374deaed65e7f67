"""A frame that is repainted in patches is the same as one painted whole, and they are small."""

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.screen.compositor import Compositor, Sprite
from tests.tour import NO_PANEL

SIDE = 40


def square(colour, flags=pygame.SRCALPHA):
    surface = pygame.Surface((12, 12), flags, 32)
    surface.fill(colour)
    return surface


SQUARES = square("#FF000080"), square("#00FF00C0"), square("blue", 0)


@st.composite
def sprites(draw):
    x, y = draw(st.sampled_from([(-4, 0), (4, 4), (10, 8), (26, 26)]))
    rows = draw(st.sampled_from([None, None, (y + 2, y + 5), (y + 7, y + 12)]))
    return Sprite(draw(st.sampled_from(SQUARES)), x, y, draw(st.sampled_from([255, 255, 99])), rows)


def painted(*frames):
    target = pygame.Surface((SIDE, SIDE), 0, 32)
    compositor = Compositor(target)
    patches = [compositor.present(list(frame)) for frame in frames]
    return pygame.image.tobytes(target, "RGB"), patches[-1]


@settings(max_examples=400)
@given(st.lists(sprites(), max_size=7), st.lists(sprites(), max_size=3), st.data())
def test_patches_leave_what_a_whole_repaint_would(first, more, data):
    second = data.draw(st.permutations(first + more))[: data.draw(st.integers(0, 10))]
    assert painted(first, second)[0] == painted(second)[0]


def test_a_sprite_that_changes_its_order_repaints_only_itself():
    one, *others = (Sprite(SQUARES[0], 13 * place, 0) for place in range(3))
    assert painted([one, *others], [*others, one])[1] == [one.box]


@pytest.mark.parametrize(
    ("toml", "before", "button", "most"),
    [("", [], "bet", 0.2), ("[games.jacks-or-better]\nhands = 100", ["deal"], "hold1", 0.1)],
    ids=["a new bet", "a hold among a hundred hands"],
)
def test_a_press_repaints_little_of_the_table(make_rig, toml, before, button, most):
    rig = make_rig(toml, "960x540", "jacks-or-better", NO_PANEL).insert(500).play(*before)
    compositor = Compositor(rig.picture.copy())
    compositor.present(rig.screen._renderer._compositor._shown)
    patches = compositor.present(rig.play(button).screen._renderer._compositor._shown)
    assert 0 < sum(patch.w * patch.h for patch in patches) / (960 * 540) < most
