"""The coach, with the real odds behind it."""

import pytest

from kiosk import coach
from kiosk.cabinet.coach_types import CoachRequest
from kiosk.cabinet.step import step
from tests.rig import EVERY_GAME, FREE_PLAY, Cabinet, panel_with

TRAINER = '[cabinet]\ncoach = "trainer"\n'
PAIR = "Js Jd 2c 7h 9s  3d 4d Kc"


class Coached(Cabinet):
    """Its questions wait until `answer`."""

    asked = ()

    def give(self, given):
        outcome = step(self.setup, self.state, given, self.rng)
        self.state = outcome.state
        self.asked += tuple(r for r in outcome.requests if isinstance(r, CoachRequest))
        return self

    def answer(self):
        asked, self.asked = self.asked, ()
        for request in asked:
            self.give(coach.answer(request))
        return self

    @property
    def marked(self):
        return [place + 1 for place, key in enumerate(self.view.keys) if key.best]


def free(game="jacks-or-better"):
    return Coached(FREE_PLAY, game=game)


def test_it_is_on_in_free_play_and_off_for_coins():
    assert free().press("deal").view.hint_button == "bet"
    assert "bet" not in Coached().insert(5).press("deal").view.lit


def test_a_hint_marks_the_cards_to_hold_and_holds_nothing_itself():
    cabinet = free().stack(PAIR).press("deal", "bet")
    assert cabinet.view.remark == "Working out the best play"
    assert (cabinet.answer().marked, cabinet.shown["coach"]) == ([1, 2], "Best play: hold Js Jd")
    assert cabinet.shown["hands"][0]["held"] == []
    assert cabinet.press("hold1").marked == [1, 2]
    assert (cabinet.press("draw").marked, cabinet.view.remark) == ([], "")


@pytest.mark.parametrize(
    ("cards", "best"),
    [
        ("Tc 6d 2c 9h", "stay"),
        ("5c 6d 6c 9h", "double"),
        ("8c 9d 8s 9h", "split"),
        ("Tc 7d 6c 9h", "hit"),
    ],
)
def test_blackjack_hints(cards, best):
    cabinet = free("blackjack").stack(stacked(cards)).press("deal").choose("Hint").answer()
    assert cabinet.view.remark == f"Best play: {best}"
    assert [key.label.lower() for key in cabinet.view.keys if key.best] == [best]


def stacked(cards):
    """From the player's first card, the up card, their second, and the hole card."""
    first, up, second, hole = cards.split()
    return f"{hole} {first} {up} {second}"


def test_the_hint_is_the_same_whatever_is_face_down():
    asked = {
        free("blackjack").stack(stacked(f"Tc Td 6c {hole}") + f" {top}").press("deal", "bet").asked
        for hole, top in (("6h", "Ts"), ("Th", "5s"))
    }
    assert len(asked) == 1


def test_a_hint_that_comes_after_the_move_is_not_shown():
    cabinet = free("blackjack").stack("9d 2c 9h 3c 4c").press("deal", "bet", "hit").answer()
    assert (cabinet.marked, cabinet.view.remark) == ([], "")


def test_a_hint_lost_in_a_power_cut_is_asked_for_again():
    cabinet = free().stack(PAIR).press("deal", "bet")
    cabinet.asked = ()
    assert cabinet.restart().answer().marked == [1, 2]


def test_the_trainer_says_what_a_mistake_cost():
    cabinet = Coached(TRAINER).insert(10).stack("Js Jd 2c 7h 9s").press("max_bet")
    cabinet.press("hold1", "hold2", "hold3", "hold4", "hold5", "draw").answer()
    assert cabinet.view.remark == "Best was hold Js Jd: that cost 2.68 credits"  # 5 × 0.5365
    assert cabinet.stack(PAIR).press("deal").view.remark == ""
    assert cabinet.press("hold1", "hold2", "draw").answer().view.remark == ""


