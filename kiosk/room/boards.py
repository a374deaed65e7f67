"""The boards that cabinets share, and the room's, which are the best of them all."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from kiosk.settings.cabinet_name import LONGEST_CABINET_NAME, USUAL_NAME

MOST_SCORES, MOST_HANDS, MOST_CABINETS = 10, 8, 250
MOST_HUNDREDTHS = MOST_ONE_IN = 10**15
Words = Annotated[str, Meta(max_length=LONGEST_CABINET_NAME)]


class SharedScore(Struct, frozen=True, omit_defaults=True):
    initials: Annotated[str, Meta(max_length=3)]
    hundredths: Annotated[int, Meta(ge=0, le=MOST_HUNDREDTHS)]  # of a credit
    cabinet: Words = ""  # only on the room's boards


class SharedHand(Struct, frozen=True, omit_defaults=True):
    player: Words  # empty for a guest
    caption: Words
    cards: Words
    one_in: Annotated[int, Meta(ge=1, le=MOST_ONE_IN)]
    cabinet: Words = ""


class SharedBoards(Struct, frozen=True):
    name: Words = ""  # the cabinet's
    high_scores: Annotated[tuple[SharedScore, ...], Meta(max_length=MOST_SCORES)] = ()
    hall_of_fame: Annotated[tuple[SharedHand, ...], Meta(max_length=MOST_HANDS)] = ()


class RoomBoards:
    """The latest boards of each other cabinet. They are kept as JSON, which takes least memory."""

    def __init__(self) -> None:
        self._others: dict[str, bytes] = {}

    def take(self, cabinet: str, payload: bytes) -> bool:
        """False if it is malformed, or is one cabinet too many. Empty, it removes that cabinet."""
        try:
            boards = msgspec.json.decode(payload or b"{}", type=SharedBoards)
        except (ValueError, msgspec.MsgspecError, RecursionError):
            return False
        if not boards.high_scores and not boards.hall_of_fame:
            self._others.pop(cabinet, None)
        elif cabinet in self._others or len(self._others) < MOST_CABINETS:
            self._others[cabinet] = msgspec.json.encode(boards)
        else:
            return False
        return True

    def merged_with(self, cabinet: str, own: SharedBoards) -> SharedBoards:
        """A board that no other cabinet has a place to offer for is left empty."""
        scores: list[SharedScore] = []
        hands: list[SharedHand] = []
        for other in sorted(self._others):
            boards = msgspec.json.decode(self._others[other], type=SharedBoards)
            scores, hands = _best(scores, hands, other, boards)
        with_own = _best(scores, hands, cabinet, own)
        return SharedBoards("", tuple(scores and with_own[0]), tuple(hands and with_own[1]))


def _best(
    scores: list[SharedScore], hands: list[SharedHand], cabinet: str, boards: SharedBoards
) -> tuple[list[SharedScore], list[SharedHand]]:
    label = cabinet if boards.name.strip() in ("", USUAL_NAME) else boards.name
    scores = scores + [replace(score, cabinet=label) for score in boards.high_scores]
    hands = hands + [replace(hand, cabinet=label) for hand in boards.hall_of_fame]
    return (
        sorted(scores, key=lambda score: -score.hundredths)[:MOST_SCORES],
        sorted(hands, key=lambda hand: -hand.one_in)[:MOST_HANDS],
    )
