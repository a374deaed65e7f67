from random import Random

import pytest

from kiosk.buttons import HOLDS
from kiosk.cards.card import JOKER, STANDARD_DECK, cards_text, parse_cards
from kiosk.cards.poker import Wild
from kiosk.engine.holding import plain_holds
from kiosk.engine.table import Beat
from tests.rig import setup_from


def test_pair_of_jacks_returns_the_bet(cabinet):
    cabinet.insert(5).stack("Js Jd 2c 7h 9s  3d 4d Kc")
    cabinet.press("deal", "hold1", "hold2", "draw")
    assert cabinet.credits == 5


def test_the_draw_fills_from_the_top_left_to_right(cabinet):
    cabinet.insert(1).stack("2c 3d 7h 9s Jc  4d Kh 8s").press("deal", "hold4", "hold2", "draw")
    assert cabinet.shown["hands"] == [
        {"cards": ["4d", "3d", "Kh", "9s", "8s"], "held": [2, 4], "result": "lose"}
    ]


def test_a_second_press_lets_a_card_go_and_leaves_no_record(cabinet):
    cabinet.insert(1).press("deal", "hold1", "hold3", "hold1")
    assert cabinet.shown["hands"][0]["held"] == [3]
    assert cabinet.state.play.moves == ("hold3",)


def test_a_dealt_winner_is_marked_but_not_yet_paid(cabinet):
    cabinet.insert(1).stack("Ts Js Qs Ks As").press("deal")
    hand = cabinet.view.table.hands[0]
    assert (hand.made, hand.result, cabinet.credits) == ("royal-flush", None, 0)


def test_cards_arrive_one_at_a_time_and_give_no_result_away(cabinet):
    cabinet.insert(1).stack("Js 2c Jd 7h 9s  Jc 4d Kc").press("deal", "hold1", "hold3", "draw")
    hands = [event.table.hands[0] for event in cabinet.events if isinstance(event, Beat)]
    seen = [cards_text(dealt.card for dealt in hand.cards if dealt) for hand in hands]
    assert seen == ["Js Jd", "Js Jc Jd", "Js Jc Jd 4d", "Js Jc Jd 4d Kc"]
    assert not any(hand.made or hand.result for hand in hands)


def test_a_pay_may_be_part_of_a_credit(make_cabinet):
    cabinet = make_cabinet("[games.jacks-or-better.pays]\njacks-or-better = 2.5")
    cabinet.insert(5).stack("2c 3c 4c 5c 6c  Js Jd 2d 7h 9s").press("max_bet", "draw")
    assert (cabinet.shown["win"], cabinet.shown["credits"]) == (12.5, 12.5)


@pytest.mark.parametrize(("name", "extra"), [("deuces-wild", []), ("joker-poker", [JOKER])])
def test_each_hand_has_a_whole_deck_in_a_new_order(name, extra):
    game, chance = setup_from().games[name], Random(1)
    first, second = (game.arrange((), chance, ()).cards for _ in range(2))
    assert sorted(first) == sorted(second) == sorted([*STANDARD_DECK, *extra])
    assert first != second


def test_help_is_made_from_the_rules_in_force():
    shown = setup_from("[games.joker-poker.pays]\nflush = 5.5").games["joker-poker"].help()
    pays = {hand: pay for hand, _, pay in shown.pays}
    assert pays["Flush"] == "5.5 × bet"
    assert pays["Royal flush"] == "250 / 500 / 750 / 1000 / 4000"
    assert "deck of 53" in shown.rules[0]


@pytest.mark.parametrize(
    ("cards", "wild", "places"),
    [
        ("5c 6d 7h 8s 9c", Wild.NONE, {0, 1, 2, 3, 4}),
        ("5c Ad 5h 8s 9c", Wild.NONE, {0, 2}),
        ("3c 6c Ah 8c 9c", Wild.NONE, {0, 1, 3, 4}),
        ("3c Qd Ah 8s 9c", Wild.NONE, {1, 2}),
        ("2c Qd 4h 8s 9c", Wild.DEUCES, {0}),
    ],
)
def test_the_demo_holds_what_a_casual_player_would(cards, wild, places):
    assert plain_holds(parse_cards(cards), wild) == places


@pytest.mark.parametrize(
    ("game", "cards", "result", "win"),
    [
        ("jacks-or-better", "Ah 2h 3h 4h 5h", "straight-flush", 50),
        ("jacks-or-better", "9h Th Jh Qh Kh", "straight-flush", 50),
        ("jacks-or-better", "9c Th Jh Qh Kh", "straight", 4),
        ("jacks-or-better", "Qc Kh Ah 2h 3h", "lose", 0),
        ("jacks-or-better", "Qh Kh Ah 2h 3h", "flush", 6),
        ("joker-poker", "4c 5d Jk 7h 8s", "straight", 3),
        ("joker-poker", "4c 5d Jk 8h 9s", "lose", 0),
    ],
)
def test_straights_that_are_easy_to_misread(make_cabinet, game, cards, result, win):
    cabinet = make_cabinet(game=game).insert(1).stack(cards).press("deal", *HOLDS, "draw")
    assert (cabinet.results, cabinet.credits) == ([result], win)
