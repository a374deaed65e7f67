"""What guards a person, on the real screen with timed presses. A script meets none of it."""

from types import SimpleNamespace

import pygame
import pytest

from hardware.signals import Pressed, Released
from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.inputs import HopperUnusable, Press
from kiosk.cabinet.view import COUNTDOWN_SECONDS
from kiosk.loop.button_presses import ButtonPresses
from kiosk.screen.art import lettering
from kiosk.screen.art.image_cache import image_cache
from kiosk.screen.keyboard_and_pointer import LETTER_TARGET
from kiosk.terminal.style import Style
from kiosk.terminal.view_layout import ViewLayout
from tests.rig import FREE_PLAY, Cabinet, Person, panel_with
from tests.tour import HOPPER

ROYAL, QUADS, PAIR = "Ts Js Qs Ks As", "9c 9d 9h 9s 2c", "Js Jd 2c 7h 9s  3d 4d 8c"
NEARLY_A_ROYAL = "Ts Js Qs Ks 2d  As"
BUST, WIN = "Tc Td 8c 6h Kd", "Tc Td 8c Th"  # at blackjack
NO_PANEL = "mock_panel = false"


@pytest.fixture
def sit(make_rig, monkeypatch):
    """Seats a person. `rig.reads(words)` says whether a frame drawn afresh has those words."""
    # Drawing takes no time, so that no verdict depends on the machine's speed.
    for module in "screen", "renderer":
        monkeypatch.setattr(f"kiosk.screen.{module}.time", SimpleNamespace(monotonic=lambda: 0))
    drawn, mask = [], lettering._mask
    monkeypatch.setattr(lettering, "_mask", lambda *given: drawn.append(given[1]) or mask(*given))

    def sit(toml="", game="jacks-or-better", credits=100, screen=NO_PANEL):
        rig = make_rig(toml, "320x240", game, screen, cabinet=Person)

        def reads(words):
            drawn.clear()
            image_cache.reset(0)
            rig.screen._due = 0
            rig.wait(0)
            return words.lower() in " ".join(drawn).lower()

        rig.reads = reads
        return rig.insert(credits).wait(1) if FREE_PLAY not in toml else rig.wait(1)

    return sit


def until_still(rig):
    """Waits for the last card, and no longer."""
    while rig.screen._playback._motion:
        rig.wait(0.1)
    return rig


def held(rig):
    return rig.cabinet.shown["hands"][0]["held"]


def touch(rig, action):
    """Touches the middle of the last thing drawn for this action."""
    [*_, box] = [box for box, name in rig.screen._keyboard.targets if name == action]
    width, height = rig.picture.size
    rig.click(box.centerx / width, box.centery / height)
    return rig.wait(3)


def key(rig, name, letter=""):
    code = pygame.key.key_code(name)
    rig.send(pygame.KEYDOWN, key=code, unicode=letter)
    rig.send(pygame.KEYUP, key=code)
    return rig.wait(0.2)


class TestADealtPrize:
    def test_the_top_prize_is_announced_and_held(self, sit):
        rig = until_still(sit().stack(ROYAL).tap("max_bet"))
        assert held(rig) == [1, 2, 3, 4, 5]
        assert rig.reads("Royal flush!")
        assert rig.wait(2.1).tap("deal").cabinet.shown["win"] == 4000

    def test_holds_pressed_out_of_habit_let_none_of_it_go(self, sit):
        rig = sit().stack(ROYAL).tap("max_bet").wait(0.6)
        assert rig.lit == {"hold1", "hold2"}  # as for any other deal, so nothing is given away
        for hold in HOLDS:
            rig.tap(hold).wait(0.25)
        assert held(rig) == [1, 2, 3, 4, 5]

    def test_letting_one_card_of_it_go_asks(self, sit):
        rig = sit().stack(ROYAL).tap("max_bet").wait(5).tap("hold2").wait(1).tap("deal")
        assert rig.cabinet.shown["in_round"]
        assert rig.reads("Throw away royal flush?")

    @pytest.mark.parametrize("holds", [[], ["hold5"]])
    def test_drawing_away_25_or_more_asks_once_and_a_double_tap_is_no_answer(self, sit, holds):
        rig = sit().stack(QUADS).tap("deal").press(*holds).wait(2).tap("deal")
        assert rig.reads("Throw away four of a kind?")
        assert rig.wait(0.3).tap("deal").cabinet.shown["in_round"]
        assert not rig.wait(1).tap("deal").cabinet.shown["in_round"]

    @pytest.mark.parametrize(("cards", "holds"), [(QUADS, ["hold1"]), ("9c 9d 9h 2s 2c", [])])
    def test_some_of_it_held_or_a_lesser_pay_is_not_asked_about(self, sit, cards, holds):
        rig = sit().stack(cards).tap("deal").press(*holds).wait(2).tap("deal")
        assert not rig.cabinet.shown["in_round"]

    def test_a_script_draws_it_away(self):
        cabinet = Cabinet(game="jacks-or-better").insert(5).stack(f"{ROYAL} 2c 4d 6h 8s 9d")
        assert cabinet.press("max_bet").shown["hands"][0]["held"] == []
        assert cabinet.press("draw").hands == ["2c 4d 6h 8s 9d"]


