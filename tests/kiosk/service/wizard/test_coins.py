"""Learning coin codes, from a pty to the config."""

import pytest

from hardware.serial_port.emulator_pty import EmulatorPty
from kiosk.ledger.history import recent_events
from kiosk.service import wizard
from kiosk.settings.load import load


@pytest.fixture
def cable(tmp_path):
    cable = EmulatorPty(tmp_path / "coins")
    yield cable
    cable.unplug()


@pytest.fixture
def learner(make_builder, cable):
    def learner(keys='protocol = "byte"'):
        toml = f'[[acceptor]]\nport = "{cable.path}"\n{keys}\n'
        return make_builder(toml).open(wizard.CoinWizard)

    return learner


def drop(builder, cable, data):
    before = builder.page
    cable.send(data)
    return builder.until(lambda: builder.page != before)


@pytest.mark.parametrize(
    ("keys", "coin", "code"),
    [
        ('protocol = "byte"', b"\x07", 7),
        ("protocol = 'line'\npattern = 'GOT (.+)'", b"GOT 0.50\r\n", "0.5"),
    ],
)
def test_a_learnt_coin_is_logged_and_only_the_next_is_credited(learner, cable, keys, coin, code):
    builder = learner(keys)
    drop(builder, cable, coin).key("+10", "+1", "+1", "-1", "OK")
    assert "12 credits" in drop(builder, cable, coin).page.message
    assert load(builder.config).acceptors[0].coins == {}
    assert builder.key("Save").page is None
    assert load(builder.config).acceptors[0].coins == {code: 1200}
    log = [event.text for event in recent_events(builder.data, 20)]
    assert sum(f"Not credited, while learning coins: code {code} " in text for text in log) == 2
    assert builder.shown["credits"] == 0
    cable.send(coin)
    assert builder.until(lambda: builder.shown["credits"]).shown["credits"] == 12


def test_only_the_coins_that_are_kept_join_the_old_ones(learner, cable):
    builder = learner('protocol = "byte"\ncoins = { 0x01 = 5 }')
    assert "credited: 5 credits" in drop(builder, cable, b"\x01").page.message
    drop(builder, cable, b"\x02").key("Ignore")
    drop(builder, cable, b"\x03").key("-1", "OK")
    drop(builder, cable, b"\x04").key("OK", "Undo", "Save")
    assert load(builder.config).acceptors[0].coins == {1: 500, 3: 50}
    assert builder.shown["credits"] == 5


def test_a_frame_taken_for_coins_is_pointed_out(learner, cable):
    assert 'frame = "checked"' in drop(learner(), cable, b"\xaa\x01\xab").page.message


def test_its_words_can_be_translated(learner, cable):
    builder = learner('protocol = "byte"\ncoins = { 1 = 5 }')
    for data in (b"\x01", b"\xaa", b"\x02"):
        drop(builder, cable, data)
    drop(builder.key("Ignore", "OK"), cable, b"\x02").key("Save")
    assert builder.untranslated() == {"acceptor.0.coins.2"}


def test_with_no_acceptor_it_says_what_to_add(make_builder):
    builder = make_builder().open(wizard.CoinWizard)
    assert "[[acceptor]]" in builder.page.text[1]
    assert builder.key("Back").page is None
    assert builder.untranslated() == set()
