import pytest

from kiosk.buttons import HOLDS
from kiosk.cabinet.state import Book
from kiosk.ledger.audit import audit
from tests.rig import panel_with

CARDS = "8c  Ad 8h 2s 9c"
HIGHER, EQUAL, LOWER = "hold2", "hold3", "hold4"


def win_four(cabinet):
    return cabinet.insert(1).stack("5c 6d 7h 8s 9c").press("deal", *HOLDS, "draw")


def double(cabinet, pick):
    return cabinet.stack(CARDS).choose("Double up").press(pick)


def doubles_allowed(cabinet):
    count = 0
    while "Double up" in cabinet.keys and count < 20:
        double(cabinet, HIGHER)
        count += 1
    assert cabinet.credits == 4 * 2**count
    return count


def test_the_win_is_staked_on_one_of_four_hidden_cards(cabinet):
    win_four(cabinet).stack(CARDS).choose("Double up")
    assert (cabinet.dealer, cabinet.hands, cabinet.credits) == ("8c", ["?? ?? ?? ??"], 0)
    assert cabinet.shown["lit"] == ["hold2", "hold3", "hold4", "hold5"]


@pytest.mark.parametrize(
    ("pick", "result", "win"),
    [(HIGHER, "win", 8), (EQUAL, "push", 4), (LOWER, "lose", 0), ("hold5", "win", 8)],
)
def test_a_pick(cabinet, pick, result, win):
    double(win_four(cabinet), pick)
    assert (cabinet.results, cabinet.shown["win"], cabinet.credits) == ([result], win, win)
    assert (cabinet.hands, "Double up" in cabinet.keys) == (["Ad 8h 2s 9c"], win > 0)


@pytest.mark.parametrize(
    ("toml", "cap"),
    [
        ("", 5),
        ("[cabinet]\ndouble_up = false", 0),
        ("[cabinet]\ndouble_up = 2", 2),
        ("[games.jacks-or-better]\ndouble_up = false", 0),
        ("[games.bonus-poker]\ndouble_up = false", 5),
        ("[cabinet]\ndouble_up = false\n[games.jacks-or-better]\ndouble_up = 10", 10),
        (panel_with(), 5),
        (panel_with("bet"), 5),
    ],
)
def test_it_repeats_up_to_the_cap(make_cabinet, toml, cap):
    assert doubles_allowed(win_four(make_cabinet(toml))) == cap


def test_a_push_does_not_count_towards_the_cap(cabinet):
    assert doubles_allowed(double(win_four(cabinet), EQUAL)) == 5


def test_a_loss_offers_nothing(cabinet):
    cabinet.insert(5).stack("2c 4d 6h 8s Tc").press("deal", *HOLDS, "draw")
    assert "Double up" not in cabinet.keys


def test_the_offer_ends_when_the_player_leaves(cabinet):
    assert "Double up" not in win_four(cabinet).idle().insert(1).keys
    assert "Double up" not in win_four(cabinet).press("cash_out").insert(9).keys


def test_deal_keeps_the_win_and_goes_back_to_poker_at_the_same_bet(cabinet):
    double(win_four(cabinet), HIGHER).press("deal")
    assert (cabinet.credits, cabinet.shown["dealer"], cabinet.shown["bet"]) == (7, None, 1)


def test_the_whole_win_of_several_hands_is_doubled(make_cabinet):
    assert double(win_four(make_cabinet(game="triple-play").insert(2)), HIGHER).credits == 24


def test_the_deck_is_a_fresh_52_even_in_joker_poker(make_cabinet):
    cabinet = make_cabinet(game="joker-poker").insert(1).stack("5c 6d 7h 8s Jk")
    cards = cabinet.press("deal", *HOLDS, "draw").choose("Double up").state.play.cards
    assert len({card for card in cards if card.suit}) == len(cards) == 52


def test_a_double_tap_makes_no_pick_and_no_second_double(cabinet):
    key = win_four(cabinet).stack("2c  3c 4c 5c 6c").keys["Double up"]
    key = cabinet.press(key, key, seen=cabinet.view.focus).keys["Yes"]
    assert cabinet.press(key, key, seen=cabinet.view.focus).results == [None]
    assert cabinet.press(key, key, seen=cabinet.view.focus).results == ["win"]


def test_it_has_a_meter_row_of_its_own(make_cabinet, tmp_path):
    double(double(win_four(make_cabinet(data=tmp_path)), HIGHER), LOWER)
    values = audit(tmp_path)[Book.COIN].values
    rows = {
        game: [values[game, meter] for meter in ("wagered", "won", "games_played")]
        for game in ("jacks-or-better", "double-up")
    }
    assert rows == {"jacks-or-better": [100, 400, 1], "double-up": [1200, 800, 2]}


def test_a_power_cut_keeps_the_cards_and_the_count(make_cabinet, tmp_path):
    cabinet = win_four(make_cabinet("[cabinet]\ndouble_up = 2", data=tmp_path))
    before = double(cabinet, HIGHER).stack(CARDS).choose("Double up").shown
    assert cabinet.restart().shown == before
    assert (cabinet.press(HIGHER).credits, "Double up" in cabinet.keys) == (16, False)