class TestABigWin:
    @pytest.mark.parametrize("speed", ["normal", "turbo"])
    @pytest.mark.parametrize(("cards", "lock"), [(NEARLY_A_ROYAL, 4), ("9c 9d 9h 9s 2c  3d", 2)])
    def test_it_locks_the_buttons_and_then_one_press_only_ends_it(self, sit, speed, cards, lock):
        rig = sit(f'[cabinet]\nspeed = "{speed}"').stack(cards).tap("max_bet")
        until_still(rig.press(*HOLDS[:4]).wait(1).tap("deal"))
        for _ in range(2 * lock - 1):
            assert rig.wait(0.5).tap("max_bet").lit == set()
        assert rig.wait(0.7).screen._playback.busy
        assert not rig.tap("max_bet").screen._playback.busy
        assert rig.cabinet.state.rounds_dealt == 1
        assert rig.wait(0.2).tap("max_bet").cabinet.state.rounds_dealt == 2

    def test_a_press_that_skips_the_draw_does_not_skip_it(self, sit):
        rig = sit().stack(NEARLY_A_ROYAL).tap("max_bet").press(*HOLDS[:4], "deal")
        rig.wait(0.1).tap("max_bet").wait(0.9).tap("max_bet")
        assert (rig.cabinet.state.rounds_dealt, rig.screen._playback.busy) == (1, True)

    def test_one_royal_in_a_hundred_hands_counts(self, sit):
        rig = sit(credits=500)
        rig.cabinet.hands_at_once(100).stack("Ts Js Qs Ks 2d  As" + " 3d" * 99)
        until_still(rig.press("max_bet", *HOLDS[:4], "deal"))
        assert rig.wait(0.9).tap("max_bet").cabinet.state.rounds_dealt == 1

    def test_a_small_win_is_played_through(self, sit):
        rig = sit().stack("Js Jd Jc 7h 9s  3d 4d").tap("max_bet").press(*HOLDS[:3], "deal")
        assert until_still(rig).wait(0.3).tap("max_bet").cabinet.state.rounds_dealt == 2


class TestDoubleUp:
    @pytest.fixture
    def won(self, sit):
        return until_still(sit().stack(PAIR).tap("max_bet").press("hold1", "hold2", "deal"))

    def test_a_late_hold_5_stakes_nothing(self, won):
        assert won.wait(0.3).tap("hold5").cabinet.view.asking is None

    def test_it_shows_the_stake_and_waits(self, won):
        won.wait(1).tap("hold5").wait(1).tap("hold5").wait(30)
        assert won.reads("Your win of 5 credits is at stake")
        assert (won.cabinet.credits, list(won.cabinet.keys)) == (100, ["No, keep 5", "Yes"])
        assert won.tap("hold3").cabinet.view.game_on_table.name == "double-up"

    def test_a_double_tap_on_a_small_panel_stakes_nothing(self, sit):
        rig = sit(panel_with()).stack(PAIR).press("deal", "hold1", "hold2", "deal").wait(3)
        button = rig.cabinet.keys["Double up"]
        assert rig.tap(button).wait(0.25).tap(button).wait(2).tap(button).cabinet.credits == 100

    @pytest.mark.parametrize("no", ["hold1", "deal"])
    def test_no_keeps_it_and_deals_nothing(self, won, no):
        won.wait(1).tap("hold5").wait(1).tap(no).wait(0.2).tap(no)
        assert (won.cabinet.credits, won.cabinet.state.rounds_dealt) == (100, 1)
        assert (won.cabinet.shown["mode"], "Double up" in won.cabinet.keys) == ("play", False)


