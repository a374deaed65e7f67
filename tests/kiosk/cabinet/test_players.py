"""Named players of free play: their names, bankrolls and games that are put away."""

from string import ascii_uppercase

import pytest

from kiosk.cabinet.inputs import RemovePlayer, RenamePlayer, Typed
from kiosk.cabinet.player import MOST_PLAYERS
from kiosk.cabinet.state import Book
from kiosk.errors import InputError
from kiosk.ledger.audit import Discrepancy, audit
from kiosk.ledger.backups import back_up
from kiosk.ledger.restore import restore
from tests.rig import EVERY_GAME, FREE_PLAY, Person, panel_with, query, tamper

TRIPS, NOTHING = "Js Jd Jc 7h 9s  3d 4d", "2c 4d 6h 8s Tc  2d 5h 7s 9d Qc"
ONE_OF_EACH_KIND = [
    "deuces-wild",
    "blackjack",
    "higher-or-lower-ladder",
    "three-card",
    "five-card-draw",
]


def win_15(person):
    return person.stack(TRIPS).press("max_bet", "hold1", "hold2", "hold3", "draw")


def bankrolls(person):
    state = person.state.of(Book.FREE)
    return {player.name: state.bankroll_of(player) / 100 for player in state.players}


class TestNames:
    def test_a_name_is_spelt_on_five_holds_and_deal(self, make_person):
        person = make_person(FREE_PLAY + panel_with()).choose("Players", "Sign in", "New player")
        person.choose("Down", "Right", "Right").press("deal").choose("Left", "Left", "Down")
        person.press("deal", "deal").choose("Erase", "Done")
        assert (person.shown["player"], person.shown["mode"], person.credits) == ("Mu", "play", 100)

    def test_a_coin_leaves_a_name_that_is_being_spelt(self, person):
        person.choose("Players", "Sign in", "New player").give(Typed("a")).insert(1)
        assert person.type("nn").shown["player"] == "Ann"

    def test_typing_stops_at_12_characters(self, person):
        person.choose("Players", "Sign in", "New player").type("mary-ann McDonald")
        assert person.shown["player"] == "Mary-Ann McD"

    def test_a_name_that_is_there_already_signs_that_player_in(self, person):
        win_15(person.sign_in("Zoë")).sign_in("guest")
        person.choose("Players", "Sign in", "New player").type("ZOË")
        assert bankrolls(person) == {"Zoë": 110}
        assert person.sign_in("guest").sign_in("  zoe\u0308 ").shown["player"] == "Zoë"

    @pytest.mark.parametrize(
        ("name", "why"),
        [
            ("Thirteen char", "at most 12"),
            ("a\x1b[2J", "cannot be shown"),
            ("\u00a0\u2800", "at least one"),
        ],
    )
    def test_a_bad_name_is_refused(self, person, name, why):
        with pytest.raises(InputError, match=why):
            person.sign_in(name)

    @pytest.mark.parametrize("name", ["{n}", "%s'); --", "=1+1", "<b>&", "As Kd", "円"])
    def test_any_other_stays_text(self, person, name):
        win_15(person.sign_in(name)).restart(game="jacks-or-better")
        person.choose("Hands / Speed", "Players", "Boards")
        assert person.rows == [["1", name, "1", "+10"]]

    def test_guest_is_nobodys_name(self, person):
        person.choose("Players", "Sign in", "New player").type("guest")
        assert "Choose another" in person.shown["page"]["message"]
        assert person.give(Typed("s")).give(Typed("return")).shown["player"] == "Guests"

    def test_a_script_has_no_players_key_until_it_signs_someone_in(self, make_cabinet):
        cabinet = make_cabinet(FREE_PLAY, game="jacks-or-better").stack(NOTHING)
        assert cabinet.press("deal", "draw", "hold5", "deal").credits == 98
        assert "Players" in cabinet.sign_in("Ace").keys

    def test_coin_play_has_no_players(self, make_person):
        person = make_person("").insert(5)
        assert "Players" not in person.keys
        with pytest.raises(InputError, match="only in free play"):
            person.sign_in("Ace")


