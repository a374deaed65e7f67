"""The kinds of mistake that the trainer remembers of a player."""

from msgspec import Struct
from msgspec.structs import replace

from kiosk.engine.openings import Opening
from kiosk.money import Count
from kiosk.text import Text

MOST_SPOTS = 20
FIRST_WEIGHT, MOST_WEIGHT = 4, 16


class WeakSpot(Struct, frozen=True, forbid_unknown_fields=True):
    """One kind of mistake, with its latest example."""

    game: str
    lesson: Text  # which tells one kind from another
    bet: Count
    opening: Opening
    play: tuple[str, ...]  # the wrong move, or the holds
    cost: Count  # of every time together
    times: Count = 1
    weight: Count = FIRST_WEIGHT  # how often a drill deals it, beside the others

    @property
    def kind(self) -> tuple[str, str]:
        return self.game, self.lesson


class Training(Struct, frozen=True, forbid_unknown_fields=True):
    on: bool | None = None  # None leaves it to the config
    spots: tuple[WeakSpot, ...] = ()  # costliest first

    def of_game(self, game: str) -> tuple[WeakSpot, ...]:
        return tuple(spot for spot in self.spots if spot.game == game)

    def missed(self, new: WeakSpot) -> "Training":
        others = [spot for spot in self.spots if spot.kind != new.kind]
        for old in (spot for spot in self.spots if spot.kind == new.kind):
            weight = min(MOST_WEIGHT, max(FIRST_WEIGHT, 2 * old.weight))
            new = replace(new, cost=old.cost + new.cost, times=old.times + 1, weight=weight)
        spots = sorted([*others[: MOST_SPOTS - 1], new], key=lambda spot: -spot.cost)
        return replace(self, spots=tuple(spots))

    def got_right(self, game: str, lesson: str) -> "Training":
        spots = (
            replace(spot, weight=max(1, spot.weight // 2)) if spot.kind == (game, lesson) else spot
            for spot in self.spots
        )
        return replace(self, spots=tuple(spots))
