"""Learning a panel, through the real menu, probe and config."""

import pytest

from hardware.panel import DEFAULT_WIRING, Wire
from hardware.signals import Pressed, Released
from kiosk.languages import BUILT_IN
from kiosk.service import wizard
from kiosk.settings.load import load
from kiosk.settings.model import Backend
from kiosk.settings.panel import NEEDED

SIX = HOLD1, HOLD2, HOLD3, HOLD4, HOLD5, DEAL = 20, 21, 2, 23, 24, 25
KEYS = ("left ctrl", "left alt", "space", "z", "x", "1")
SETTINGS = "panel.", "cabinet."
FREE = "cabinet.free_play = true\n"
PIN = f'service.pin_hash = "scrypt${"0" * 32}${"0" * 64}"\n'
PULSE = 'panel.buttons = {}\nacceptor = [{ protocol = "pulse", pin = 9, inhibit_pin = 10 }]\n'


@pytest.fixture
def make_builder(make_builder):
    """Every word that these tests bring up must be one that can be translated."""
    made = []
    yield lambda toml="": made.append(make_builder(toml)) or made[-1]
    for builder in made:
        # A saved setting's line is its key and value, as the config has them.
        builder.logged = [line for line in builder.logged if not line.startswith(SETTINGS)]
        controls = {*KEYS, "q", "a", "escape", "hat 0 up", *(f"button {n}" for n in range(13))}
        assert builder.untranslated() <= {*controls, *BUILT_IN.values(), str(builder.config)}


def saved(builder):
    return load(builder.config).panel


def test_the_offer_gives_way_having_saved_and_driven_nothing(make_builder, header):
    builder = make_builder().offered()
    assert builder.wait(19).page.figure.text == "1"
    assert builder.wait(1).page is None
    assert (saved(builder).saved, header.driven) == (False, [])


@pytest.mark.parametrize("control", [17, "button 4", "q"])
def test_any_one_control_takes_the_default_pins_once_it_has_confirmed_the_lamps(
    make_builder, header, control
):
    builder = make_builder().offered().hold(control)
    assert "lamp driver" in builder.page.text[1]
    assert builder.tap(control).page.title == "Set up the panel"
    builder.hold(control)
    assert header.driven == []
    assert builder.hold(control).page is None
    assert (saved(builder).saved, saved(builder).buttons) == (True, DEFAULT_WIRING)


def test_the_default_pins_are_refused_if_a_lamp_would_drive_a_switch(make_builder, header):
    builder = make_builder().offered().hold(19).hold(19)
    assert "switch on GPIO 19" in builder.page.message
    assert (saved(builder).saved, header.driven) == (False, [])


@pytest.mark.parametrize(
    ("toml", "asked"),
    [("", False), (FREE, True), (PIN, True), (FREE + "hopper.port = 'none'", False)],
)
def test_a_passer_by_is_not_asked_for_a_service_button_that_would_make_credit(
    make_builder, toml, asked
):
    builder = make_builder(toml).offered().tap("a", *(f"button {n}" for n in range(13)))
    assert builder.tap("button 4").page is None
    assert ("service" in saved(builder).wired) == asked


def test_a_passer_by_cannot_take_the_service_switch_from_a_default_panel(make_builder):
    pins = [DEFAULT_WIRING[button].pin for button in NEEDED]
    builder = make_builder().offered().tap(pins[0], *pins, pins[3], pins[4], pins[4])
    assert saved(builder).buttons["service"] == DEFAULT_WIRING["service"]


def test_a_mixed_panel_replaces_the_old_one_only_when_it_is_saved(make_builder):
    builder = make_builder("# mine\npanel.joystick.bet = 9\npanel.backend = 'usb'\n")
    before = builder.config.read_text()
    builder.learning().tap(*SIX, "hat 0 up", HOLD5, "1", HOLD4, HOLD5)
    assert builder.page.title == "Save this panel?"
    assert "no PIN" in builder.page.message
    assert builder.config.read_text() == before
    assert builder.tap(HOLD5).page is None
    panel = saved(builder)
    assert panel.buttons == {button: Wire(pin) for button, pin in zip(NEEDED, SIX, strict=True)}
    assert (panel.joystick, panel.keyboard) == ({"bet": "hat 0 up"}, {"cash_out": "1"})
    assert panel.backend is Backend.GPIO
    assert "# mine" in builder.config.read_text()


