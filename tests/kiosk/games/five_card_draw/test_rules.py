from random import Random

import pytest

from benchmarks.draw_opponent import PLAYERS, returns
from kiosk.buttons import HOLDS
from kiosk.cards.card import STANDARD_DECK, cards_text, parse_cards
from kiosk.engine.table import Beat
from kiosk.games.five_card_draw.opponent import computer_holds


@pytest.fixture
def cabinet(make_cabinet):
    return make_cabinet(game="five-card-draw").insert(5).press("max_bet")


def test_the_player_is_dealt_first_and_draws_first(cabinet):
    cabinet.stack("Ac 2d Ah 5s 9c  Kc 3d Kh 7s 8c  4c 4d Jc  Qc Qd 6h").press("deal")
    assert (cabinet.hands, cabinet.dealer) == (["Ac 2d Ah 5s 9c"], "?? ?? ?? ?? ??")
    cabinet.press("hold1", "hold3", "draw")
    assert (cabinet.hands, cabinet.dealer) == (["Ac 4c Ah 4d Jc"], "Kc Qc Kh Qd 6h")
    assert "Took 3 cards" in cabinet.view.table.dealer.caption
    assert (cabinet.results, cabinet.credits) == (["win"], 10)


def test_the_computers_cards_stay_down_until_both_have_drawn(cabinet):
    cabinet.stack("Ac 2d Ah 5s 9c  Kc 3d Kh 7s 8c").press("deal", "draw")
    *before, last = (event.table.dealer for event in cabinet.events if isinstance(event, Beat))
    assert not any(dealt.card for hand in before for dealt in hand.cards if dealt)
    assert all(dealt.card for dealt in last.cards)


@pytest.mark.parametrize(
    ("mine", "theirs", "their_draw", "result"),
    [
        ("Kd Ks Ac 4d 2s", "Kc Kh 3d 7s 8c", "Qc Jd 9h", "win"),
        ("Kd Ks Qd Js 6s", "Kc Kh 3d 7s 8c", "Qc Jd 9h", "lose"),
        ("Kd Ks Qd Js 9s", "Kc Kh 3d 7s 8c", "Qc Jd 9h", "push"),
        ("Kd Ks 4d 4s 3s", "Kc Kh 4c 4h 8c", "2c", "win"),
        ("Qd Qs Jd Js As", "Kc Kh 2c 2h 8c", "3c", "lose"),
        ("Ad 2s 3d 4s 5s", "2c 3h 4c 5h 6c", "", "lose"),
        ("Ad 2d 3d 4d 5d", "2c 3c 4c 5c 6c", "", "lose"),
        ("Ad 2d 3d 4d 5d", "Kc Kh Ks 6c 6h", "", "win"),
        ("9d Ts Jd Qs Ks", "8c 9h Tc Jh Qc", "", "win"),
        ("Qd Ks Ad 2s 3s", "4c 4h 6d 7s 9c", "8c Jd Th", "lose"),
        ("Ad Jd 9d 5d 3d", "Ac Jc 9c 5c 2c", "", "win"),
        ("Ad Kd Qd Jd Td", "As Ks Qs Js Ts", "", "push"),
        ("3d 3s 3c Ad As", "4c 4h 4d 2c 2h", "", "lose"),
    ],
)
def test_the_showdown(cabinet, mine, theirs, their_draw, result):
    cabinet.stack(f"{mine} {theirs} {their_draw}").press("deal", *HOLDS, "draw")
    assert (cabinet.results, cabinet.credits) == (
        [result],
        {"win": 10, "push": 5, "lose": 0}[result],
    )


@pytest.mark.parametrize(
    ("cards", "kept"),
    [
        ("5c 6d 7h 8s 9c", "5c 6d 7h 8s 9c"),
        ("5c 5d 5h As 9c", "5c 5d 5h"),
        ("5c 5d 9h As 9c", "5c 5d 9h 9c"),
        ("5c Ad 5h 8s 9c", "5c 5h"),
        ("3c 6c Qh 8c 9c", "3c 6c 8c 9c"),
        ("3c 6c Ah 8c 9c", "Ah"),
        ("2c 6d 7h 8s 9c", "9c"),
        ("3c Kd Ah 8s 9c", "Kd Ah"),
        ("3c 6d Ah 8s 9c", "Ah"),
    ],
)
def test_what_the_computer_keeps(cards, kept):
    hand = parse_cards(cards)
    assert cards_text(hand[place] for place in sorted(computer_holds(hand))) == kept


def test_the_computers_choice_depends_only_on_its_own_cards(cabinet):
    rng = Random(1)
    for _ in range(25):
        theirs = rng.sample(STANDARD_DECK, 5)
        others, choices = [card for card in STANDARD_DECK if card not in theirs], set()
        for count in range(6):
            cabinet.insert(5).stack(cards_text([*rng.sample(others, 5), *theirs]))
            cabinet.press("deal", *HOLDS[:count], "draw")
            choices.add(frozenset(theirs) & frozenset(parse_cards(cabinet.dealer)))
        assert len(choices) == 1


@pytest.mark.parametrize(("player", "most"), [("stand pat", 0.65), ("random", 0.65)])
def test_the_computer_beats_careless_players(player, most):
    counts = returns(PLAYERS[player], 2000)
    assert (counts[1] + 2 * counts[2]) / 2000 < most
