import pytest

from kiosk.cabinet.inputs import Idle
from kiosk.cabinet.page_content import Tone
from kiosk.loop.worker import Tick
from kiosk.settings.load import load
from tests.rig import FREE_PLAY, query

BUILDERS = '# My bar\n[sound]\nvolume = 80  # the neighbours\n\n[cabinet]\nname = "Bar"\n'
FLUSH = "2s 5s 9s Js Ks"
ALL = ("hold1", "hold2", "hold3", "hold4", "hold5")


def test_a_change_keeps_the_builders_comments_and_is_logged_and_announced(make_operator):
    operator = make_operator(BUILDERS).go("Settings", "Volume").key("Less 10", "Save")
    assert operator.config.read_text() == BUILDERS.replace("80", "70")
    assert (operator.rows["Volume"], operator.announced[-1].sound.volume) == (("70",), 70)
    operator.key("Back").go("Log")
    assert operator.page.rows[0].cells[1] == "sound.volume: 70"


def test_a_setting_that_cannot_be_saved_says_so_and_changes_nothing(operator):
    operator.config.unlink()
    operator.config.mkdir()
    operator.go("Settings", "Free play")
    assert (operator.page.tone, operator.rows["Free play"]) == (Tone.BAD, ("Off",))
    assert "cabinet.toml" in operator.page.message
    assert not operator.view.free_play
    assert not query(operator.data, "SELECT * FROM log WHERE kind = 'setting'")


def test_coach_speed_and_limit(operator):
    operator.go("Settings", "Coach", "Coach", "Speed", "Credit limit").key(
        "Step", "More 10", "Save"
    )
    cabinet = load(operator.config).cabinet
    assert (cabinet.coach, cabinet.speed, cabinet.credit_limit) == ("trainer", "fast", 10)
    assert operator.view.speed == "fast"
    operator.go("Credit limit").key("Step", "Less 10", "Save")
    assert load(operator.config).cabinet.credit_limit is None


def test_free_play_waits_for_the_round_and_then_for_its_result_to_be_seen(operator):
    operator.insert(5).stack(FLUSH).press("deal").go("Settings", "Free play").press("service")
    assert (operator.view.in_round, operator.view.free_play) == (True, False)
    assert operator.press(*ALL, "draw").shown["credits"] == 10
    view = operator.press("deal").view
    assert (view.free_play, view.credits, view.coins_waiting) == (True, 10000, 1000)
    assert operator.go("Settings", "Free play").press("service").shown["credits"] == 10


def test_games_go_off_and_on_but_never_the_last(make_operator):
    operator = make_operator('[cabinet]\ngames = ["blackjack"]\n').go("Settings", "Games")
    assert "needs one game" in operator.go("Blackjack").page.message
    assert "players can profit" in operator.go("Deuces Wild").page.message
    assert operator.go("Blackjack").press("service").shown["game"] == "deuces-wild"
    assert load(operator.config).lobby == ("deuces-wild",)


@pytest.mark.parametrize(
    ("lobby", "between"),
    [
        (("jacks-or-better", "bonus-poker", "blackjack"), lambda o: o.key("Back").go("Games")),
        (("blackjack", "jacks-or-better", "bonus-poker"), lambda o: o),
    ],
    ids=["the usual order, on a later visit", "the builder's order"],
)
def test_a_game_turned_off_and_on_keeps_its_place(make_operator, lobby, between):
    operator = make_operator(f"[cabinet]\nfree_play = true\ngames = {list(lobby)}\n")
    operator.go("Settings", "Games", "Jacks or Better")
    assert "jacks-or-better" not in load(operator.config).lobby
    between(operator).go("Jacks or Better")
    assert load(operator.config).lobby == lobby