class TestAKeyThatHasJustChanged:
    def test_hit_after_a_bust_does_not_open_the_lobby(self, sit):
        rig = until_still(sit(game="blackjack").stack(BUST).press("deal", "hold1"))
        assert rig.wait(0.5).tap("hold1").cabinet.shown["mode"] == "play"
        assert rig.wait(1).tap("hold1").cabinet.shown["mode"] == "lobby"

    def test_stay_drummed_on_does_not_open_help(self, sit):
        rig = sit(game="blackjack").stack(WIN).press("deal").wait(3)
        for _ in range(9):
            rig.tap("hold2").wait(0.3)
        assert (rig.cabinet.results, rig.cabinet.view.help_page) == (["win"], None)
        assert rig.wait(0.5).tap("hold2").cabinet.view.help_page == 0

    def test_deal_and_the_lobby_stay_quick(self, sit):
        rig = until_still(sit(game="blackjack").stack(BUST).press("deal", "hold1"))
        assert rig.wait(0.2).tap("deal").cabinet.state.rounds_dealt == 2
        rig = sit().tap("hold1").wait(0.2).tap("hold1").wait(0.2).tap("hold1")
        assert (rig.cabinet.shown["mode"], rig.cabinet.state.lobby_path) == ("play", ())


class TestWalkingAway:
    def leave(self, rig):
        """The loop's two idle inputs, each at its time."""
        rig.wait(45).cabinet.idle()
        rig.touched_at = rig.now
        assert rig.show().reads("Still playing?")
        assert rig.wait(COUNTDOWN_SECONDS - 4.5).reads(" 5")
        rig.wait(4.5).cabinet.idle()
        assert rig.show().cabinet.shown["mode"] == "attract"
        return rig.wait(1)

    def test_any_button_answers_the_countdown_and_does_nothing_else(self, sit):
        rig = sit(FREE_PLAY).stack(PAIR).press("deal", "hold1")
        before = rig.cabinet.shown
        rig.wait(45).cabinet.idle()
        assert rig.show().wait(3).tap("deal").wait(0.2).tap("deal").cabinet.shown == before

    def test_a_named_players_hand_is_put_away_whole(self, sit):
        rig = sit(FREE_PLAY)
        rig.cabinet.sign_in("Ace")
        before = rig.show().stack(PAIR).press("max_bet", "hold1").cabinet.shown
        self.leave(rig).press("deal", "deal", "deal")  # a guest plays a hand
        rig.cabinet.sign_in("Ace")
        assert rig.cabinet.shown == before
        assert rig.show().press("hold2", "deal").cabinet.hands == ["Js Jd 3d 4d 8c"]

    def test_a_guest_can_go_on_until_someone_else_starts(self, sit):
        rig = sit(FREE_PLAY).stack(ROYAL).press("max_bet", "deal").settle()
        before = rig.stack(PAIR).press("deal", "hold1").cabinet.shown
        self.leave(rig).press("deal")
        assert rig.press(rig.cabinet.keys["Last game"]).cabinet.shown == before
        assert rig.cabinet.state.scores == ()
        self.leave(rig).press("deal", "deal")
        assert (rig.cabinet.credits, rig.cabinet.shown["in_round"]) == (99, True)
        assert [score.peak for score in rig.cabinet.state.scores] == [409_500]


@pytest.mark.parametrize("wake", ["deal", "coin"])
def test_the_table_is_cleared_by_a_cash_out(sit, wake):
    rig = sit().stack(QUADS).press("deal", *HOLDS[:4], "deal").press("cash_out").settle()
    rig.insert(5) if wake == "coin" else rig.press(wake)
    assert (rig.cabinet.shown["mode"], rig.cabinet.hands, rig.cabinet.view.win) == ("play", [], 0)
    assert not rig.wait(1).reads("Win 25")


