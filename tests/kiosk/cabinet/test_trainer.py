"""The trainer: its warning, its lessons, the best plays, and drills."""

from collections import Counter
from math import comb
from random import Random

import pytest

from kiosk import coach
from kiosk.buttons import Button
from kiosk.cabinet import coaching, practice
from kiosk.cabinet.inputs import Press
from kiosk.cabinet.step import focus
from kiosk.cards.card import cards_text
from kiosk.coach.marks import marked
from kiosk.coach.plays import holding
from kiosk.engine.table import face_up
from kiosk.odds.game_odds import odds_of
from tests.rig import FREE_PLAY, Cabinet, Person, panel_with

PAIR_OR_STRAIGHT = "5s 5d 6c 7h 8s  Kd Qc 2h"
PAIR_OR_FLUSH = "3s 3d 6s 9s Js  Kd Qc 2h"
LOW_PAIR = "“Low pair” beats “4 to an open straight”"


def turned_on(person):
    return person.choose("Help", "Trainer", "Turn it on", "Back", "Back")


@pytest.fixture
def trained(person):
    return turned_on(person.press("bet", "bet", "bet", "bet"))


def slip(person, cards=PAIR_OR_STRAIGHT, held="5s 6c 7h 8s"):
    return person.stack(cards).press("deal").hold(held).press("draw")


def spots(person):
    return [(spot.lesson, spot.times) for spot in person.state.own_training.spots]


class TestTheWarning:
    def test_it_is_off_until_the_player_turns_it_on(self, person):
        assert (slip(person).shown["in_round"], spots(person)) == (False, [])

    def test_it_comes_before_the_draw_with_the_two_lines_that_were_confused(self, trained):
        assert slip(trained).hands == ["5s 5d 6c 7h 8s"]
        assert trained.shown["notice"] == [
            "Are you sure?",
            LOW_PAIR,
            "Your play would cost 0.71 credits. Best: hold 5s 5d",
        ]

    @pytest.mark.parametrize(
        ("held", "hand"), [("5s 5d", "5s 5d Kd Qc 2h"), ("5s 6c 7h 8s", "5s Kd 6c 7h 8s")]
    )
    def test_the_holds_may_be_changed_or_not_and_only_the_first_try_counts(
        self, trained, held, hand
    ):
        assert slip(trained).hold(held).press("draw").hands == [hand]
        assert (spots(trained), trained.state.coach.decisions) == ([(LOW_PAIR, 1)], 1)

    @pytest.mark.parametrize("on", [True, False])
    def test_drawing_on_a_hint_without_holding_is_warned_of_but_not_counted(self, person, on):
        person = turned_on(person) if on else person
        person.stack(PAIR_OR_STRAIGHT).press("deal", "bet", "draw")
        assert person.shown["notice"][-1].endswith("Best: hold 5s 5d")
        assert person.hold("5s 5d").press("draw").hands == ["5s 5d Kd Qc 2h"]
        assert (person.state.coach.decisions, spots(person)) == (0, [])

    @pytest.mark.parametrize(
        ("cards", "held", "lesson"),
        [
            ("7s Jd Tc 9h 2d", "7s Jd Tc 9h", "“1 high card” beats a weak draw to a straight"),
            ("2s 6s 9s Kh 4d", "2s 6s 9s", "“1 high card” beats a weak draw to a flush"),
            ("5s 5d Ac 8h 9s", "5s 5d Ac", "“Low pair” beats keeping an extra card beside a match"),
            ("2s 6d 9s Kh 4d", "Kh 2s", "“1 high card” beats keeping cards that do not help"),
        ],
    )
    def test_a_hold_with_no_line_is_named_too(self, trained, cards, held, lesson):
        assert slip(trained, cards, held).shown["notice"][1] == lesson

    def test_neither_it_nor_the_question_about_a_prize_silences_the_other(self, trained):
        slip(trained, "9s 9d 9h 9c Kd", "9s 9d 9h").hold("").press("draw")
        assert trained.view.asking == "throw-away"
        trained.press("draw")
        assert (
            slip(trained, "9s 9d 9h 9c Kd", "").hold("9s 9d").press("draw").view.asking == "mistake"
        )

    def test_a_right_play_goes_straight_through(self, trained):
        assert slip(trained, held="5s 5d").hands == ["5s 5d Kd Qc 2h"]

    def test_a_script_is_not_warned_but_is_told_afterwards(self, trained):
        trained.stack(PAIR_OR_STRAIGHT)
        shown = (
            Cabinet.press(trained, "deal", "hold1", "hold3", "hold4", "hold5", "draw")
            .coached()
            .shown
        )
        assert (shown["in_round"], shown["lesson"]) == (False, LOW_PAIR)

    def test_nothing_can_be_changed_while_the_coach_looks(self, trained):
        trained.stack(PAIR_OR_STRAIGHT).press("deal").hold("5s 5d")
        [request] = trained.give(Press(Button.DRAW, focus(trained.setup, trained.state))).asked
        trained.press("hold1", "draw").give(coach.answer(request))
        assert trained.hands == ["5s 5d Kd Qc 2h"]

    @pytest.mark.parametrize("fails", [False, True])
    def test_a_stop_or_a_failed_coach_leaves_nobody_stuck(self, trained, fails):
        trained.stack(PAIR_OR_STRAIGHT).press("deal").hold("5s 5d")
        [request] = trained.give(Press(Button.DRAW, focus(trained.setup, trained.state))).asked
        trained.give(coach.empty_answer(request)) if fails else trained.restart().press("draw")
        assert trained.hands == ["5s 5d Kd Qc 2h"]

    def test_an_operator_who_turns_the_coach_off_turns_it_off(self, trained):
        trained.restart(FREE_PLAY + 'coach = "off"', game="jacks-or-better")
        assert not slip(trained).shown["in_round"]
        assert "Trainer" not in trained.choose("Help").keys

    def test_blackjack_is_taught_from_its_chart(self, make_person):
        person = (
            turned_on(make_person(game="blackjack")).stack("7d 5s 6c 6h Kc").press("deal", "hit")
        )
        assert person.shown["notice"][1] == "Hard 11 against 6: double, not hit"
        assert person.choose("Double").hands == ["5s 6h Kc"]
        person.stack("7s 9s Ac 9h").press("deal").choose("Insurance")
        assert person.shown["notice"][1] == "Never take insurance, nor even money"