def test_the_editor_shows_the_exact_return_as_each_number_changes(operator):
    operator.go("Settings", "Pay tables", "Jacks or Better").give(Tick())
    assert "99.5439% at the top bet, and 98.3735% at the lowest" in operator.page.message
    assert "98.3927%" in operator.go("Full house").key("Less 1").page.message
    assert "97.2984%" in operator.key("Keep").go("Flush").key("Less 1").page.message
    assert operator.key("Keep").rows["Flush"] == ("5 (was 6)",)
    assert operator.config.read_text() == ""
    operator.key("Save")
    assert operator.config.read_text().split() == (
        "[games.jacks-or-better.pays] full-house = 8 flush = 5".split()  # noqa: SIM905
    )


def test_only_games_with_editable_pays_are_listed_and_a_fraction_is_saved_exactly(make_operator):
    operator = make_operator().go("Settings", "Pay tables")
    titles = {operator.key("Down").shown["page"]["selected"] for _ in range(40)}
    assert "Deuces Wild" in titles and not titles & {"Blackjack", "Five-Card Draw"}
    operator.go("Jacks or Better", "Flush").key("Step", "Step", "Step", "Less 0.1", "Keep", "Save")
    assert "flush = 5.9\n" in operator.config.read_text()


def test_a_table_that_beats_the_house_is_marked_and_can_be_discarded(operator):
    operator.go("Settings", "Pay tables", "Jacks or Better", "Royal flush, bet 5")
    operator.key("Step", "Step", *["More 100"] * 20)
    assert operator.page.tone is Tone.BAD
    assert operator.key("Keep", "Cancel", "Discard").page.title == "Pay Tables"
    assert operator.config.read_text() == ""


def test_an_open_round_keeps_its_pays_and_the_next_has_the_new_ones(operator):
    operator.insert(5).stack(FLUSH).press("deal")
    operator.go("Settings", "Pay tables", "Jacks or Better", "Flush").key("Less 1", "Keep", "Save")
    assert operator.press("service", *ALL, "draw").shown["win"] == 6
    assert operator.stack(FLUSH).press("deal", *ALL, "draw").shown["win"] == 5


def test_a_new_coin_value_applies_at_once_and_no_coin_is_credited_twice(make_operator, coin_bus):
    bus, toml = coin_bus
    operator = make_operator(toml)
    operator.until(lambda: bus.coins.insert(2)).until(lambda: operator.view.credits)
    operator.go("Settings", "Coin values", "Acceptor 1, code 1").key("More 1", "Save")
    operator.press("service").until(lambda: bus.coins.insert(1))
    assert operator.until(lambda: operator.view.credits > 500).shown["credits"] == 7


@pytest.mark.parametrize("toml", ["", FREE_PLAY])
def test_what_is_saved_is_what_the_next_start_has(make_operator, toml):
    operator = make_operator(toml).go("Settings", "Free play", "Speed").press("service")
    before = operator.view.free_play, operator.view.speed, operator.view.credits
    operator.restart()
    assert (operator.view.free_play, operator.view.speed, operator.view.credits) == before
    assert before[:2] == (not toml, "fast")


def test_coin_mode_begins_when_the_last_free_round_is_abandoned(make_operator):
    operator = make_operator(FREE_PLAY).press("deal", "deal").go("Settings", "Free play")
    assert operator.press("service").view.free_play
    assert operator.give(Idle()).view.prompt == "Insert coin"


def test_a_help_screen_left_open_states_the_new_return(operator):
    operator.press("deal").key("Help").go("Settings", "Pay tables", "Jacks or Better", "Full house")
    operator.key("Less 1", "Keep", "Save").press("service")
    assert "98.39% at the top bet" in operator.view.game_return


def test_the_panel_is_not_learnt_during_a_payout_which_that_would_stop(make_operator, coin_bus):
    operator = make_operator(coin_bus[1]).insert(4).press("cash_out")
    operator.go("Settings", "Learn the panel")
    assert (operator.page.title, "under way" in operator.page.message) == ("Settings", True)