class TestInsurance:
    def test_its_loss_is_said(self, sit):
        rig = sit(game="blackjack").stack("7d 9s Ac 5h Kc").press("deal", "hold5").settle()
        assert rig.reads("Insurance lost")
        assert rig.press("hit").settle().reads("Insurance lost. Bust")

    def test_with_no_hole_card_it_is_said_only_once_it_is_lost(self, sit):
        rig = sit(game="blackjack-european").stack("Ts Ac 7h 8d").press("deal", "hold5").settle()
        assert not rig.reads("Insurance lost")
        assert rig.press("stay").settle().reads("Insurance lost")

    @pytest.mark.parametrize("hole", ["7d", "Kd"])
    def test_even_money_is_named(self, sit, hole):
        rig = sit(game="blackjack").stack(f"{hole} As Ac Kh").press("bet", "deal").settle()
        assert rig.reads("even money")
        assert rig.press("hold5").wait(9).cabinet.credits == 102
        assert rig.cabinet.view.table.message == "Even money"

    def test_six_to_five_has_no_even_money(self, sit):
        rig = sit('[games.blackjack]\nnatural_pays = "6:5"', "blackjack").stack("7d As Ac Kh")
        assert not rig.press("deal").settle().reads("even money")


def test_a_key_is_unlit_for_as_long_as_it_is_ignored(sit):
    rig = until_still(sit(game="blackjack").stack(BUST).tap("deal")).wait(1)
    until_still(rig.tap("hit"))
    assert "hold1" in rig.cabinet.shown["lit"] and "deal" in rig.lit
    dark = rig.wait(0.6).pixels
    assert "hold1" not in rig.lit
    assert "hold1" in rig.wait(0.3).lit and rig.pixels != dark
    assert rig.tap("hold1").cabinet.shown["mode"] == "lobby"


@pytest.mark.parametrize("hopper", ["", HOPPER], ids=["no hopper", "a silent hopper"])
@pytest.mark.parametrize("button", ["cash_out", "deal", "hold5"])
def test_a_second_tap_after_cash_out_leaves_the_attendant_pay_on_show(sit, hopper, button):
    rig = sit(hopper).tap("cash_out").wait(0.05)
    if hopper:
        rig.cabinet.give(HopperUnusable())
    assert not rig.show().wait(0.25).lit and not rig.screen.on_show.button_names
    assert rig.tap(button).reads("Attendant pay No. 1")
    assert not rig.wait(1).tap(button).reads("Attendant pay No. 1")


def test_a_hold_that_is_still_ignored_is_unlit_during_a_quick_deal(sit):
    rig = until_still(sit('[cabinet]\nspeed = "turbo"').stack(PAIR).tap("deal")).wait(1)
    until_still(rig.tap("hold1").tap("hold2").tap("deal")).wait(0.25).tap("deal").wait(0.15)
    assert rig.screen._playback._motion and rig.screen.on_show.table.hands[0].cards[0].card
    assert "hold1" not in rig.lit and not held(rig.tap("hold1"))


@pytest.mark.parametrize(("bets", "kept"), [(3, 4), (9, 1)])
def test_the_bet_stays_where_the_new_game_allows_it(sit, bets, kept):
    rig = sit(game="blackjack").press(*["bet"] * bets, "hold1", "hold1", "hold1")
    assert (rig.cabinet.shown["game"], rig.cabinet.shown["bet"]) == ("jacks-or-better", kept)


