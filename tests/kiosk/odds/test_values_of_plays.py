import math
from collections import Counter
from itertools import permutations
from random import Random

import pytest
from pytest import approx

from kiosk import coach
from kiosk.cabinet.coach_types import CoachQuestion, Grade
from kiosk.cards.card import parse_cards
from kiosk.engine.table import face_up
from kiosk.games.blackjack.totals import value
from kiosk.odds.game_odds import best_return, odds_of
from tests.rig import HOME_MADE, setup_from

GAMES = setup_from(HOME_MADE + '[games.chaser]\nkind = "blackjack"\ndealer = "chases"').games
BET = 500


def after(game, cards, moves=()):
    now = game.deal(BET, cards).round
    for move in moves:
        now = now if now.won is not None else now.play(move).round
    return now


def offered(now):
    return [move.name for move in now.moves() if move.allowed]


def advice(game, now):
    return odds_of(game).values_of_moves(now.table(), offered(now))


def mean_gain(game, seen, moves):
    """Over every hole card and every run of further cards, through the rules that pay."""
    card_for = {value(card): card for card in game.supply}

    def dealing(cards, left):
        try:
            end = after(game, cards, moves)
            return end.won - end.staked
        except IndexError:
            each = (
                n * dealing((*cards, card_for[v]), left - Counter([v])) for v, n in left.items()
            )
            return sum(each) / left.total()

    left = Counter(map(value, game.supply)) - Counter(map(value, seen))
    holes = {v: n for v, n in left.items() if after(game, (card_for[v], *seen)).won is None}
    each = (n * dealing((card_for[v], *seen), left - Counter([v])) for v, n in holes.items())
    return sum(each) / sum(holes.values())


@pytest.mark.parametrize(
    ("name", "seen", "made", "move", "then"),
    [
        ("blackjack", "Tc Th 8d", "", "stay", ""),
        ("blackjack", "Tc Th 9d", "", "double", ""),
        ("downtown", "Tc Th 6d", "", "surrender", ""),
        ("downtown", "Tc Th Td", "", "hit", ""),
        ("downtown", "9c Th 9d Tc 8s", "split stay", "stay", ""),
        ("downtown", "9c Th 9d 7c Ks Js", "split hit", "stay", ""),
        ("blackjack", "9c Th 9d 2c 9s Ts", "split double", "stay", ""),
        ("chaser", "7c Th 7d Tc 9s", "split stay", "stay", ""),
        ("hard-aces", "Tc Ah 9d", "", "stay", ""),
        ("hard-aces", "Tc Ah 9d", "", "insure", "stay"),
        ("hard-aces", "Tc Ah Ad", "", "insure", "stay"),
        ("hard-aces", "Tc Ah Ad", "", "stay", ""),
        ("blackjack-simple", "Tc Th 9d", "", "stay", ""),
        ("twenty-one-ace-high", "Tc 9h 7d", "", "stay", ""),
    ],
)
def test_a_blackjack_play_is_worth_what_the_rules_go_on_to_pay(name, seen, made, move, then):
    game, seen = GAMES[name], parse_cards(seen)
    now = after(game, parse_cards("7h") + seen, made.split())
    gain = mean_gain(game, seen, [*made.split(), move, *then.split()])
    assert advice(game, now)[move] - now.staked == approx(gain, abs=1e-8)


@pytest.mark.parametrize("name", ["downtown", "oddball", "hard-aces", "chaser", "three-shirts"])
def test_every_move_on_offer_has_a_value_however_the_round_goes(name):
    game, chance = GAMES[name], Random(1)
    pairs = [] if name == "three-shirts" else ["7h 2c 2d 2h 2s", "7h 8c 8d 8h 8s", "Kh Ac Ad Ah"]
    for stacked in [*pairs, *[""] * 10]:
        now = after(game, game.arrange(parse_cards(stacked), chance, ()).cards)
        while now.won is None:
            values = advice(game, now)
            assert set(values) == set(offered(now)) - {"peek"}
            assert all(map(math.isfinite, values.values()))
            now = now.play("split" if "split" in values else chance.choice(list(values))).round
        assert advice(game, now) == {}


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("blackjack", "5c Tc Ah 6d 5s", "Kc Tc Ah 6d Ks"),
        ("twenty-one-ace-low", "2c 9h 5s", "Kc 9h Ks"),
        ("higher-or-lower", "10 1 2", "10 20 19"),
        ("jacks-or-better", "Ts Js Qs Ks 2d As", "Ts Js Qs Ks 2d 3c"),
        ("five-card-draw", "Ts Js Qs Ks 2d Ac Ad Ah As 3c", "Ts Js Qs Ks 2d 3c 4d 5h 7s 8c"),
    ],
)
def test_hidden_cards_make_no_difference(name, one, other):
    game = GAMES[name]
    rounds = [after(game, parse_cards(cards)) for cards in (one, other)]
    first, second = (
        advice(game, now)
        or odds_of(game).values_of_holds(now.table().bet, face_up(now.table().hands[0]))
        for now in rounds
    )
    assert first
    assert first == second


def test_holds_are_valued_by_place_for_all_the_hands_together():
    game = GAMES["triple-play"]
    now = after(game, game.arrange(parse_cards("4c Jc As Ac 3c"), Random(1), ()).cards)
    values = odds_of(game).values_of_holds(now.table().bet, face_up(now.table().hands[0]))
    assert values.index(max(values)) == 0b01100
    assert max(values) == approx(BET * 1.53654024)
    assert advice(game, now) == {}
    asked = CoachQuestion(game, now.table(), now.moves())
    worst = 3 * (max(values) - values[0])
    assert coach.answer(Grade((1, 1), asked, "draw")).mark.mistake.cost == round(worst)


@pytest.mark.parametrize(
    ("name", "win_chance", "prize"),
    [
        ("higher-or-lower", 0.2245248538, 4),
        ("higher-or-lower-repeats", 0.17067734375, 5),
        ("higher-or-lower-52", 0.1694674771, 5),
    ],
)
def test_known_returns_of_higher_or_lower(name, win_chance, prize):
    assert best_return(GAMES[name], BET).value == approx(win_chance * prize, abs=1e-9)


def test_following_the_calls_over_every_shuffle_returns_the_stated_figure():
    game = setup_from("[games.higher-or-lower]\ndeck = 6\ncalls = 3").games["higher-or-lower"]
    won = []
    for cards in permutations(game.deck, 4):
        now = after(game, cards)
        while values := advice(game, now):
            now = now.play(max(values, key=values.get)).round
        won.append(now.won)
    assert sum(won) / len(won) / BET == approx(best_return(game, BET).value)
    firsts = [max(advice(game, after(game, (card,))).values()) for card in game.deck]
    assert sum(firsts) / len(firsts) == approx(sum(won) / len(won))
