"""Accuracy, the boards and the hall of fame, and what a jumping clock does to them."""

import pytest

from kiosk.cabinet.calendar import Calendar
from kiosk.cabinet.coach_types import skill
from kiosk.cards.card import parse_cards
from kiosk.odds.game_odds import odds_of
from tests.kiosk.ledger.test_old_ledgers import FIXTURES, load
from tests.rig import FREE_PLAY, MONDAY, Cabinet, Person

TRIPS, NOTHING = "Js Jd Jc 7h 9s  3d 4d", "2c 4d 6h 8s Tc  2d 5h 7s 9d Qc"


def play(person, name, *hands):
    person.sign_in(name)
    for cards in hands:
        person.stack(cards).press("max_bet").play_best()
    return person


def boards(person, *keys):
    """Each panel's rows, without the rounds."""
    person.sign_in("guest").choose("Players", "Boards", *keys)
    return [[(row[1], row[-1]) for row in panel.rows] for panel in person.view.menu.panels]


def accuracy(person):
    return person.records.totals(None)[person.state.player].accuracy


class TestAccuracy:
    def values(self, person, cards):
        return odds_of(person.view.game).values_of_holds(500, parse_cards(cards)[:5])

    def test_it_is_the_share_of_best_plays_return(self, person):
        play(person, "Ace", TRIPS).stack("5s 5d 6c 7h 8s").press("deal").hold("5s 6c 7h 8s")
        trips, pair = self.values(person, TRIPS), self.values(person, "5s 5d 6c 7h 8s")
        expected = (max(trips) + pair[0b11101]) / (max(trips) + max(pair))
        assert accuracy(person.press("draw")) == pytest.approx(expected, abs=1e-5)
        assert 0.95 < expected < 0.99

    def test_a_round_of_several_decisions_is_worth_its_first(self, make_person):
        person = make_person(game="blackjack").sign_in("Ace").stack("7d 2s Kc 3h  4c")
        odds, table = odds_of(person.view.game), person.press("deal").view.table
        best = max(odds.values_of_moves(table, ["hit", "stay"]).values())
        later = odds.values_of_moves(person.press("hit").view.table, ["hit", "stay"])
        expected = 1 - (later["hit"] - later["stay"]) / best
        assert accuracy(person.press("stay")) == pytest.approx(expected, abs=1e-3)

    @pytest.fixture
    def on_five(self, make_person):
        """Ace has 5 against a king, and hits bring 9 and then 12."""
        person = make_person(game="blackjack").sign_in("Ace").stack("7d 2s Kc 3h  4c 3c")
        return person.press("deal")

    def worth(self, person, move="hit"):
        return odds_of(person.view.game).values_of_moves(person.view.table, [move])[move]

    @pytest.mark.parametrize("visits", [1, 2])
    def test_a_round_that_was_put_away_is_worth_its_first_only_once(self, on_five, visits):
        first = self.worth(on_five)
        for _ in range(visits):
            on_five.press("hit").sign_in("guest").restart().sign_in("Ace")
        best = self.worth(on_five)
        cost = best - self.worth(on_five, "stay")
        assert accuracy(on_five.press("stay")) == pytest.approx(1 - cost / first, abs=1e-3)
        visit = on_five.state.coach
        assert skill(visit.best, visit.cost) == pytest.approx(1 - cost / best, abs=1e-3)

    @pytest.mark.parametrize("meanwhile", ["guest", "Ace"])
    def test_so_it_is_if_its_first_mark_comes_late(self, on_five, meanwhile):
        first, late = self.worth(on_five), Cabinet.press(on_five, "hit").asked
        on_five.asked = ()
        on_five.sign_in("guest").sign_in(meanwhile).asked = late
        cost = self.worth(on_five.coached().sign_in("Ace")) - self.worth(on_five, "stay")
        assert accuracy(on_five.press("stay")) == pytest.approx(1 - cost / first, abs=1e-3)

    @pytest.mark.parametrize("unmarked", [(), ("bet", "hit")])
    def test_one_put_away_with_no_mark_is_worth_its_next(self, on_five, unmarked):
        on_five.press(*unmarked).sign_in("guest").sign_in("Ace")
        expected = self.worth(on_five, "stay") / self.worth(on_five)
        assert accuracy(on_five.press("stay")) == pytest.approx(expected, abs=1e-3)

    def test_the_round_after_one_that_was_put_away_has_its_own_worth(self, on_five):
        first = self.worth(on_five)
        on_five.press("hit").sign_in("guest").sign_in("Ace")
        cost = self.worth(on_five) - self.worth(on_five, "stay")
        on_five.press("stay").stack("7d Ts 9c Th").press("deal")
        expected = 1 - cost / (first + self.worth(on_five, "stay"))
        assert accuracy(on_five.press("stay")) == pytest.approx(expected, abs=1e-3)

    def test_a_hinted_play_is_not_counted(self, person):
        assert accuracy(person.sign_in("Ace").press("deal", "bet").play_best()) is None

    def test_nor_is_it_after_the_game_was_put_away(self, person):
        person.sign_in("Ace").press("deal", "bet").idle().idle().sign_in("Ace")
        assert accuracy(person.play_best()) is None

    def test_a_mark_that_comes_after_its_player_has_left_is_still_theirs(self, person):
        late = Cabinet.press(person.sign_in("Ace").stack(NOTHING).press("deal"), "draw").asked
        person.sign_in("King").asked = late
        assert {
            id: each.accuracy for id, each in person.coached().records.totals(None).items()
        } == {1: 1}

    def test_it_is_kept_week_by_week(self, person):
        play(person, "Ace", TRIPS).on_day(MONDAY + 8).stack(TRIPS).press("deal", "draw")
        person.choose("Hands / Speed", "Players")
        weeks = person.view.menu.panels[2].rows
        values = self.values(person, TRIPS)
        drew_five = f"{values[0] / max(values) - 0.0005:.1%}"  # rounded down
        assert weeks == (("2027-01-18", drew_five), ("2027-01-11", "100.0%"))