class TestInitials:
    @pytest.fixture
    def signing(self, sit):
        return sit(FREE_PLAY, "blackjack").stack(WIN).press("deal", "stay", "cash_out").wait(2)

    def initials(self, rig):
        return [score.initials for score in rig.cabinet.state.scores]

    def test_by_typing_even_the_letters_that_are_buttons(self, signing):
        for name in ("h", "x", "backspace", "c", "i"):
            key(signing, name, name if len(name) == 1 else "\b")
        assert self.initials(signing) == ["HCI"]

    def test_by_arrows(self, signing):
        for name in ("right", "return", "down", "space", "left", "up", "return"):
            key(signing, name)
        assert self.initials(signing) == ["BFV"]

    def test_by_touch(self, signing):
        for letter in "ZED":
            touch(signing, LETTER_TARGET + letter)
        assert self.initials(signing) == ["ZED"]

    def test_hit_pressed_again_as_the_game_ends_spells_nothing(self, sit):
        rig = sit(
            FREE_PLAY + "[games.blackjack]\nmin_bet = 100\nmax_bet = 200\nbet_step = 100",
            "blackjack",
        )
        rig.stack(WIN).press("deal", "stay").stack("Ts Th 8d 6s Kh").press("max_bet", "deal", "hit")
        assert key(until_still(rig).wait(0.1), "h", "h").cabinet.view.signing.entered == ""


class TestATouchScreenAlone:
    def test_it_bets_holds_draws_asks_for_a_hint_and_cashes_out(self, sit):
        rig = sit('[cabinet]\ncoach = "hints"').stack(PAIR)
        assert all(map(rig.reads, ("Cash out", "Max bet", "Deal")))
        assert touch(touch(rig, "bet"), "deal").reads("Hint")
        assert touch(rig, "bet").cabinet.shown["coach"] == "Best play: hold Js Jd"
        for action in ("hold1", "hold2", "deal", "cash_out"):
            touch(rig, action)
        assert rig.cabinet.view.receipt.amount == 10_000

    def test_it_signs_in(self, sit):
        rig = sit(FREE_PLAY)
        for action in ("hold5", "hold1", "hold1", *(LETTER_TARGET + c for c in "JO 2"), "hold5"):
            touch(rig, action)
        assert rig.cabinet.shown["player"] == "Jo 2"

    def test_a_real_cabinet_shows_the_buttons_from_its_first_touch(self, make_rig):
        rig = make_rig(game="jacks-or-better", mock=False)
        targets = {name for _, name in rig.screen._keyboard.targets}
        rig.click(0.01, 0.01)
        assert {name for _, name in rig.wait(0).screen._keyboard.targets} - targets == {
            *("bet", "max_bet", "cash_out")
        }


class TestEveryPanelCanAskForAHint:
    def test_five_holds_and_deal_keep_a_hold_down(self, sit):
        rig = sit(FREE_PLAY + panel_with()).stack(PAIR).press("deal").settle()
        assert rig.reads("Hint: keep a Hold button down")

        def press(button, at):
            return bool(rig.tap(button))

        def submit(job):
            if isinstance(job, Press):
                rig.cabinet.give(job).coached()

        switches = ButtonPresses({}, press, submit, chord=True)
        for hold, seconds in (("hold1", 0.3), ("hold4", 0.9)):
            switches.take(Pressed(hold, rig.now), rig.cabinet.view, rig.now)
            assert "coach" not in rig.cabinet.shown
            switches.keep_time(rig.wait(seconds).cabinet.view, rig.now)
            switches.take(Released(hold), rig.cabinet.view, rig.now)
        assert (held(rig), rig.cabinet.shown["coach"]) == ([1], "Best play: hold Js Jd")

    def test_with_every_soft_key_lit_blackjack_uses_deal(self, sit):
        rig = sit(FREE_PLAY + panel_with(), "blackjack").stack("7d 8s Ac 8h").press("deal").settle()
        assert rig.reads("Press Deal for a hint")
        assert rig.tap("deal").cabinet.shown["coach"] == "Best play: split"

    def test_the_terminal_calls_it_a_hint(self, sit):
        rig = sit(FREE_PLAY, "blackjack").stack(BUST).press("deal")
        lines = " ".join(ViewLayout(rig.settings, Style(), False).lines(rig.cabinet.view))
        assert f"[{rig.settings.keys[Button.BET]}] Hint" in lines
        assert "] Bet" not in lines


def test_a_name_like_a_card_is_not_drawn_as_one(sit):
    rig = sit(FREE_PLAY)
    rig.cabinet.sign_in("Kd Qh").choose("Players", "Contest", "Add player", "Guest", "Start")
    assert rig.show().press("deal").settle().reads("Kd Qh: 1 of 10")
    assert rig.press("deal").settle().reads("Kd Qh: ")
