import pytest

from kiosk.cabinet.scores import Score
from kiosk.cabinet.state import Book
from kiosk.ledger.audit import audit
from tests.rig import EVERY_GAME, FREE_PLAY, panel_with

WIN, LOSS = "Tc Td 8c Th", "Tc Td 8c 7h"  # at blackjack, for a player who stays
NO_SHOE = "[games.blackjack]\nshuffle_each_round = true"  # so those cards never run out


@pytest.fixture
def cabinet(make_cabinet, tmp_path):
    """On a real ledger, which must balance however the test leaves it."""
    yield make_cabinet(FREE_PLAY, game="blackjack", data=tmp_path)
    for meters in audit(tmp_path).values():
        assert meters.balance == meters.credits


def play(cabinet, *rounds):
    for cards in rounds:
        cabinet.stack(cards).press("max_bet", "deal", "stay")
    return cabinet


def where(cabinet):
    return cabinet.shown["mode"], cabinet.credits


def scores(cabinet):
    return [(score.initials, score.peak / 100) for score in cabinet.view.scores]


def test_a_player_starts_with_100_credits(make_cabinet):
    cabinet = make_cabinet(FREE_PLAY)
    assert where(cabinet) == ("attract", 100)
    assert where(cabinet.press("deal")) == ("play", 100)
    assert where(cabinet.press("deal")) == ("play", 99)


def test_cash_out_ends_the_game_and_pays_nobody(cabinet):
    play(cabinet, LOSS).press("cash_out")
    assert (where(cabinet), cabinet.view.receipt, cabinet.view.signing) == (
        ("game-over", 0),
        None,
        None,
    )
    assert (where(cabinet.press("deal")), cabinet.hands, scores(cabinet)) == (("play", 100), [], [])


def test_running_out_ends_the_game_and_the_score_is_the_peak(cabinet):
    cabinet.restart(FREE_PLAY + NO_SHOE, game="blackjack")
    play(cabinet, WIN, WIN, *[LOSS] * 5).stack(LOSS).press("deal")
    assert where(cabinet) == ("play", 0)
    assert (where(cabinet.press("stay")), cabinet.view.peak) == (("game-over", 0), 15000)
    assert scores(cabinet.press("deal", "deal", "deal")) == [("AAA", 150)]
    assert (where(cabinet.press("hit")), cabinet.view.peak) == (("play", 100), 0)


def test_the_game_goes_on_while_another_is_affordable(make_cabinet):
    cabinet = make_cabinet(FREE_PLAY, game="blackjack").stack(LOSS).press("deal", "stay")
    play(cabinet.open("blackjack-simple"), *[LOSS] * 4)
    assert where(cabinet) == ("play", 4)
    assert cabinet.view.prompt == "This game takes 5 credits: choose another"


@pytest.mark.parametrize("name", ["guest", "Ace"])
def test_the_game_goes_on_while_the_hands_that_were_chosen_are_affordable(make_cabinet, name):
    toml = FREE_PLAY + 'games = ["triple-play"]\n[games.triple-play]\nhands = 100'
    cabinet = make_cabinet(toml).sign_in(name).hands_at_once(1)
    cabinet.stack("2c 4d 6h 8s Tc  2d 5h 7s 9d Qc").press("deal", "draw")
    assert where(cabinet) == ("play", 99)


def test_half_a_credit_is_game_over(cabinet):
    cabinet.stack("9c As 7d Kh").press("deal")
    assert where(play(cabinet, *[LOSS] * 4)) == ("play", 1.5)
    assert where(play(cabinet, LOSS)) == ("game-over", 0)


def test_a_lobby_too_dear_for_100_credits_says_so(make_cabinet):
    toml = FREE_PLAY + 'games = ["blackjack"]\n[games.blackjack]\nmin_bet = 200\nmax_bet = 200'
    assert make_cabinet(toml).press("deal").view.prompt == "This game takes 200 credits"


def test_initials_are_picked_on_five_holds_and_deal(make_cabinet):
    cabinet = make_cabinet(FREE_PLAY + panel_with(), game="blackjack")
    cabinet.stack(WIN).press("deal").choose("Stay", "Cash out")
    assert "Erase" not in cabinet.keys
    cabinet.choose("Forward 5", "Next").press("deal", "deal").choose("Erase", "Back 5")
    cabinet.press("deal").choose("Previous", "Previous").press("deal")
    assert scores(cabinet) == [("GWZ", 101)]


