"""Contests and Today's deal."""

from collections import Counter

import pytest

from kiosk.cabinet import practice
from kiosk.cabinet.inputs import RemovePlayer
from kiosk.cabinet.state import Book
from kiosk.engine.table import face_up
from kiosk.errors import InputError
from kiosk.ledger.audit import audit
from tests.rig import FREE_PLAY, MONDAY, Cabinet, Person, panel_with


def contest(person, *others, deals=10):
    for name in (*others, "Ace"):
        person.sign_in(name)
    person.choose("Players", "Contest")
    for name in others or ["Guest"]:
        person.choose("Add player", name)
    while f"Deals: {deals}" not in person.keys:
        person.press("hold4")
    return person.choose("Start")


def shape(table):
    """The cards on show, apart from their order and the names of their suits."""
    shown = [face_up(hand) for hand in (table.hands[0], table.dealer) if hand]
    suits = {card.suit for cards in shown for card in cards}
    by_suit = (
        [sorted(c.rank for c in cards if c.suit == suit) for cards in shown] for suit in suits
    )
    return repr(sorted(by_suit))


def play_through(person, play=Person.play_best):
    """Returns what each seat was dealt, in order."""
    dealt = {}
    while not person.state.practice.over:
        view = person.press("deal").view
        dealt.setdefault(view.chips_of, []).append(view.table)
        play(person)
    return dealt


def throw_it_away(person):
    while person.view.in_round:
        person.press("draw")
    return person


class TestAContest:
    @pytest.mark.parametrize(
        "game",
        [
            "joker-poker",
            "triple-play",
            "blackjack",
            "blackjack-european",
            "three-card",
            "five-card-draw",
            "higher-or-lower-52",
        ],
    )
    def test_everyone_has_the_same_deals_in_another_order_and_other_suits(self, game):
        person = contest(Person(FREE_PLAY + panel_with(), game=game), "King")
        first, second = play_through(person).values()
        assert Counter(map(shape, first)) == Counter(map(shape, second))
        assert list(map(shape, first)) != list(map(shape, second))
        seen = [{frozenset(face_up(table.hands[0])) for table in each} for each in (first, second)]
        assert seen[0] != seen[1]
        assert [(row[1], row[3]) for row in person.press("deal").rows] == [("100.0%", "0")] * 2

    def test_watching_tells_nothing_of_the_draw(self):
        draws = {}
        person = contest(Person(FREE_PLAY, game="jacks-or-better"), "King")
        while not person.state.practice.over:
            dealt = shape(person.press("deal").view.table)
            drawn = face_up(throw_it_away(person).view.table.hands[0])
            draws.setdefault(dealt, set()).add(tuple(sorted(card.rank for card in drawn)))
        assert [len(each) for each in draws.values()] == [2] * 10

    def test_four_take_turns_for_25_deals(self):
        person = contest(
            Person(FREE_PLAY, game="jacks-or-better"), "King", "Queen", "Jack", deals=25
        )
        assert person.shown["notice"] == ["Next: Ace"]
        assert throw_it_away(person.press("deal")).shown["notice"][0] == "Next: King"
        turns = {name: len(each) for name, each in play_through(person, throw_it_away).items()}
        assert turns == {"Ace": 24, "King": 25, "Queen": 25, "Jack": 25}

    def test_it_takes_two_to_four(self, person):
        person.choose("Players", "Contest", "Add player", "Guest")
        assert "Start" not in person.keys
        person.choose(*["Add player", "Guest"] * 3)
        assert ("Add player" in person.keys, person.rows[-1]) == (False, ["4", "Guest 4"])

    def test_the_result_has_skill_apart_from_luck(self, person):
        wins = Counter()

        def play(person):
            name = person.view.chips_of
            (Person.play_best if name == "Ace" else throw_it_away)(person)
            wins[name] += person.shown["win"] - 5

        play_through(contest(person, "King"), play)
        rows = {
            name: [float(cell.strip("%")) for cell in rest]
            for name, *rest in person.press("deal").rows
        }
        assert {name: row[-1] for name, row in rows.items()} == wins
        for _, best_play, mistakes, luck, net in rows.values():
            assert best_play + mistakes + luck == pytest.approx(net)
        assert (rows["Ace"][0], rows["Ace"][2], rows["King"][0] < 70) == (100, 0, True)
        assert rows["Ace"][1] == rows["King"][1]  # the same deals are worth the same
        assert person.shown["page"]["text"] == ["Luck aside, the best play was by Ace."]
        missed = person.choose("Mistakes").rows
        assert [(row[0], row[3]) for row in missed] == [("King", "Hold nothing")] * 4
        assert all(set(row[4].split()) <= set(row[1].split()) for row in missed)

    def test_it_moves_no_credit_and_gives_no_hint(self, person):
        contest(person, "King")
        before = list(person.entries)
        assert set(person.press("deal").shown["lit"]) == {
            "deal",
            "cash_out",
            *(f"hold{n}" for n in range(1, 6)),
        }
        play_through(person.play_best())
        assert (person.press("deal", "deal").credits, person.entries) == (100, before)
        assert audit(person.data)[Book.FREE].total("games_played") == 0

    def test_walking_away_keeps_it_with_its_open_hand(self, person):
        before = contest(person, "King").press("deal").play_best().press("deal", "hold2").shown
        person.idle().idle().restart().press("deal", "deal").finish_round()  # a guest plays
        person.idle().idle().press("deal").choose("Contest")
        assert person.shown | {"player": "Ace"} == before

    def test_it_can_be_left_for_a_drill_and_taken_up_or_ended(self, person):
        contest(person, "King").press("deal").play_best().choose("Scores / Leave", "Finish later")
        person.choose("Players", "Trainer", "Drill", "Scores / Leave", "End the drill")
        assert person.choose("Players", "Contest", "Go on").shown["notice"][0] == "Next: King"
        person.choose("Scores / Leave", "End the contest", "Players", "Contest")
        assert "Add player" in person.keys

    def test_a_stop_before_a_round_is_marked_loses_no_mark(self, person):
        Cabinet.press(contest(person, "King").press("deal"), "draw")
        assert "deal" not in person.shown["lit"]
        person.restart().coached().restart().coached()
        assert [seat.score.deals for seat in person.state.practice.seats] == [1, 0]

    def test_a_removed_player_plays_on_as_a_guest(self, person):
        contest(person, "King").give(RemovePlayer(1))
        assert list(play_through(person, throw_it_away)) == ["Ace", "Guest 2"]

    def test_it_ends_if_its_game_leaves_the_lobby(self, person):
        contest(person, "King").press("deal").restart(FREE_PLAY + 'games = ["blackjack"]')
        assert (person.state.practice, person.shown["game"], person.credits) == (
            None,
            "blackjack",
            100,
        )

    def test_a_script_cannot_change_the_game_under_it(self, person):
        with pytest.raises(InputError, match="a contest or a drill is being played"):
            contest(person, "King").open("blackjack")


