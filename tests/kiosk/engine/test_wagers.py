"""Hands, side bets and pools, from the script line to the audit."""

from random import Random

import pytest

from kiosk.cabinet.state import POOL_PARTS, Book
from kiosk.engine.game import Wager
from kiosk.errors import InputError
from kiosk.ledger.audit import Discrepancy, audit
from kiosk.ledger.history import recent_rounds
from kiosk.loop import script
from tests.jackpot_game import TABLE, Jackpot, JackpotRound
from tests.rig import FREE_PLAY, tamper


@pytest.fixture
def cabinet(install, make_cabinet, tmp_path):
    install(Jackpot)
    return make_cabinet(TABLE, game="jackpot", data=tmp_path).insert(100)


def say(cabinet, *lines):
    for line in lines:
        cabinet.give(*script.parse(line))
    return cabinet


def play(cabinet, cards):
    return cabinet.stack(cards).press("deal").choose("Turn")


def test_the_whole_wager_is_staked_and_survives_a_restart_and_recall(cabinet, tmp_path):
    say(cabinet, "hands 3", "side Picture 2").press("bet")
    assert (cabinet.view.stake, cabinet.shown["side_bets"]) == (800, {"picture": 2})
    assert cabinet.stack("Kh 2c 3d").press("deal").restart().credits == 92
    assert cabinet.choose("Turn").credits == 92 + 4 + 4 + 8
    assert recent_rounds(tmp_path, 1)[0].play.wager == Wager(200, 3, (("picture", 200),))
    play(say(cabinet, "hands 1", "side picture 0"), "2c")
    assert [(p.wager, p.staked) for p in audit(tmp_path)[Book.COIN].play] == [
        (Wager(200), 200),
        (Wager(200, 3, (("picture", 200),)), 800),
    ]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("hands 2", "the number of hands in jackpot is 1 or 3"),
        ("hands many", "the number of hands must be a whole number"),
        ("side pictures 1", 'did you mean "picture"'),
        ("side picture 3", "picture takes 1 to 2 credits"),
        ("side picture", "side needs more"),
    ],
)
def test_a_wager_that_the_game_does_not_take_is_refused(cabinet, line, complaint):
    with pytest.raises(InputError, match=complaint):
        say(cabinet, line)


def test_the_wager_cannot_change_in_a_round_or_pass_the_credits(cabinet):
    with pytest.raises(InputError, match="a round is open"):
        say(cabinet.press("deal"), "hands 3")
    cabinet.choose("Turn").press("cash_out").insert(2)
    with pytest.raises(InputError, match="at least 3 credits"):
        say(cabinet, "hands 3")


def test_side_bets_and_then_hands_go_as_the_credits_run_down(cabinet):
    say(cabinet.press("cash_out").insert(13), "hands 3", "side picture 2")
    stakes = [play(cabinet, "2c 3c 4c").view.stake for _ in range(2)]
    assert (stakes, cabinet.credits) == ([500, 300], 3)
    assert play(cabinet.insert(1), "2c 3c 4c").view.stake == 100


def test_the_soft_keys_set_the_whole_wager_and_deal_closes_their_page(cabinet):
    first_page = cabinet.keys
    cabinet.choose("Side bets")
    assert list(cabinet.keys) == ["Back", "More hands", "Picture: 0", "Speed"]
    assert cabinet.choose("More hands", "Picture: 0", "Picture: 1").view.stake == 500
    assert cabinet.choose("Picture: 2", "Fewer hands").view.stake == 100
    assert play(cabinet.choose("Picture: 0"), "2c").keys == first_page
    assert cabinet.credits == 98


def test_the_soft_keys_offer_only_what_the_credits_cover(cabinet):
    cabinet.press("cash_out").insert(2).choose("Hands / Speed")
    assert "More hands" not in cabinet.keys
    assert cabinet.choose("Picture: 0").view.stake == 200
    assert cabinet.choose("Picture: 1").view.stake == 100


def test_another_game_starts_from_its_usual_wager_and_shows_no_new_keys(cabinet):
    say(cabinet, "hands 3", "side picture 1").open("triple-play")
    assert (cabinet.view.stake, {"side_bets", "progressive"} & set(cabinet.shown)) == (300, set())


def test_a_pool_keeps_every_remainder_and_is_paid_once(cabinet, tmp_path):
    for _ in range(20):
        play(cabinet, "2c")
    assert cabinet.shown["progressive"] == 0.24
    assert cabinet.stack("As").press("deal").restart().shown["progressive"] == 0.25
    assert cabinet.choose("Turn").restart().state.credits == 7900 + 25
    assert cabinet.state.pools == (("jackpot", 21 * 100 * Jackpot.rate - 25 * POOL_PARTS),)
    assert audit(tmp_path)[Book.COIN].total("won") == 25


def test_free_play_has_its_own_pool_and_a_removed_game_keeps_its(cabinet, install, tmp_path):
    pools = play(cabinet.press("max_bet"), "2c").state.pools
    assert cabinet.restart(FREE_PLAY + TABLE, game="jackpot").shown["progressive"] == 0
    install()
    assert cabinet.restart("").state.pools == pools
    audit(tmp_path)
    install(Jackpot)
    assert cabinet.restart(TABLE + "rate = 0", game="jackpot").shown["progressive"] == 0.06


def test_any_run_of_wagers_passes_the_audit(cabinet, tmp_path):
    rng = Random(1)
    cabinet.restart(TABLE + "rate = 333333", game="jackpot").insert(5000)
    for _ in range(150):
        say(cabinet, f"hands {rng.choice((1, 3))}", f"side picture {rng.randrange(3)}")
        cabinet.press("bet", "deal").choose("Turn")
    rounds = [recalled.play.round for recalled in recent_rounds(tmp_path, 150)]
    taken = sum(each.pool_won for each in rounds) * POOL_PARTS
    assert taken and taken + cabinet.state.pools[0][1] == 333333 * audit(tmp_path)[Book.COIN].total(
        "wagered"
    )


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE rounds SET pool = pool + 1",
        "UPDATE rounds SET pool_rate = 1",
        "UPDATE rounds SET pool_won = 1",
        "UPDATE rounds SET wager = '[3,[]]'",
        "UPDATE rounds SET wager = 'nonsense'",
        "UPDATE state SET saved = json_set(saved, '$.pools[0][1]', 7)",
    ],
)
def test_the_audit_finds_a_changed_wager_or_pool(cabinet, tmp_path, change):
    play(cabinet, "2c").close()
    tamper(tmp_path, change)
    with pytest.raises(Discrepancy, match=r"rounds row 1|the (pool|totals) of jackpot"):
        audit(tmp_path)


def test_rules_that_take_more_than_the_pool_holds_are_not_committed(cabinet, monkeypatch):
    monkeypatch.setattr(JackpotRound, "pool_won", 2)
    with pytest.raises(InputError, match="takes more from its pool"):
        play(cabinet, "2c")
    assert cabinet.restart().credits == 99