def test_the_table_keeps_the_best_ten_with_the_older_of_equals_ahead(cabinet):
    cabinet.restart(FREE_PLAY + NO_SHOE, game="blackjack")
    play(cabinet, WIN).press("cash_out").choose("Next").press(*["deal"] * 4)
    for _ in range(9):
        play(cabinet, WIN).press("cash_out", *["deal"] * 4)
    assert scores(cabinet) == [("BAA", 125), *[("AAA", 125)] * 9]
    assert play(cabinet, WIN).press("cash_out").view.signing is None
    play(cabinet.press("deal"), WIN, WIN).press("cash_out", *["deal"] * 3)
    assert scores(cabinet.restart()) == [("AAA", 150), ("BAA", 125), *[("AAA", 125)] * 8]


class TestWalkingAway:
    def test_between_rounds_the_score_is_kept_unsigned(self, cabinet):
        play(cabinet, WIN).idle()
        assert (where(cabinet), scores(cabinet)) == (("attract", 100), [("---", 125)])

    def test_half_way_through_the_initials(self, cabinet):
        play(cabinet, WIN).press("cash_out", "deal").idle()
        assert (where(cabinet), scores(cabinet)) == (("attract", 100), [("A--", 125)])

    @pytest.mark.parametrize("game", EVERY_GAME)
    def test_an_open_round_is_played_out(self, cabinet, game):
        while not cabinet.open(game).press("deal").shown["in_round"]:
            pass
        assert where(cabinet.idle()) == ("attract", 100)
        assert (cabinet.shown["in_round"], cabinet.hands, cabinet.view.peak) == (False, [], 0)

    def test_what_that_round_wins_counts(self, cabinet):
        assert scores(cabinet.stack(WIN).press("max_bet", "deal").idle()) == [("---", 125)]

    def test_an_untouched_cabinet_writes_nothing(self, cabinet):
        before = list(cabinet.entries)
        assert cabinet.idle().restart().idle().entries == before


class TestAPowerCut:
    def test_in_a_round(self, cabinet):
        before = play(cabinet, WIN).stack(LOSS).press("deal").shown
        assert (cabinet.restart().shown, cabinet.view.peak) == (before, 12500)

    def test_between_rounds(self, cabinet):
        play(cabinet, WIN, WIN, LOSS).restart()
        assert (where(cabinet), cabinet.view.peak) == (("attract", 125), 15000)
        assert (where(cabinet.idle()), scores(cabinet)) == (("attract", 100), [("---", 150)])

    @pytest.mark.parametrize("initials", ["---", "A--", "AA-", "AAA"])
    def test_after_game_over_the_score_is_kept_once(self, cabinet, initials):
        play(cabinet, WIN).press("cash_out", *["deal"] * initials.count("A")).restart().restart()
        assert (where(cabinet), scores(cabinet)) == (("attract", 100), [(initials, 125)])
        assert audit(cabinet.data)[Book.FREE].scores == (Score(initials, 12500),)


class TestTheTwoBooks:
    def test_free_credits_never_become_money(self, cabinet):
        play(cabinet, WIN).restart("", game="blackjack").press("cash_out", "deal")
        assert (where(cabinet), audit(cabinet.data)[Book.COIN].values) == (("play", 0), {})
        assert cabinet.restart(FREE_PLAY).credits == 125

    def test_each_keeps_its_credits_and_its_open_round(self, cabinet):
        free = cabinet.stack(WIN).press("max_bet", "deal").shown
        coin = cabinet.restart("", game="blackjack").insert(7).stack(LOSS).press("deal").shown
        assert cabinet.restart(FREE_PLAY).shown == free
        cabinet.press("stay", "cash_out").idle()
        assert cabinet.restart("").shown == coin
        assert cabinet.press("stay").credits == 6
        books = audit(cabinet.data)
        figures = [[books[b].total(m) for m in ("wagered", "won", "cash_out")] for b in Book]
        assert figures == [[100, 0, 0], [2500, 5000, 12500]]

    @pytest.mark.parametrize("presses", [[], ["deal"], ["deal", "stay", "cash_out"]])
    def test_a_coin_in_free_play_waits_as_money(self, cabinet, presses):
        before = cabinet.stack(WIN).press(*presses).shown
        assert (cabinet.insert(3).shown, cabinet.view.coins_waiting) == (before, 300)
        assert cabinet.idle().restart("").credits == 3

    def test_an_attendant_pay_is_still_on_show_after_a_spell_of_free_play(self, cabinet):
        cabinet.restart("").insert(7).press("cash_out")
        assert cabinet.restart(FREE_PLAY).view.receipt is None
        assert cabinet.restart("").view.receipt.amount == 700