def test_game_over_gives_the_accuracy_of_the_players_own_decisions():
    cabinet = free().stack(PAIR).press("deal", "hold1", "hold2", "draw")
    cabinet.stack(PAIR).press("deal", "hold3", "draw")
    cabinet.stack(PAIR).press("deal", "bet").answer().press("hold1", "hold2", "draw")
    said = cabinet.press("cash_out").answer().view.accuracy
    assert said == "Accuracy 59.7% by value. 1 of 2 plays right"
    assert cabinet.press("deal", "cash_out").view.accuracy == ""


@pytest.mark.parametrize("game", EVERY_GAME)
def test_following_every_hint_is_never_a_mistake(game):
    cabinet = Coached(TRAINER, game=game).insert(5000)
    for _ in range(6):
        cabinet.press("deal")
        while cabinet.view.in_round:
            before = cabinet.state
            best = [f"hold{n}" for n in cabinet.press("bet").answer().marked]
            if sum(key.lit for key in cabinet.view.keys) == 1:  # no choice, so no hint
                best = list(cabinet.keys.values())
            holding = cabinet.view.keys[0].holds is not None
            cabinet.state = before  # as if the player had thought of it
            assert cabinet.press(*best, *["draw"] * holding).state != before
            cabinet.answer()
    assert (cabinet.state.coach.decisions >= 4, cabinet.state.coach.mistakes) == (True, 0)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("jacks-or-better", "Best play returns 98.37%, or 99.54% at the top bet"),
        ("five-card-draw", "Good play returns about "),
        *((game, "play returns ") for game in EVERY_GAME),
    ],
)
def test_each_help_screen_states_the_return(game, words):
    assert words in Coached(game=game).choose("Help").answer().view.game_return


@pytest.mark.parametrize("spare", ["hit", "stay", "max_bet", "cash_out"])
def test_with_no_bet_button_another_idle_one_gives_the_hint(spare):
    cabinet = Coached(FREE_PLAY + panel_with(spare), game="jacks-or-better").stack(PAIR)
    assert cabinet.press("deal").view.hint_button == spare
    assert cabinet.press(spare).answer().marked == [1, 2]


def test_with_no_button_to_spare_an_unlit_key_gives_the_hint():
    cabinet = Coached(FREE_PLAY + panel_with("hit", "stay"), game="blackjack")
    cabinet.stack(stacked("5c Ad 4c 9h")).press("deal")
    assert list(cabinet.keys) == ["Hit", "Stay", "Double", "Hint", "Insurance"]
    assert cabinet.choose("Hint").answer().view.remark == "Best play: hit"


@pytest.mark.parametrize(
    ("credits", "cards", "moves", "best"),
    [
        (1, "5c 6d 6c 9h", [], "hit"),  # a double cannot be paid for
        (1, "8c 6d 8s 9h", [], "stay"),  # nor a split
        (1, "Tc Ad Ts 9h", [], "stay"),  # nor insurance
        (9, "Tc Ad Ts 9h", [], "stay"),
        (9, "5c Ad 4s 9h", ["Insurance"], "hit"),
        (9, "8c 6d 8s 9h", ["Split"], "double"),  # it draws a three
        (2, "8c 6d 8s 9h", ["Split"], "hit"),
    ],
)
def test_a_hint_is_the_best_play_that_can_be_paid_for(credits, cards, moves, best):
    cabinet = Coached(TRAINER, game="blackjack").insert(credits).stack(stacked(cards) + " 3d 3h")
    cabinet.press("deal").choose(*moves).press("bet").answer()
    assert cabinet.view.remark == f"Best play: {best}"


def test_five_card_draw_is_marked_only_where_the_coach_is_sure():
    def remark(cards, *holds):
        cabinet = Coached(TRAINER, game="five-card-draw").insert(5).stack(cards)
        return cabinet.press("deal", *holds, "draw").answer().view.remark

    assert remark("As Kd 3c 7h 9d", "hold1") == remark("As Kd 3c 7h 9d", "hold1", "hold2") == ""
    assert remark("As Ad 3c 7h 9d").startswith("Best was hold As Ad: that cost about 0.")
