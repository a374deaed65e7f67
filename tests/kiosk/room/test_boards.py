"""The room's boards, from cabinets that may be strangers."""

import json

import pygame
import pytest
from msgspec.structs import replace

from kiosk.cabinet.state import Mode
from kiosk.room import board_pages, boards
from kiosk.room.boards import RoomBoards, SharedBoards, SharedScore
from kiosk.room.twins import GONE_SECONDS, MOST_TWINS, Twins
from tests.screen_rig import ScreenRig

HAND = {"player": "Ann", "caption": "Royal Flush", "cards": "Ts Js Qs Ks As", "one_in": 40391}


def payload(name="", scores=(), hands=()):
    rows = [{"initials": initials, "hundredths": score} for initials, score in scores]
    return json.dumps({"name": name, "high_scores": rows, "hall_of_fame": hands}).encode()


def rows(room, own=None):
    pages = board_pages.pages(room.merged_with("bar", own or SharedBoards()))
    return [page.panels[0].rows for page in pages]


def test_the_best_of_every_cabinet_are_listed_with_where_they_were_made():
    room, own = RoomBoards(), SharedBoards("Card Cabinet", (SharedScore("OWN", 750),))
    assert rows(room, own) == []
    room.take("hall", payload("The Hall", [("AAA", 100 * n) for n in range(10, 0, -1)]))
    [scores] = rows(room, own)
    assert scores[2:4] == (("3", "AAA", "The Hall", "8"), ("4", "OWN", "bar", "7.5"))
    assert len(scores) == 10
    room.take("hall", b"")
    assert rows(room, own) == []


@pytest.mark.parametrize(
    "bad",
    [
        b"\xff",
        b"[" * 5000,
        b'{"x":' * 2000,
        payload("n" * 81, [("AAA", 1)]),
        payload(scores=[("AAAA", 1)]),
        payload(scores=[("AAA", -1)]),
        payload(scores=[("AAA", 1.5)]),
        payload(scores=[("AAA", 10**30)]),
        payload(scores=[("AAA", 1)] * 11),
        payload(hands=[HAND | {"one_in": 0}]),
        payload(hands=[HAND | {"player": "\ud800"}]),
    ],
    ids=lambda bad: str(len(bad)),
)
def test_malformed_boards_are_dropped_and_the_last_good_ones_stay(bad):
    room = RoomBoards()
    assert room.take("hall", payload(hands=[HAND]))
    assert not room.take("hall", bad)
    assert rows(room)[0][0][:2] == ("Ann", "hall")


def test_a_strangers_words_stay_text():
    room = RoomBoards()
    odd = {"player": "\x00{n}\x1b", "caption": "{0.__class__}", "cards": "no such cards"}
    room.take("hall", payload("x" * 80, hands=[HAND | odd, HAND | {"caption": ""}]))
    [[first, second]] = rows(room)
    assert first[:4] == (r"\x00{n}\x1b", "x" * 20 + "...", "{0.__class__}", ())
    assert second[2] == ""


@pytest.mark.parametrize("size", ["320x240", "480x800"])
def test_whatever_gets_past_the_limits_can_be_drawn(size):
    odd = ["", " ", "\u0301", "\u200b", "\x00" * 80, "W" * 80, "\U0001f0cf\u202e", "%s {0} \\"]
    cards = ["", "1 11 20", "Jk", "As " * 26, "\u2660", "99"] * 2
    hands = [
        {"player": name, "caption": caption, "cards": hand, "one_in": boards.MOST_ONE_IN}
        for name, caption, hand in zip(odd, odd[::-1], cards, strict=False)
    ]
    with ScreenRig(size=size) as rig:
        view = replace(rig.cabinet.view, mode=Mode.MENU)
        for number, name in enumerate(odd):
            room, scores = RoomBoards(), [(name[:3], boards.MOST_HUNDREDTHS)]
            assert room.take("hall", payload(name, scores, [hands[number]]))
            for page in board_pages.pages(room.merged_with("bar", SharedBoards())):
                before = pygame.image.tobytes(pygame.display.get_surface(), "RGB")
                rig.show_view(replace(view, menu=page))
                assert pygame.image.tobytes(pygame.display.get_surface(), "RGB") != before


def test_only_so_many_cabinets_are_kept():
    room = RoomBoards()
    kept = [room.take(f"c{n}", payload(hands=[HAND])) for n in range(boards.MOST_CABINETS + 1)]
    assert kept == [True] * boards.MOST_CABINETS + [False]
    assert room.take("c0", payload(hands=[HAND]))


def test_a_twin_is_answered_named_and_forgotten():
    own = Twins()
    own.hear(own.hello_due(0, "Own"), 0)
    own.hear(b"junk", 0)
    assert (own.names(0), own.hello_due(1, "Own")) == ((), None)
    for number in range(MOST_TWINS + 2):
        own.hear(Twins().hello_due(1, f"Copy {number}\x1b"), 1)
    assert own.names(2)[0].startswith(r'"Copy 0\x1b" (') and len(own.names(2)) == MOST_TWINS
    assert own.hello_due(2, "Own")
    assert own.names(1 + GONE_SECONDS) == ()
