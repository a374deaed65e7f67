from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from pytest import approx

from kiosk.cards.card import parse_cards
from kiosk.engine.catalogue import as_stored
from kiosk.errors import InputError
from kiosk.odds.game_odds import best_return, odds_of
from tests.rig import FREE_PLAY, panel_with, setup_from
from tests.screen_rig import ScreenRig

LADDER = "higher-or-lower-ladder"


def ladder(deck=20, repeats=False, calls=5):
    keys = f'deck = "{deck}"\nrepeats = "{repeats}"\ncalls = {calls}'
    return setup_from(f"[games.{LADDER}]\n{keys}").games[LADDER]


def after(game, bet, cards, moves):
    now = game.deal(bet, cards).round
    for move in moves:
        now = now.play(move).round
    return now


def offered(now):
    return [move.name for move in now.moves() if move.allowed]


def to_come(game, row):
    """A card of each rank that can come next, and its chance."""
    left = [card for card in game.deck if game.repeats or card not in row]
    counts, card_of = Counter(card.rank for card in left), {card.rank: card for card in left}
    return [(card_of[rank], Fraction(count, len(left))) for rank, count in counts.items()]


def walk(game, bet, row=(), moves=(), best_moves=None):
    """The mean pay of best play and its mean square, trying every move through the real rules."""
    if len(row) == len(moves):  # a card is due
        ends = [(p, walk(game, bet, (*row, c), moves, best_moves)) for c, p in to_come(game, row)]
        return tuple(sum(p * end[power] for p, end in ends) for power in (0, 1))
    now = after(game, bet, row, moves)
    if now.won is not None:
        return now.won, now.won**2
    values = {}
    for move in sorted(offered(now)):  # so that a tie collects
        if move == "collect":
            values[move] = (won := now.play(move).round.won), won**2
        else:
            values[move] = walk(game, bet, row, (*moves, move), best_moves)
    means = {move: float(mean) for move, (mean, _) in values.items()}
    assert odds_of(game).values_of_moves(now.table(), offered(now)) == approx(means, rel=1e-12)
    best = max(values, key=lambda move: values[move][0])
    if moves:
        best_moves.add(best)
    return values[best]


@pytest.mark.parametrize(
    ("deck", "repeats", "calls", "bet"),
    [(6, False, 5, 100), (8, False, 3, 300), (4, True, 5, 500), ("standard", False, 2, 200)],
)
def test_the_odds_are_those_of_best_play_through_the_real_rules(deck, repeats, calls, bet):
    game, best_moves = ladder(deck, repeats, calls), set()
    mean, square = walk(game, bet, best_moves=best_moves)
    assert best_return(game, bet).value == approx(float(mean / bet), rel=1e-12)
    assert odds_of(game).variance(bet) == approx(float((square - mean**2) / bet**2), rel=1e-9)
    assert best_moves == {"higher", "lower", "collect"}


@pytest.mark.parametrize("row", ["7c 7d", "2c Ac 2d Ad", "2c 3c 2d 3d 2h"])
def test_late_in_a_round_of_the_standard_deck_the_odds_count_the_cards_that_are_gone(row):
    row = parse_cards(row)
    moves = ("higher", "lower", "higher", "lower")[: len(row) - 1]
    assert (walk(ladder("standard"), 100, row, moves, set())[0] > 100) == (len(row) > 2)


@pytest.mark.parametrize("repeats", [False, True])
@pytest.mark.parametrize("deck", [*range(3, 14), 20, 30, "standard"])
def test_best_play_returns_97_to_99_percent(deck, repeats):
    for calls in range(2, 6):
        if repeats or deck == "standard" or calls < deck:
            assert 0.97 <= best_return(ladder(deck, repeats, calls), 100).value <= 0.99


@pytest.mark.parametrize("repeats", [False, True])
@pytest.mark.parametrize("deck", [6, 20, 99, "standard"])
def test_a_right_call_raises_the_prize_and_the_less_likely_one_raises_it_more(deck, repeats):
    game, rng = ladder(deck, repeats), Random(1)
    for _ in range(50):
        cards = game.arrange((), rng, ()).cards
        for seen in range(1, 6):
            row = cards[:seen]
            offers = sorted(game.offers(row).values(), key=lambda offer: -offer.chance)
            assert game.prizes.climbed(row)[-1] < offers[0].prize
            assert (offers[0].prize < offers[-1].prize) == (offers[0].chance > offers[-1].chance)
            if cards[seen].rank == row[-1].rank:
                break