class TestTwoHundredPlayers:
    @pytest.fixture
    def crowded(self):
        person = Person(FREE_PLAY)
        for n in range(MOST_PLAYERS):
            person.sign_in(f"{ascii_uppercase[n * 7 % 26]}layer {n}")
        return person.sign_in("guest")

    def test_one_more_is_refused_with_a_message(self, crowded):
        with pytest.raises(InputError, match="There are 200 players already"):
            crowded.sign_in("Late")
        crowded.choose("Players", "Sign in")
        assert "New player" not in crowded.keys
        assert "The operator can remove one" in crowded.shown["page"]["text"][0]

    def test_each_is_at_most_four_presses_from_the_first_page(self, crowded):
        def presses_to(state, depth):
            crowded.state = state
            for label, button in crowded.keys.items():
                crowded.state = state
                if crowded.press(button).state.menu:
                    yield from presses_to(crowded.state, depth + 1)
                elif label != "Guest":
                    assert crowded.shown["player"] == label
                    yield label, depth

        found = dict(presses_to(crowded.choose("Players", "Sign in").state, 1))
        assert (len(found), max(found.values())) == (MOST_PLAYERS, 4)

    def test_a_guest_is_dealt_in_two_presses_from_attract_mode(self, crowded):
        assert crowded.idle().shown["mode"] == "attract"
        shown = crowded.press("deal", "deal").shown
        assert (shown["in_round"], shown["credits"], "player" in shown) == (True, 99, False)


class TestBankrolls:
    def test_each_keeps_their_own_through_a_restart(self, person):
        win_15(person.sign_in("Ace")).sign_in("King").stack(NOTHING).press("deal", "draw")
        assert bankrolls(person.restart()) == {"Ace": 110, "King": 99}
        assert (person.sign_in("Ace").credits, person.shown["bet"]) == (110, 5)

    def test_cash_out_signs_out_and_keeps_it(self, person):
        win_15(person.sign_in("Ace")).press("cash_out")
        assert (person.shown["page"]["title"], person.rows[0]) == (
            "Goodbye, Ace",
            ["Bankroll", "110"],
        )
        assert person.press("deal").shown["mode"] == "attract"
        assert person.press("deal").choose("Ace").credits == 110

    def test_the_next_morning_nobody_plays_on_anothers_bankroll(self, person):
        win_15(person.sign_in("Ace")).restart().press("deal", "deal")
        assert (person.credits, bankrolls(person)) == (99, {"Ace": 110})

    def test_one_that_is_gone_is_topped_up_and_counted(self, person):
        person.sign_in("Ace").hands_at_once(100).stack("2c 4d 6h 8s Tc").press("deal")
        person.press("hold1", "hold2", "hold3", "hold4", "hold5", "draw")
        assert (person.credits, person.state.signed_in.top_ups) == (100, 1)
        assert person.shown["notice"][0] == "Your bankroll ran out"
        assert "notice" not in person.press("deal").shown

    def test_it_never_becomes_coin_credit(self, person):
        win_15(person.sign_in("Ace")).insert(3).press("cash_out").restart("").press("deal")
        assert person.press("cash_out").view.receipt.amount == 300
        assert bankrolls(person) == {"Ace": 110}

    def test_verify_notices_a_changed_one(self, tmp_path):
        win_15(Person(FREE_PLAY, data=tmp_path).sign_in("Ace")).sign_in("King").close()
        tamper(tmp_path, "UPDATE players SET credits = 99900 WHERE name = 'Ace'")
        with pytest.raises(Discrepancy, match='"Ace" reads 999, but its rows add up to 110'):
            audit(tmp_path)

    def test_a_backup_brings_it_back(self, person):
        win_15(person.sign_in("Ace")).sign_in("King").press("deal").close()
        restore(person.data, back_up(person.data))
        assert bankrolls(person.restart()) == {"Ace": 110, "King": 100}

    def test_a_spoilt_row_keeps_its_bankroll(self, person):
        win_15(person.sign_in("Ace")).sign_in("guest").close()
        tamper(person.data, "UPDATE players SET saved = '{\"saved\": 7'")
        assert person.restart().sign_in("Ace").credits == 110


