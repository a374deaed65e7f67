"""The timeline and the press gate, on a fake clock."""

import pytest

from kiosk.buttons import Button
from kiosk.cabinet.view import Update
from kiosk.cabinet.win_tier import WinTier
from kiosk.money import CREDIT
from kiosk.screen.clock import Clock
from kiosk.screen.playback import Playback

ROYAL, FLUSH = "Ts Js Qs Ks As", "2s Js Qs Ks As"
HOLD_ALL = ("hold1", "hold2", "hold3", "hold4", "hold5")


class Player:
    def __init__(self, cabinet):
        self.cabinet, self.sounds, self.now = cabinet, [], 0.0
        self.playback = Playback(cabinet.view, self.sounds.append)
        self.gate = self.playback.gate
        self.wait(1)

    def wait(self, seconds):
        for step in range(round(seconds * 100) + 1):
            self.now += 0.01 * bool(step)
            self.clock = Clock(self.now)
            self.shown = self.playback.shown(self.clock)
            self.gate.presented(None if self.shown.motion else self.shown.view, self.now)
        return self

    def show(self):
        self.playback.show(Update(self.cabinet.view, self.cabinet.events), self.now)
        return self.wait(0)

    def tap(self, *buttons):
        for button in buttons:
            if press := self.playback.admit(Button(button), self.now):
                self.cabinet.give(press)
                self.show()
        return self.wait(0)

    @property
    def faces(self):
        return [str(dealt.card) for dealt in self.shown.view.table.hands[0].cards if dealt]


@pytest.fixture
def player(make_cabinet):
    return Player(make_cabinet(game="jacks-or-better").insert(100))


def test_cards_come_250_ms_apart(player):
    player.cabinet.stack(ROYAL)
    player.tap("deal").wait(0.1)
    counts = [len(player.wait(0.25).faces) for _ in range(5)]
    assert counts == [1, 2, 3, 4, 5]
    assert player.sounds.count("flip") == 5


def test_a_faster_speed_deals_sooner(make_cabinet):
    player = Player(make_cabinet('[cabinet]\nspeed = "turbo"', game="jacks-or-better").insert(1))
    assert not player.tap("deal").wait(0.35).shown.motion


def test_nothing_tells_the_result_until_the_last_card_is_up(make_cabinet):
    def sights_while_drawing(last_card):
        player = Player(make_cabinet(game="jacks-or-better").insert(5))
        player.cabinet.stack(f"Ts Js Qs 2d 3d Ks {last_card}")
        player.tap("max_bet").wait(2).tap("hold1", "hold2", "hold3", "draw")
        sights = []
        while len(player.faces) < 5:
            sights.append((player.shown, list(player.sounds)))
            player.wait(0.05)
        return sights

    winning, losing = sights_while_drawing("As"), sights_while_drawing("4c")
    assert len(winning) > 5
    assert winning == losing


def test_a_win_counts_up_and_credits_follow(player):
    player.cabinet.stack("Ks Kd Kc 9h 9s")
    player.tap("max_bet").wait(2).tap(*HOLD_ALL, "draw").wait(0.25)
    views = [player.wait(0.1).shown.view for _ in range(30)]
    wins = [view.win for view in views]
    assert wins == sorted(wins)
    assert (wins[0], wins[-1]) == (0, 45 * CREDIT)
    assert len(set(wins)) > 10
    assert {view.credits - view.win for view in views} == {95 * CREDIT}
    assert player.sounds.count("count") > 10
    assert player.clock.due == float("inf")


def test_a_coin_while_dealing_shows_at_once_and_skips_nothing(player):
    player.tap("deal").wait(0.3).cabinet.insert(5)
    player.show()
    assert (player.shown.view.credits, len(player.faces)) == (104 * CREDIT, 1)


@pytest.mark.parametrize(
    ("win", "win_tier"),
    [
        *((0, "NONE"), (3, "NONE"), (5, "NONE"), (6, "BLINK"), (15, "BLINK"), (20, "SHINE")),
        *((45, "SHINE"), (125, "SHOWER"), (1250, "JACKPOT"), (4000, "JACKPOT")),
    ],
)
def test_the_celebration_grows_with_the_win_and_the_bet_back_gets_none(win, win_tier):
    assert WinTier.of(win, staked=5).name == win_tier


def test_a_double_tap_finishes_the_deal_but_never_draws(player):
    player.cabinet.stack(FLUSH)
    player.tap("deal").wait(0.05).tap("deal")
    assert player.faces == FLUSH.split()
    player.wait(0.14).tap("deal")
    assert player.cabinet.shown["in_round"]
    player.wait(0.02).tap("deal")
    assert not player.cabinet.shown["in_round"]


def test_a_hold_acts_during_the_deal_only_on_a_card_that_is_up(player):
    player.tap("deal").wait(0.3)
    assert player.shown.view.lit == ("hold1",)
    assert player.tap("hold1").cabinet.shown["hands"][0]["held"] == [1]
    player.wait(1).tap("draw").wait(2).tap("deal").wait(0.3).tap("hold5")
    assert (len(player.faces), player.cabinet.shown["hands"][0]["held"]) == (5, [])


def test_a_press_during_the_count_acts_but_a_double_tap_on_draw_does_not(player):
    player.cabinet.stack(FLUSH)
    player.tap("deal").wait(2).tap(*HOLD_ALL, "draw").wait(0.3).tap("deal")
    assert player.shown.view.win == 6 * CREDIT
    player.cabinet.stack(FLUSH)
    player.wait(1).tap("deal").wait(2).tap(*HOLD_ALL, "draw").wait(0.6).tap("deal")
    assert player.cabinet.shown["in_round"]


def test_the_bet_sound_rises_with_the_bet(player):
    player.tap("bet", "bet", "bet", "bet", "bet")
    assert player.sounds == ["bet-2", "bet-3", "bet-4", "bet-5", "bet-1"]