def test_a_keyboard_encoder_may_use_keys_that_had_other_jobs(make_builder, header):
    builder = make_builder().learning().tap(*KEYS, KEYS[3], KEYS[4])
    settings = load(builder.config)
    assert [settings.keys[button] for button in NEEDED] == list(KEYS)
    assert (settings.panel.backend, settings.warnings, header.driven) == (Backend.USB, (), [])


@pytest.mark.parametrize("leave", [lambda b: b.tap(HOLD3), lambda b: b.wait(180)])
def test_discarding_or_walking_away_saves_nothing(make_builder, leave):
    builder = make_builder().learning().tap(*SIX, HOLD4, HOLD5)
    assert leave(builder).page is None
    assert not saved(builder).saved


def test_a_mistake_is_undone_by_holding_any_button_and_frees_its_switch(make_builder):
    builder = make_builder().learning().tap(HOLD1, HOLD3)
    assert builder.hold(HOLD1).asked_for == "Hold 2"
    assert builder.tap(*SIX[1:], 26).asked_for == "Max bet"
    assert builder.tap(HOLD1).asked_for == "Bet"
    builder.tap(HOLD4, HOLD5, HOLD5)
    assert [wire.pin for wire in saved(builder).buttons.values()] == list(SIX)


def test_a_switch_that_is_used_twice_is_named(make_builder):
    builder = make_builder().learning().tap(HOLD1, HOLD1)
    assert builder.asked_for == "Hold 2"
    assert builder.page.message.startswith("That is Hold 1, on GPIO 20.")


def test_pins_that_close_together_are_named(make_builder):
    builder = make_builder().learning().move(5, True).move(6, True).move(5, False).move(6, False)
    assert builder.asked_for == "Hold 1"
    assert builder.page.message.startswith("GPIO 5, 6 closed together")


def test_a_stuck_switch_is_named_answers_nothing_and_blocks_no_other(make_builder):
    builder = make_builder().learning().move(5, True).wait(7)
    assert builder.page.message.startswith("The switch on GPIO 5 is stuck down")
    assert builder.tap(HOLD1).move(5, False).asked_for == "Hold 2"


def test_a_panel_with_a_stuck_button_is_not_saved(make_builder):
    builder = make_builder().learning().tap(*SIX, HOLD4, HOLD5).move(DEAL, True).wait(7).tap(HOLD5)
    assert builder.page.message.startswith("Deal, on GPIO 25, is stuck down")
    assert not saved(builder).saved


def test_only_spare_pins_are_driven_and_only_after_the_builder_confirms(make_builder, header):
    header.grounded.add(26)
    builder = make_builder(PULSE)
    header.driven.clear()  # what the acceptor's own driver did
    header.pulled.clear()
    builder.learning()
    assert builder.page.message.endswith("a stuck switch: GPIO 26.")
    builder.tap(11).hold(11).tap(*SIX, HOLD4)
    assert (header.driven, header.pulled & {0, 1, 9, 10, 14, 15}) == ([], set())
    builder.tap(HOLD3)
    while builder.page.title == "Learn the lamps":
        assert header.lit() - {10} == {int(builder.asked_for.split()[1])}
        builder.wait(4)
    assert set(header.driven) == set(range(4, 28)) - {9, 10, 11, 14, 15, 26, *SIX}
    assert header.lit() == set()


def test_skipping_too_often_drives_no_pin_and_hides_no_warning(make_builder, header):
    builder = make_builder().learning().tap(*SIX, *[HOLD5] * 8)
    assert (builder.page.title, header.driven) == ("Save this panel?", [])
    builder = builder.tap(HOLD3).learning().tap(*KEYS, *[KEYS[4]] * 7)
    assert "no PIN" in builder.page.message


def test_a_saved_button_that_is_skipped_is_not_driven(make_builder):
    builder = make_builder("panel.buttons.bet.pin = 27").learning().tap(*SIX, HOLD4)
    assert builder.page.text[0].endswith("19, 22, 26.")


def test_a_wrong_lamp_is_undone_and_leaving_puts_it_out(make_builder, header):
    header.grounded.update((12, 13))
    builder = make_builder().learning().tap(*SIX, HOLD4, HOLD2, DEAL)
    assert header.lit() == {13}
    builder.hold(HOLD1)
    assert header.lit() == {12}
    builder.tap(HOLD2, "q")
    assert "key q is not one" in builder.page.message
    while builder.page.title == "Learn the lamps":
        builder.wait(4)
    builder.tap(HOLD5)
    assert {b: w.lamp for b, w in saved(builder).buttons.items() if w.lamp} == {"hold2": 12}
    assert header.lit() <= {12}


