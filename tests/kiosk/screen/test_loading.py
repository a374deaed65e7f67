"""The bar of a slow start."""

from types import SimpleNamespace

import pygame
import pytest

from kiosk.screen.theme import CLASSIC
from kiosk.screen.widgets import loading


@pytest.mark.parametrize(
    ("started", "step", "bars"), [(0.1, 0.01, 0), (0.6, 0.01, 1), (0.6, 0.3, 3), (0.3, 0.3, 2)]
)
def test_the_bar_shows_after_half_a_second_and_moves_for_slow_steps(
    monkeypatch, started, step, bars
):
    seconds, sent = [loading._PROCESS_STARTED + started], []
    monkeypatch.setattr(loading, "time", SimpleNamespace(monotonic=lambda: sum(seconds)))
    viewport = SimpleNamespace(surface=pygame.Surface((320, 240)), send=sent.append)
    loading.run(viewport, CLASSIC, [lambda: seconds.append(step)] * 3)
    assert len(sent) == bars
