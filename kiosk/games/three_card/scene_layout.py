"""Where everything lies on a Three Cards table, whatever the shape of the screen."""

from typing import NamedTuple

from pygame import FRect

from kiosk.screen.art.image import Point, Size


class FeltPlan(NamedTuple):
    """The centre of each part, in shares of the felt's width and height."""

    size: Size  # of the felt, at a zoom of 1
    dealer: Point
    player: Point
    band: Point
    pair_pays: Point
    bonus_pays: Point
    pair: Point
    ante: Point
    play: Point
    deck: Point
    name_plate: Point | None = None

    def zoom(self, area: FRect) -> float:
        return min(area.width / self.size[0], area.height / self.size[1])


WIDE = FeltPlan(
    (1692, 834),
    dealer=(0.5, 0.18),
    player=(0.5, 0.825),
    band=(0.5, 0.502),
    pair_pays=(0.13, 0.412),
    bonus_pays=(0.87, 0.465),
    pair=(0.18, 0.815),
    ante=(0.775, 0.815),
    play=(0.89, 0.815),
    deck=(0.87, 0.15),
    name_plate=(0.13, 0.115),
)
TALL = FeltPlan(
    (1080, 1400),
    dealer=(0.5, 0.335),
    player=(0.5, 0.72),
    band=(0.5, 0.527),
    pair_pays=(0.27, 0.115),
    bonus_pays=(0.73, 0.115),
    pair=(0.28, 0.905),
    ante=(0.5, 0.905),
    play=(0.72, 0.905),
    deck=(0.9, 0.335),
)


class FeltLayout:
    def __init__(self, area: FRect) -> None:
        self.area = area
        self.plan = max(WIDE, TALL, key=lambda plan: plan.zoom(area))
        self.zoom = self.plan.zoom(area)

    def at(self, shares: Point, right: float = 0, down: float = 0) -> Point:
        """A point of the plan, moved by lengths that grow with the zoom."""
        area, zoom = self.area, self.zoom
        return (
            area.left + shares[0] * area.width + right * zoom,
            area.top + shares[1] * area.height + down * zoom,
        )