class TestWhereTheBookAndTheOddsDiffer:
    def test_neither_the_cards_hold_nor_the_best_is_wrong(self):
        person, rng = (
            Person(FREE_PLAY, game="jacks-or-better").press("bet", "bet", "bet", "bet"),
            Random(0),
        )
        odds, start = odds_of(person.view.game), person.state
        card = odds.strategy_card(500)
        for _ in range(20_000):
            cards = tuple(rng.sample(person.view.game.deck, 5))
            values, (_, held) = odds.values_of_holds(500, cards), card.follow(cards)
            if max(values) - values[sum(1 << place for place in held)] > 0.01:
                break
        person.state = start
        question = coaching.question(person.stack(cards_text(cards)).press("deal").state)
        by_the_card, best = holding(question, held).moves, coach.advise(question).moves
        assert by_the_card != best
        assert [marked(question, play, teaches=True).mistake for play in (by_the_card, best)] == [
            None
        ] * 2
        assert marked(question, by_the_card, teaches=False).mistake

    @pytest.mark.parametrize("move", ["hit", "stay"])
    def test_nor_is_either_play_of_a_long_16_against_a_ten(self, make_person, move):
        person = turned_on(make_person(game="blackjack")).stack("7d 4s Kc 5h 7c")
        person.press("deal", "hit")
        assert coach.advise(coaching.question(person.state)).moves == ("stay",)
        assert (person.press(move).view.asking, spots(person)) == (None, [])


class TestTheBestPlays:
    def test_a_second_hint_lists_them_with_values_and_chances(self, trained):
        trained.stack(PAIR_OR_FLUSH).press("deal", "bet", "bet")
        flush, pair = trained.rows[0], next(row for row in trained.rows if row[0] == "3s 3d")
        assert flush == [
            "3s 6s 9s Js",
            "Flush 1 in 5.2, Jacks or better 1 in 16",
            f"{12 / 47:.1%}",
            f"{5 * 57 / 47:.2f}",
        ]
        assert pair[2] == f"{(2592 + 1854 + 165 + 45) / comb(47, 3):.1%}"
        assert trained.press("deal").hands == ["3s 3d 6s 9s Js"]

    def test_blackjack_lists_its_moves(self, make_person):
        person = turned_on(make_person(FREE_PLAY + panel_with(), "blackjack")).stack("7d 5s 6c 6h")
        person.press("deal").choose("Hint", "Best plays")
        assert [row[0] for row in person.rows] == ["Double", "Hit", "Stay"]


class TestStrategyInHelp:
    def pages(self, person):
        rows = person.rows
        while "Next" in person.keys:
            rows += person.choose("Next").rows
        return rows

    def test_it_has_every_line_of_the_card_and_of_the_short_one(self, trained):
        odds = odds_of(trained.choose("Help", "Strategy").view.game)
        assert [row[1] for row in self.pages(trained)] == [
            line.text for line in odds.strategy_card(500).lines
        ]
        assert len(self.pages(trained.choose("Short card"))) == len(
            odds.strategy_card(500, True).lines
        )

    def test_blackjack_has_its_chart_even_for_coins(self, make_person):
        rows = self.pages(make_person("", "blackjack").choose("Help", "Strategy"))
        assert ["Hard 12", *"HHSSSHHHHH"] in rows


