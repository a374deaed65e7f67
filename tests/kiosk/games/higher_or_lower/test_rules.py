from fractions import Fraction
from random import Random

import pytest

from kiosk.errors import InputError
from kiosk.games.higher_or_lower.call_chances import win_chance
from tests.rig import panel_with, setup_from

PLAIN, REPEATS, STANDARD = "higher-or-lower", "higher-or-lower-repeats", "higher-or-lower-52"


@pytest.mark.parametrize(
    ("name", "chance", "prize"),
    [(PLAIN, 0.2245248538, 4), (REPEATS, 0.17067734375, 5), (STANDARD, 0.1694674771, 5)],
)
def test_the_chance_matches_an_independent_enumeration(name, chance, prize):
    game = setup_from().games[name]
    assert (float(game.win_chance), game.prize) == (pytest.approx(chance, abs=1e-10), prize)


def brute_force(deck, repeats, calls):
    """Tries both calls against every card that could come."""

    def after_turning(place, left, to_go):
        shown, rest = left[place], left if repeats else left[:place] + left[place + 1 :]
        if not to_go:
            return Fraction(1)
        nexts = [(card, after_turning(n, rest, to_go - 1)) for n, card in enumerate(rest)]
        higher = sum(chance for card, chance in nexts if card > shown)
        lower = sum(chance for card, chance in nexts if card < shown)
        return Fraction(max(higher, lower), len(rest))

    return sum(after_turning(place, deck, calls) for place in range(len(deck))) / len(deck)


@pytest.mark.parametrize("repeats", [False, True])
@pytest.mark.parametrize(
    ("ranks", "suits", "calls"),
    [(3, 1, 1), (3, 1, 2), (5, 1, 4), (7, 1, 3), (3, 2, 4), (4, 2, 3), (2, 4, 3)],
)
def test_the_chance_matches_brute_force_on_a_small_deck(ranks, suits, repeats, calls):
    deck = list(range(ranks)) * suits
    assert win_chance(ranks, suits, repeats, calls) == brute_force(deck, repeats, calls)


@pytest.mark.parametrize("repeats", ["true", "false"])
@pytest.mark.parametrize(("deck", "calls"), [(3, 1), (3, 2), (4, 3), (10, 9), (99, 9)])
def test_the_prize_is_the_largest_that_returns_under_100_percent(deck, calls, repeats):
    toml = f"[games.{PLAIN}]\ndeck = {deck}\ncalls = {calls}\nrepeats = {repeats}"
    game = setup_from(toml).games[PLAIN]
    assert 0 < game.prize * game.win_chance < 1 <= (game.prize + 1) * game.win_chance


def test_five_right_calls_win_and_the_cards_stay_in_a_row(make_cabinet):
    cabinet = make_cabinet(game=PLAIN).insert(9).stack("10 15 3 4 20 1").press("max_bet", "deal")
    assert cabinet.hands == ["10"]
    cabinet.press("hit", "stay", "hit", "hit")
    assert (cabinet.hands, cabinet.results) == (["10 15 3 4 20"], [None])
    assert (cabinet.press("stay").results, cabinet.credits) == (["win"], 24)


@pytest.mark.parametrize(
    ("game", "cards", "call", "result"),
    [
        (PLAIN, "10 9", "Higher", "lose"),
        (PLAIN, "10 11", "Lower", "lose"),
        (PLAIN, "10 9", "Lower", None),
        (REPEATS, "7 7", "Higher", "lose"),
        (REPEATS, "7 7", "Lower", "lose"),
        (STANDARD, "7c 7s", "Higher", "lose"),
        (STANDARD, "7s 7c", "Lower", "lose"),
        (STANDARD, "Ks Ac", "Higher", None),
        (STANDARD, "2s Ac", "Lower", "lose"),
    ],
)
def test_a_call_on_the_soft_keys(make_cabinet, game, cards, call, result):
    cabinet = make_cabinet(panel_with(), game=game).insert(1).stack(cards).press("deal")
    assert (cabinet.choose(call).hands, cabinet.results, cabinet.credits) == ([cards], [result], 0)


def test_a_builder_sets_the_calls_and_the_prize_and_the_last_call_counts(make_cabinet):
    cabinet = make_cabinet(f"[games.{PLAIN}]\ncalls = 2\nprize = 7", game=PLAIN).insert(2)
    assert cabinet.stack("1 2 3").press("deal", "hit", "stay").credits == 1
    assert cabinet.stack("1 2 3").press("deal", "hit", "hit").credits == 7
    assert cabinet.view.game.help().pays == (("Win", "2 right calls in a row", "7 × bet"),)


@pytest.mark.parametrize(
    ("game", "cards"), [(PLAIN, "7 7"), (PLAIN, "21"), (REPEATS, "As"), (STANDARD, "7")]
)
def test_a_card_that_the_deck_cannot_supply_is_refused(make_cabinet, game, cards):
    with pytest.raises(InputError, match="deck has"):
        make_cabinet(game=game).stack(cards)


@pytest.mark.parametrize(("name", "share"), [(PLAIN, 0), (REPEATS, 1 / 20)])
def test_a_card_follows_itself_only_when_drawn_afresh(name, share):
    game, chance = setup_from().games[name], Random(1)
    orders = [game.arrange((), chance, ()).cards for _ in range(4000)]
    assert {order[5].rank for order in orders} == set(range(1, 21))
    assert sum(a == b for a, b, *_ in orders) / 4000 == pytest.approx(share, rel=0.25)