class TestTodaysDeal:
    def start(self, person, name):
        return person.sign_in(name).choose("Players", "Today's deal", "Play")

    def deals(self, person, name, play=Person.play_best):
        [tables] = play_through(self.start(person, name), play).values()
        person.press("deal")
        return Counter(map(shape, tables))

    def test_it_is_the_same_for_everyone_and_new_each_day(self, person):
        first = self.deals(person, "Ace", throw_it_away)
        assert self.deals(person.restart(), "King") == first
        assert [row[1] for row in person.rows] == ["King", "Ace"]
        assert self.deals(person.on_day(MONDAY + 1), "Ace") != first
        assert [row[1] for row in person.rows] == ["Ace"]

    @pytest.mark.parametrize("clock", [[], [0], [MONDAY + 9000, MONDAY], [MONDAY + 1, MONDAY]])
    def test_there_is_one_try_whatever_the_clock_does(self, person, clock):
        self.deals(person, "Ace")
        for day in clock:
            person.on_day(day)
        person.press("deal").restart(game="jacks-or-better").choose("Players", "Today's deal")
        assert (list(person.keys), len(person.rows)) == (["Back"], 1)
        assert "Play" in person.on_day(MONDAY + 2).keys

    def test_leaving_it_gives_no_second_try_and_nobody_else_takes_it_up(self, person):
        before = self.start(person, "Ace").press("deal").shown
        self.start(person, "King").sign_in("Ace").choose("Players", "Today's deal", "Go on")
        assert person.shown == before

    def test_one_that_cannot_be_kept_any_longer_may_be_started_again(self, person):
        for name in ("Ace", "King", "Queen", "Jack", "Ten"):
            self.start(person, name)
        assert self.start(person, "Ace").state.practice.turns == 0

    def test_a_guest_is_asked_to_sign_in(self, person):
        person.choose("Players", "Today's deal", "Sign in", "New player").type("ace")
        assert person.choose("Play").state.practice.deals == practice.DAILY_DEALS
