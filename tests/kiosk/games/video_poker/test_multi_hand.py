from random import Random

import pytest

from kiosk.buttons import HOLDS
from kiosk.cards.card import STANDARD_DECK, parse_cards
from kiosk.errors import InputError
from tests.rig import setup_from

DEAL = "Js Jd 2c 7h 9s"


@pytest.fixture
def cabinet(make_cabinet):
    return make_cabinet(game="triple-play").insert(15)


def test_triple_play_is_on_the_9_6_table():
    games = setup_from().games
    assert games["triple-play"].pays == games["jacks-or-better"].pays


@pytest.mark.parametrize("hands", [3, 5, 10])
def test_each_hand_is_bet_on_and_paid(make_cabinet, hands):
    cabinet = make_cabinet(f"[games.jacks-or-better]\nhands = {hands}").insert(5 * hands)
    cabinet.stack("Ts Js Qs Ks As").press("max_bet")
    assert (cabinet.credits, cabinet.shown["bet"]) == (0, 5)
    assert cabinet.press(*HOLDS, "draw").results == ["royal-flush"] * hands
    assert cabinet.credits == cabinet.shown["win"] == 4000 * hands


def test_a_stack_feeds_each_hands_draws_in_turn(cabinet):
    cabinet.stack(f"{DEAL}  Jc Jh 3d  Jc 4d 4s  3d 5c 8h").press("deal", "hold1", "hold2", "draw")
    assert cabinet.hands == ["Js Jd Jc Jh 3d", "Js Jd Jc 4d 4s", "Js Jd 3d 5c 8h"]
    assert cabinet.results == ["four-of-a-kind", "full-house", "jacks-or-better"]
    assert cabinet.shown["win"] == 25 + 9 + 1


def test_a_stack_may_stop_part_way_and_no_hand_gets_a_card_twice(cabinet):
    for _ in range(60):
        cabinet.insert(3).stack(f"{DEAL}  3c 4c 5c 6c 8c  3c 4c").press("deal", "draw")
        assert cabinet.hands[0] == "3c 4c 5c 6c 8c"
        assert cabinet.hands[1].startswith("3c 4c")
        assert [len(set(hand.split())) for hand in cabinet.hands] == [5, 5, 5]


@pytest.mark.parametrize(
    ("draws", "complaint"),
    [("2c", "2c is stacked 2 times"), ("3c 3c 3c 3c", "for 3 hands"), ("Jk", "has no Jk")],
)
def test_a_draw_that_no_deck_could_supply_is_refused(cabinet, draws, complaint):
    with pytest.raises(InputError, match=complaint):
        cabinet.stack(f"{DEAL} {draws}")


def test_each_hand_draws_from_its_own_copy_of_the_other_47():
    game, chance, first = setup_from().games["triple-play"], Random(1), parse_cards(DEAL)
    drawn, shared, rounds = [set(), set(), set()], 0, 600
    for _ in range(rounds):
        table = (
            game.deal(100, game.arrange(first, chance, ()).cards).round.play("draw").round.table()
        )
        hands = [{dealt.card for dealt in hand.cards} for hand in table.hands]
        shared += len(hands[0] & hands[2])
        drawn = [before | hand for before, hand in zip(drawn, hands, strict=True)]
    assert drawn == [set(STANDARD_DECK) - set(first)] * 3
    assert shared / rounds == pytest.approx(5 * 5 / 47, abs=0.1)


def test_the_bet_must_cover_every_hand(make_cabinet):
    cabinet = make_cabinet(game="triple-play").insert(2)
    assert "deal" not in cabinet.shown["lit"]
    assert cabinet.view.prompt == "This game takes 3 credits: insert coin or choose another"
    assert (cabinet.insert(6).press("max_bet").shown["bet"], cabinet.credits) == (2, 2)