class TestBoards:
    def test_winnings_and_skill_rank_apart(self, person):
        play(person, "Ace", *[NOTHING] * 10)
        play(person, "King", "9c 9d 9h 9s 2c")
        for _ in range(9):
            person.stack(NOTHING).press("deal").hold("2c 4d").press("draw")
        play(person, "Queen", TRIPS)
        by_winnings, by_skill = boards(person)
        assert by_winnings == [("King", "+75"), ("Queen", "+10"), ("Ace", "-50")]
        assert [name for name, _ in by_skill] == ["Ace", "King"]

    def test_a_week_ends_on_sunday_and_all_time_goes_on(self, person):
        play(person, "Ace", TRIPS).on_day(MONDAY + 6)
        assert boards(person)[0] == [("Ace", "+10")]
        play(person.on_day(MONDAY + 7), "King", NOTHING)
        assert boards(person)[0] == [("King", "-5")]
        assert boards(person, "All time")[0] == [("Ace", "+10"), ("King", "-5")]

    def test_each_game_has_its_own(self, person):
        play(person, "Ace", TRIPS).open("blackjack").stack("Tc Td 8c Th").press("deal", "stay")
        assert (boards(person)[0], boards(person, "Next game")[0]) == (
            [("Ace", "+1")],
            [("Ace", "+10")],
        )

    def test_whoever_is_looking_is_always_on_it(self, person):
        for n in range(11):
            play(person, f"No. {n}", TRIPS)
        play(person, "Last", NOTHING).choose("Players", "Boards")
        assert (len(person.rows), person.rows[-1]) == (10, ["12", "Last", "1", "-5"])

    def test_the_hall_of_fame_has_the_rarest_first_and_guests_too(self, person):
        play(person, "Ace", TRIPS, "9c 9d 9h 9s 2c  3d")
        play(person, "guest", "Ts Js Qs Ks As").press("cash_out", *["deal"] * 4)
        person.choose("Players", "Boards", "Hall of Fame")
        assert [row[:4] for row in person.rows] == [
            ["Guest", "Royal flush", "Ts Js Qs Ks As", "1 in 40,391"],
            ["Ace", "Four of a kind", "9c 9d 9h 9s 3d", "1 in 401"],
        ]

    def test_a_full_house_is_better_than_a_straight_though_it_is_made_more_often(self, person):
        play(person, "Ace", "2c 2d 2h 5s 5c", "2c 3d 4h 5s 6c")
        assert [hand.hand for hand in person.records.rare_hands(1, 9)] == ["full-house", "straight"]

    def test_a_hand_is_rated_after_a_stop_that_came_first(self, person):
        person.sign_in("Ace").stack(TRIPS).press("deal", "hold1", "hold2", "hold3")
        Cabinet.press(person, "draw").restart().coached()
        assert [hand.hand for hand in person.records.rare_hands(1, 9)] == ["three-of-a-kind"]

    @pytest.mark.parametrize(
        ("game", "cards", "best"),
        [
            ("blackjack", "7d As 9c Kh", ("blackjack", 21)),
            ("three-card", "9h 9c 9d", ("three-of-a-kind", 221)),
        ],
    )
    def test_table_games_have_best_hands(self, make_person, game, cards, best):
        person = make_person(game=game).sign_in("Ace").stack(cards).press("deal").play_best()
        assert [(hand.hand, hand.one_in) for hand in person.records.rare_hands(1, 9)] == [best]

    def test_attract_mode_has_those_with_someone_on_them(self, person):
        assert person.idle().view.boards == ()
        play(person, "Ace", "9c 9d 9h 9s 2c").on_day(MONDAY + 7)
        play(person, "King", TRIPS).idle().idle()
        assert [(page.title, page.subtitle) for page in person.view.boards] == [
            ("Hall of Fame", ""),
            ("Jacks or Better", "This week"),
            ("Jacks or Better", "All time"),
        ]

    def test_the_first_releases_high_scores_are_on_them(self, tmp_path):
        person = Person(FREE_PLAY, data=load(FIXTURES / "ledger-1" / "blackjack.sql", tmp_path))
        person.press("deal").choose("Players", "Boards", "Hall of Fame", "High Scores").close()
        assert person.rows == [["1", "AAA", "101.5"]]


class TestAClockThatJumps:
    @pytest.mark.parametrize("wrong", [0, MONDAY - 400, MONDAY - 8, MONDAY + 13_000])
    def test_a_wild_date_changes_no_board(self, person, wrong):
        play(person, "Ace", TRIPS).on_day(wrong)
        assert boards(play(person, "Ace", TRIPS))[0] == [("Ace", "+20")]
        assert boards(person.on_day(MONDAY + 1))[0] == [("Ace", "+20")]

    def test_a_likely_date_that_is_put_right_brings_the_week_back(self, person):
        play(person, "Ace", TRIPS).on_day(MONDAY + 40)
        assert (boards(person)[0], boards(person, "All time")[0]) == ([], [("Ace", "+10")])
        assert boards(person.on_day(MONDAY))[0] == [("Ace", "+10")]

    @pytest.mark.parametrize("leap", [-3000, 3000])
    def test_a_leap_is_believed_once_the_clock_runs_on_from_it(self, leap):
        calendar = Calendar().at(MONDAY).at(MONDAY + leap)
        assert (calendar.day, calendar.at(MONDAY + leap + 1).day) == (MONDAY, MONDAY + leap + 1)
