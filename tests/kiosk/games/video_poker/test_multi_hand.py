from dataclasses import dataclass
from random import Random

import pytest

from benchmarks.speed import many_hands
from kiosk.buttons import HOLDS
from kiosk.cabinet.inputs import SetHands
from kiosk.cards.card import STANDARD_DECK, parse_cards
from kiosk.engine.catalogue import as_stored
from kiosk.engine.game import Carry, Wager
from kiosk.engine.table import Beat, face_up
from kiosk.errors import InputError
from kiosk.games.video_poker.rules import VideoPoker
from kiosk.ledger.audit import Discrepancy, audit
from kiosk.ledger.history import recent_rounds
from tests.rig import setup_from, tamper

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


@pytest.mark.parametrize("game", ["jacks-or-better", "joker-poker", "triple-play"])
@pytest.mark.parametrize("hands", [1, 3, 5, 10, 50, 100])
def test_the_player_picks_the_hands_on_any_table(make_cabinet, tmp_path, game, hands):
    cabinet = make_cabinet(game=game, data=tmp_path).insert(5 * hands).give(SetHands(hands))
    cabinet.stack("Ac Ad Ah 7s 7d").press("max_bet", "hold1", "hold2", "hold3")
    assert cabinet.restart().credits == 0
    cabinet.press("draw")
    assert [hand[:8] for hand in cabinet.hands] == ["Ac Ad Ah"] * hands
    assert len(set(cabinet.hands)) > hands // 2
    pays, table = cabinet.view.game.pays, cabinet.view.table
    assert cabinet.state.credits == sum(pays.winner(face_up(h), 500).pays(500) for h in table.hands)
    assert sum(isinstance(event, Beat) for event in cabinet.events) <= 12
    assert recent_rounds(tmp_path, 1)[0].play.round.table() == table
    audit(tmp_path)


@pytest.mark.parametrize(
    ("keys", "counts", "advice"),
    [
        ("", (1, 3, 5, 10, 50, 100), "Choose 1, 3, 5, 10, 50 or 100 hands"),
        ("hands = 50\nhand_choices = [100, 50, 1, 1]", (50, 1, 100), "Choose 1, 50 or 100 hands"),
        ("hand_choices = [5]", (5,), "on each of 5 hands"),
        ("hand_choices = [1]", (1,), "Bet 1 to 5 credits and press Deal"),
    ],
)
def test_the_operator_narrows_the_choice(keys, counts, advice):
    game = setup_from(f"[games.bonus-poker]\n{keys}").games["bonus-poker"]
    assert (game.hand_counts(), as_stored(game)) == (counts, game)
    assert advice in game.help().rules[0]
    assert ("hand_choices" in game.definition()) == bool(keys)


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ("hand_choices = []", "hand_choices: is empty"),
        ("hand_choices = 3", "must be a list"),
        ("hand_choices = [3, 4]", "must be 1, 3, 5, 10, 50 or 100, not 4"),
        ("hand_choices = [1, 5]", "lacks 3, where hands starts"),
    ],
)
def test_a_choice_that_cannot_be_offered_is_refused(keys, complaint):
    with pytest.raises(InputError, match=complaint):
        setup_from(f"[games.triple-play]\n{keys}")


def test_a_subclass_deals_whatever_hands_are_chosen():
    seen = []

    @dataclass(frozen=True)
    class Mine(VideoPoker):
        def deal(self, bet, cards):
            seen.append(self.hands)
            return super().deal(bet, cards)

    game, wager = Mine("mine", "Mine", setup_from().games["triple-play"].pays), Wager(100, 50)
    cards = game.arrange_wager(wager, (), Random(0), ()).cards
    assert (game.deal_wager(wager, Carry(), cards).round.staked, seen) == (5000, [50])


def test_verify_refuses_one_hand_with_a_card_twice(make_cabinet, tmp_path):
    cabinet = make_cabinet(game="triple-play", data=tmp_path).insert(1).give(SetHands(1))
    cabinet.stack("2c 4d 6h 8s Tc  3c 5d 7h 9s Kc").press("deal", "draw").close()
    tamper(tmp_path, "UPDATE rounds SET cards = replace(cards, '3c', '2c')")
    with pytest.raises(Discrepancy, match="its deck does not hold those cards"):
        audit(tmp_path)


def test_a_round_of_100_hands_is_under_2_kb_on_disk(tmp_path):
    assert 1000 < many_hands.bytes_a_round(tmp_path, rounds=60) < 2000


def test_a_hundred_royals_can_be_doubled(make_cabinet):
    cabinet = make_cabinet(game="jacks-or-better").insert(500).give(SetHands(100))
    cabinet.stack("Ts Js Qs Ks As").press("max_bet", *HOLDS, "draw")
    cabinet.stack("2c Ad").choose("Double up").press("hold2")
    assert (cabinet.credits, cabinet.view.hands) == (800_000, 100)