class TestPuttingAway:
    @pytest.mark.parametrize("game", ONE_OF_EACH_KIND)
    def test_an_open_round_comes_back_with_the_same_cards_to_come(self, make_person, game):
        assert game in EVERY_GAME
        stays, leaves = (make_person(game=game).sign_in("Ace") for _ in range(2))
        for person in (stays, leaves):
            while not person.press("deal").shown["in_round"]:
                pass
        before = leaves.shown
        leaves.idle().idle().restart().sign_in("King").press("deal").finish_round().sign_in("Ace")
        assert leaves.shown == before
        assert leaves.play_best().shown == stays.play_best().shown
        played = audit(leaves.data)[Book.FREE]
        assert (played.total("games_played"), played.unreplayable) == (
            stays.state.rounds_dealt + 1,
            (),
        )

    def test_a_double_up_comes_back(self, person):
        win_15(person.sign_in("Ace")).stack("5c Kd 2c 3c 4c").choose("Double up", "Yes")
        assert bankrolls(person.sign_in("King"))["Ace"] == 95
        assert person.sign_in("Ace").press("hold2").credits == 125

    def test_it_is_played_for_the_jackpot_as_that_then_stands(self, make_person):
        toml = (
            FREE_PLAY + '[games.jacks-or-better]\nprogressive = { hand = "royal-flush", rate = 10 }'
        )
        person = make_person(toml).sign_in("Ace").stack("Ts Js Qs Ks As").press("max_bet")
        person.sign_in("King").stack(NOTHING).press("max_bet", "draw").sign_in("Ace").press("draw")
        assert (person.shown["win"], person.shown["progressive"]) == (4001, 0)

    def test_it_keeps_its_rules_when_its_game_is_gone(self, person):
        person.sign_in("Ace").stack(TRIPS).press("max_bet", "hold1", "hold2", "hold3").sign_in(
            "King"
        )
        person.restart(FREE_PLAY + 'games = ["blackjack"]').sign_in("Ace").press("draw")
        assert (person.credits, person.state.game) == (110, "blackjack")

    def test_a_script_is_not_asked_and_its_named_player_is_put_away(self, make_cabinet):
        cabinet = make_cabinet(FREE_PLAY).sign_in("Ace").stack(TRIPS).press("deal").idle()
        assert (cabinet.shown["mode"], "player" in cabinet.shown) == ("attract", False)
        assert cabinet.sign_in("Ace").hands == ["Js Jd Jc 7h 9s"]


class TestTheOperator:
    def test_renames_even_during_coin_play(self, person):
        win_15(person.sign_in("Ace")).sign_in("King").restart("").give(RenamePlayer(1, "Deuce"))
        assert bankrolls(person.restart(FREE_PLAY)) == {"Deuce": 110, "King": 100}
        with pytest.raises(InputError, match='a player called "king" already'):
            person.give(RenamePlayer(1, "king"))

    @pytest.mark.parametrize("toml", ["", FREE_PLAY])
    def test_removes_one_who_is_in_a_round(self, person, toml):
        win_15(person.sign_in("Ace")).press("deal").restart(toml).give(RemovePlayer(1))
        person.restart(FREE_PLAY, game="jacks-or-better")
        assert (person.credits, person.choose("Players", "Boards").rows) == (100, [])
        assert person.sign_in("Ace").credits == 100
        assert query(person.data, "SELECT id, name FROM players") == [(1, None), (2, "Ace")]
