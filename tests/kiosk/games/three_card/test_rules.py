from itertools import pairwise

import pytest

from kiosk.cabinet.inputs import SetSideBet
from kiosk.cards.card import parse_cards
from kiosk.engine.catalogue import as_stored
from kiosk.engine.table import Beat, face_up
from kiosk.errors import InputError
from kiosk.games.three_card.hands import strength_of
from tests.rig import setup_from

GAME = "three-card"
WEAKEST_FIRST = (
    "5c 3d 2h, Jc Td 8h, Qc 3d 2h, Kc Qd 2h, Ac 4d 2h, Ac Kd 2h, Ac Kd Jh, 2c 2d 3h, 2c 2d Ah,"
    " 3c 3d 2h, Ac Ad Kh, 5c 3c 2c, Ac Kc Jc, Ac 2d 3h, 2c 3d 4h, Qc Kd Ah, 2c 2d 2h, Ac Ad Ah,"
    " Ac 2c 3c, 2c 3c 4c, Qc Kc Ac"
)


def test_hands_rank_in_order():
    strengths = [strength_of(parse_cards(hand)) for hand in WEAKEST_FIRST.split(",")]
    assert all(weaker < stronger for weaker, stronger in pairwise(strengths))
    assert [each.qualifies for each in strengths[:4]] == [False, False, True, True]
    assert strengths[13].caption == "Straight, three high"


@pytest.mark.parametrize(
    ("cards", "move", "result", "gain", "message"),
    [
        ("Kh 8c 3d  Qs 9d 4c", "Play", "win", 2, "You beat the dealer"),
        ("Qh 8c 3d  Ks 9d 4c", "Play", "lose", -2, "The dealer wins"),
        ("Qh 9c 5d  Qs 9d 4c", "Play", "win", 2, "You win on the kicker"),
        ("Qh 9c 3d  Qs 9d 4c", "Play", "lose", -2, "The dealer wins on the kicker"),
        ("Qh 9c 4d  Qs 9d 4c", "Play", "push", 0, "A tie: your bets come back"),
        ("5h 3c 2d  Js 9d 4c", "Play", "win", 1, "The dealer lacks queen high: the ante wins"),
        ("Ah 2c 3d  2s 3h 4c", "Play", "lose", -1, "The dealer wins  •  Ante bonus"),
        ("7h 7c 7d  Qs 9d 4c", "Play", "win", 6, "You beat the dealer  •  Ante bonus"),
        ("7h 8h 9h  7s 8s 9s", "Play", "push", 5, "A tie: your bets come back  •  Ante bonus"),
        ("7h 8h 9h  Js 9d 4c", "Fold", "lose", -1, "You fold"),
    ],
)
def test_what_an_ante_gains(make_cabinet, cards, move, result, gain, message):
    cabinet = make_cabinet(game=GAME).insert(10).stack(cards).press("bet", "bet", "deal")
    assert (cabinet.credits, cabinet.dealer, list(cabinet.keys)) == (
        7,
        "?? ?? ??",
        ["Play", "Fold"],
    )
    assert (cabinet.choose(move).results, cabinet.credits) == ([result], 10 + 3 * gain)
    assert cabinet.view.table.message == message
    assert cabinet.dealer == (cards[10:] if move == "Play" else "?? ?? ??")


@pytest.mark.parametrize(
    ("cards", "result", "pays"),
    [
        ("Ah 2h 3h", "straight-flush", 41),
        ("7h 7c 7d", "three-of-a-kind", 31),
        ("Qh Kc Ad", "straight", 7),
        ("Kh Ah 2h", "flush", 5),
        ("2h 2c Ad", "pair", 2),
        ("Kh Ac 2d", "lose", 0),
    ],
)
def test_the_pair_bet_is_shown_at_once_and_paid_on_a_fold(make_cabinet, cards, result, pays):
    cabinet = make_cabinet(game=GAME).insert(4).give(SetSideBet("pair", 200))
    [side_bet] = cabinet.stack(cards).press("deal").view.table.side_bets
    assert (side_bet.result, side_bet.won) == (result, 200 * pays)
    assert cabinet.choose("Fold").credits == 1 + 2 * pays


def test_no_beat_tells_anything_before_its_cards_are_seen(make_cabinet):
    cabinet = make_cabinet(game=GAME).insert(3).give(SetSideBet("pair", 100))
    events = cabinet.stack("7h 7c 2d  Qs 9d 4c").press("deal").events
    tables = [e.table for e in (*events, *cabinet.choose("Play").events) if isinstance(e, Beat)]
    assert [len(face_up(table.dealer)) for table in tables] == [0] * 8 + [1, 2, 3]
    assert [bool(table.dealer.caption) for table in tables] == [False] * 10 + [True]
    assert [table.side_bets[0].result for table in tables] == [None] * 3 + ["pair"] * 8
    assert not any(table.hands[0].result or table.hands[0].won for table in tables)


def test_a_hand_is_dealt_only_to_a_player_who_can_afford_to_play_it(make_cabinet):
    cabinet = make_cabinet(game=GAME).insert(1).press("deal")
    assert not cabinet.view.in_round
    assert cabinet.view.prompt.startswith("This game takes 2 credits")
    with pytest.raises(InputError, match="takes at least 3 credits"):
        cabinet.insert(1).give(SetSideBet("pair", 100))
    cabinet.insert(5).press("max_bet")
    assert cabinet.view.prompt == "Press Deal to play 3 credits"
    assert (cabinet.press("deal").credits, list(cabinet.keys)) == (4, ["Play", "Fold"])


def test_an_owner_changes_some_pays_and_the_rest_stay(make_cabinet):
    toml = f"[games.{GAME}]\nante_bonus = {{ straight = 0 }}\nside_bets.pair = {{ Straight = 5 }}"
    cabinet = make_cabinet(toml, game=GAME).insert(3).give(SetSideBet("pair", 100))
    assert cabinet.stack("Ah 2c 3d  2s 3h 4c").press("deal").choose("Play").credits == 6
    game = cabinet.view.game
    assert game.definition()["ante_bonus"]["straight-flush"] == 5
    assert as_stored(game) == game != setup_from().games[GAME]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("ante_bonus = { flush = 1 }", "ante_bonus.flush: unknown hand"),
        ("side_bets.pairs = { flush = 3 }", 'unknown side bet "pairs"; did you mean "pair"'),
        ("side_bets.pair = { flush = 0 }", "must be a whole number from 1 to 10,000"),
    ],
)
def test_a_bad_pay_is_refused(line, fault):
    with pytest.raises(InputError, match=fault):
        setup_from(f"[games.{GAME}]\n{line}")