@pytest.mark.parametrize(
    ("deck", "repeats", "row", "prizes"),
    [
        (20, False, "9 17 19 6 2 20", [100, 156, 818, 901, 2609, 2895]),
        (20, True, "9 17 19 6 2 20", [100, 167, 997, 1143, 4179, 4791]),
        ("standard", False, "2c Ad 8h 9s 3c Kd", [100, 109, 120, 243, 433, 509]),
    ],
)
def test_the_prizes_that_stored_rounds_replay_by_stay_the_same(deck, repeats, row, prizes):
    game = ladder(deck, repeats)
    assert game.prizes.climbed(parse_cards(row)) == prizes
    assert as_stored(game) == game


def test_collect_is_lit_after_a_right_call_and_pays_what_the_screen_said(make_cabinet):
    cabinet = make_cabinet(panel_with(), game=LADDER).insert(2).choose("Max bet")
    cabinet.stack("9 17").press("deal")
    assert list(cabinet.keys) == ["Higher", "Lower"]
    assert cabinet.view.prompt.startswith("Higher wins 3.12  •  Lower wins")
    assert cabinet.choose("Higher").view.prompt.endswith("Collect 3.12")
    assert (cabinet.choose("Collect").results, cabinet.state.credits) == (["win"], 312)


def test_five_right_calls_end_the_round_and_a_call_that_cannot_be_right_is_unlit(make_cabinet):
    cabinet = make_cabinet(game=LADDER).insert(1).stack("1 20 2 19 3 18").press("deal")
    assert (list(cabinet.keys), cabinet.press("stay").hands) == (["Higher"], ["1"])
    cabinet.press("hit", "stay", "hit", "stay", "hit")
    assert (cabinet.results, cabinet.state.credits) == (["win"], 126)  # 5% each, rounded down


@pytest.mark.parametrize("last", ["3", "17"])
def test_a_wrong_call_or_an_equal_card_loses_the_prize(make_cabinet, last):
    cabinet = make_cabinet(f"[games.{LADDER}]\nrepeats = true", game=LADDER).insert(1)
    cabinet.stack(f"9 17 {last}").press("deal", "hit", "hit")
    assert (cabinet.results, cabinet.credits) == (["lose"], 0)


def test_the_pause_before_game_over_never_shows_a_wrong_call_as_a_rung():
    toml = f'{FREE_PLAY}games = ["{LADDER}"]\n[games.{LADDER}]\nrepeats = true'
    with ScreenRig(toml, "320x240", LADDER) as rig:
        rig.play("max_bet")
        for _ in range(19):
            rig.cabinet.stack("1 1").press("deal", "hit")
        rig.stack("1 1").play("deal").begin("hit").wait(3)  # no prize exists for "lower" from 1
        assert rig.screen.on_show.mode == "game-over"


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ("prize = 4", "prize: is worked out for each call on a ladder; remove prize or ladder"),
        ("calls = 1", "calls: must be from 2 to 5 on a ladder, not 1"),
        ("calls = 6", "calls: must be from 2 to 5 on a ladder, not 6"),
        ("deck = 4", "calls: is more than this deck allows; make it 3 or fewer"),
    ],
)
def test_a_key_that_makes_no_sense_with_a_ladder_is_refused(keys, fault):
    with pytest.raises(InputError, match=fault):
        setup_from(f"[games.{LADDER}]\n{keys}")


def test_a_game_with_no_ladder_is_stored_as_it_always_was():
    game = setup_from("[games.higher-or-lower]\nladder = false").games["higher-or-lower"]
    assert game.definition() == {"deck": 20, "repeats": False, "calls": 5}


def test_a_hint_values_the_whole_row():
    odds = odds_of(ladder())
    plays = {play.name: play[1:] for play in odds.hint(500, parse_cards("9 17 19 6 2"), None)}
    assert plays["collect"] == approx((25.09, 1))
    assert plays["higher"] == approx((28.95 * 14 / 15 - 1, 14 / 15))
    assert [play.name for play in odds.hint(500, parse_cards("20"), None)] == ["lower"]
    with pytest.raises(InputError, match="1 to 5 cards before a call, not 6"):
        odds.hint(500, parse_cards("1 2 3 4 5 6"), None)
