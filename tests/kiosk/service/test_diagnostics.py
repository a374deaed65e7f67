from hardware.signals import FoundDown, Pressed, Released
from kiosk.cabinet.outcome import CabinetEvent
from kiosk.cabinet.page_content import Pattern, Tone
from tests.rig import FREE_PLAY, panel_with


def test_the_switch_test_names_each_press_and_a_stuck_button(operator):
    operator.give(FoundDown("hold3")).go("Tests", "Switches").give(Pressed("hold1"))
    assert (operator.rows["Hold 1"][0], operator.shown["lit"]) == ("DOWN", ["hold1", "hold3"])
    operator.give(Released("hold1")).wait(6)
    assert (operator.rows["Hold 1"][0], operator.page.message) == (
        "works (1)",
        "Stuck down: Hold 3",
    )
    assert operator.press("service", "deal", "deal").page.title == "Switch Test"
    assert operator.press("deal").page.title == "Tests"


def test_the_lamp_test_lights_and_names_each_wired_lamp(make_operator):
    operator, seen = make_operator(panel_with("bet")).go("Tests", "Lamps"), {}
    for _ in range(14):
        seen[operator.wait(0.5).page.figure.text] = operator.shown["lit"]
    assert (len(seen), seen["Hold 2"], seen["Bet"]) == (7, ["hold2"], ["bet"])
    assert (len(operator.key("All on").view.lit), operator.key("All off").view.lit) == (7, ())


def test_only_the_coin_test_takes_money_even_in_free_play(make_operator, coin_bus):
    bus, toml = coin_bus
    operator = make_operator(FREE_PLAY + toml).go("Tests", "Coins")
    operator.until(lambda: bus.coins.insert(2)).until(lambda: operator.page.rows)
    assert ([*operator.rows.values()], operator.meters.credits) == ([("5 credits",)], 500)
    operator.key("Back").until(lambda: not bus.coins.insert(1))


def test_the_hopper_test_pays_coins_and_moves_no_credits(make_operator, coin_bus):
    bus, toml = coin_bus
    bus.hopper.refill(11)
    operator = make_operator(toml).insert(6).go("Tests", "Hopper").key("Pay 10")
    assert operator.press("service").page.title == "Hopper Test"
    operator.until(lambda: operator.keys)
    assert (operator.page.message, bus.hopper.paid) == ("The hopper paid 10 of 10", 10)
    operator.key("Pay 10").until(lambda: operator.keys)
    assert (operator.page.message, operator.page.tone) == ("The hopper paid 1 of 10", Tone.BAD)
    assert (operator.meters.credits, operator.meters.total("cash_out")) == (600, 0)
    bus.hopper.refill(50)
    operator.until(lambda: not operator.view.faults).press("service", "cash_out")
    assert operator.until(lambda: operator.view.lit).meters.total("cash_out") == 600
    assert bus.hopper.orders == [10, 10, 3]


def test_sound_and_screen(operator):
    assert operator.go("Tests", "Sound").key("Coin").events[-1] is CabinetEvent.COIN
    operator.key("Back").go("Screen")
    shown = [operator.page.figure, *(operator.press("deal").page.figure for _ in Pattern)]
    assert (shown, operator.page.title) == ([*Pattern, None], "Tests")


def test_a_hopper_that_never_answers_does_not_keep_the_menu_open(make_operator, coin_bus):
    operator = make_operator(coin_bus[1]).go("Tests", "Hopper").key("Pay 1")
    assert operator.wait(600).page.title == "Hopper Test"
    assert not operator.wait(3600).page