class TestDrills:
    def drill(self, person, play):
        """Returns the hands that were dealt."""
        person.choose("Help", "Trainer", "Drill")
        dealt = []
        while not person.state.practice.over:
            dealt.append(person.press("deal").view.table)
            play(person)
        return dealt

    def test_the_costliest_come_first_and_are_shown_at_the_end(self, trained):
        slip(slip(trained).press("draw")).press("draw")
        slip(trained, "Js Jd Jc 7h 9s  2c 4d 6h", "Js Jd").press("draw", "cash_out")
        assert [row[:2] for row in trained.view.mistakes.rows] == [
            ("“Three of a kind” beats “High pair”", "1"),
            (LOW_PAIR, "2"),
        ]
        while trained.view.signing:
            trained.press("deal")
        assert trained.choose("Drill").state.practice.drills

    def test_on_coins_they_are_shown_with_the_receipt(self, make_person):
        person = slip(make_person('[cabinet]\ncoach = "trainer"').insert(5)).press(
            "draw", "cash_out"
        )
        assert (person.view.receipt.amount, person.view.mistakes.rows[0][0]) == (400, LOW_PAIR)

    def test_a_named_player_keeps_theirs(self, person):
        slip(turned_on(person.sign_in("Ace"))).press("draw", "cash_out")
        assert (spots(person), person.rows[-1][0]) == ([], LOW_PAIR)
        assert spots(person.restart().sign_in("Ace")) == [(LOW_PAIR, 1)]
        assert coaching.trainer_is_on(person.setup, person.state)

    def test_it_deals_other_hands_of_that_kind_for_no_credits(self, trained):
        credits, entries = slip(trained).press("draw").credits, list(trained.entries)
        hands = [face_up(table.hands[0]) for table in self.drill(trained, Person.play_best)]
        for cards in hands:
            ranks = sorted({card.rank for card in cards})
            assert (len(ranks), ranks[-1] - ranks[0]) == (4, 3)
        assert len({tuple(sorted(card.rank for card in cards)) for cards in hands}) > 2
        assert trained.press("deal").shown["page"]["text"] == ["10 of 10 right."]
        assert (trained.press("deal").credits, trained.entries) == (credits, entries)

    def test_a_miss_is_shown_with_the_hand_as_it_was_dealt(self, trained):
        slip(trained).press("draw").choose("Help", "Trainer", "Drill")
        [dealt] = trained.press("deal").hands
        assert trained.press("draw").shown["notice"][:2] == [
            "Not the best",
            f"You were dealt {dealt}",
        ]

    def test_a_kind_that_is_still_missed_comes_more_often(self, trained):
        slip(slip(trained).press("draw"), PAIR_OR_FLUSH, "3s 3d").press("draw")

        def always_the_pair(person):
            cards = face_up(person.view.table.hands[0])
            [(rank, _)] = Counter(card.rank for card in cards).most_common(1)
            person.hold(cards_text(card for card in cards if card.rank == rank)).press("draw")

        dealt = []
        for _ in range(3):
            dealt += self.drill(trained, always_the_pair)
            trained.press("deal", "deal")
        suits = [Counter(card.suit for card in face_up(table.hands[0])) for table in dealt]
        assert sum(max(each.values()) == 4 for each in suits) >= 24

    def test_blackjack_drills_a_decision_in_the_middle_of_a_hand(self, make_person):
        person = turned_on(make_person(game="blackjack")).stack("7d 2s 9c 3h 8c 5d")
        person.press("deal", "hit", "stay", "stay")
        assert spots(person) == [("Hard 13 against 9: hit, not stay", 1)]
        tables = self.drill(person, Person.play_best)
        assert {(t.hands[0].total, len(t.hands[0].cards), t.dealer.caption) for t in tables} == {
            (13, 3, "9")
        }

    def test_with_no_mistakes_yet_it_deals_any_hands_and_notes_the_misses(self, person):
        self.drill(
            person,
            lambda person: (
                person.press("draw", "draw") if person.view.asking else person.press("draw")
            ),
        )
        assert (
            sum(times for _, times in spots(person))
            == practice.DRILL_DEALS - person.state.practice.seats[0].right
            > 0
        )

    def test_a_stop_before_its_hands_are_chosen_only_delays_it(self, trained):
        slip(trained).press("draw").choose("Help", "Trainer")
        Cabinet.press(trained, trained.keys["Drill"])
        assert trained.restart().coached().state.practice.drills[0].lesson == LOW_PAIR

    def test_on_coins_its_chips_cannot_be_cashed_and_a_coin_ends_it(self, make_person):
        person = (
            make_person('[cabinet]\ncoach = "hints"').insert(7).choose("Help", "Trainer", "Drill")
        )
        assert person.press("deal").play_best().shown["credits"] > 900
        assert person.press("cash_out").view.receipt is None
        assert person.insert(1).press("cash_out").view.receipt.amount == 800