def test_a_config_that_cannot_be_written_says_so_and_keeps_what_was_learnt(make_builder):
    builder = make_builder().learning().tap(*KEYS, KEYS[3])
    builder.config.chmod(0o444)
    assert "read-only" in builder.tap(KEYS[4]).page.message
    builder.config.chmod(0o644)
    assert builder.tap(KEYS[4]).page is None
    assert saved(builder).saved


def test_the_language_comes_first_and_is_shown_before_it_is_saved(make_builder):
    builder = make_builder().open(wizard.offer).tap("q")
    assert (builder.announced[-1].cabinet.language, builder.page.selected) == ("de", 1)
    assert load(builder.config).cabinet.language is None
    assert builder.hold("q").page.title == "Set up the panel"
    assert load(builder.config).cabinet.language == "de"
    assert builder.wait(20).open(wizard.offer).page.title == "Set up the panel"


def test_a_language_that_nobody_took_is_dropped(make_builder):
    builder = make_builder().open(wizard.offer).tap("q", "q").wait(20)
    assert (builder.page, builder.announced[-1].cabinet.language) == (None, None)


def test_normally_closed_buttons_are_learnt_and_then_work(make_builder, header):
    header.grounded.update((HOLD1, DEAL))
    builder = make_builder().learning().move(HOLD1, False).move(HOLD1, True)
    assert builder.page.message == "Hold 1 is on GPIO 20 (NC)."
    builder.wait(7).tap(*SIX[1:5]).move(DEAL, False).move(DEAL, True).tap(HOLD4, HOLD5, HOLD5)
    closed = [button for button, wire in saved(builder).buttons.items() if wire.active == "high"]
    assert closed == ["hold1", "deal"]
    builder.pass_on_signals()
    header.release(DEAL)
    header.ground(DEAL)
    assert [builder.signals.get_nowait() for _ in range(2)] == [Pressed("deal"), Released("deal")]


@pytest.mark.parametrize("then", [lambda b: b.wait(7), lambda b: b.tap(HOLD2).hold(HOLD2)])
def test_a_finger_that_comes_off_late_is_not_taken_for_a_closed_switch(make_builder, header, then):
    header.grounded.add(HOLD1)
    builder = then(make_builder().learning().move(HOLD1, False))
    assert "stuck" not in builder.page.message
    assert builder.tap(HOLD1).page.message == "Hold 1 is on GPIO 20."


def test_the_button_that_started_it_may_be_pressed_again_at_once(make_builder, header):
    deal = DEFAULT_WIRING["deal"].pin
    header.grounded.add(deal)
    builder = make_builder().open(wizard.Introduction).key("Start").pass_on_signals()
    assert builder.move(deal, False).tap(deal).page.message == "Hold 1 is on GPIO 6."


def test_two_encoders_of_one_make_are_told_apart(make_builder):
    buttons = [f"button {n}" for n in range(6)]
    builder = make_builder().learning().tap(*buttons, encoder=1).tap("button 0", encoder=2)
    builder.tap("button 3", "button 4", encoder=1)
    joystick = saved(builder).joystick
    assert (joystick["hold1"], joystick["bet"]) == ("encoder 1 button 0", "encoder 2 button 0")
    builder.learning().tap(*buttons, "button 3", "button 4", encoder=2)
    assert list(saved(builder).joystick.values()) == buttons


def test_it_says_why_it_ignores_a_key(make_builder):
    builder = make_builder(PIN + "acceptor = [{ protocol = 'switch', key = 'q' }]").learning()
    assert builder.tap("escape").page.message.startswith("The cabinet cannot use key escape.")
    assert builder.tap("q").page.message == "That is key q, which is already in use."
    assert builder.move("z", True).tap("x").page.message == "Let go of key z first."
    assert builder.move("z", False).hold("z").asked_for == "Hold 1"
    builder.tap(*KEYS, KEYS[3])
    assert builder.tap(KEYS[1]).page.message == "Hold 2 does nothing on this page."
    assert builder.tap("a").page.message == "That is key a. Answer on the Hold buttons."
