"""The keys of ccTalk and pulse acceptors, and of the hopper."""

import pytest

from hardware.cctalk.settings import (
    BillValidatorSettings,
    Checksum,
    CoinAcceptorSettings,
    DispenseForm,
    Hopper,
)
from hardware.pins import Inhibit, Level
from hardware.pulse.settings import PulseSettings
from hardware.serial_port.settings import Port

COINS = '[[acceptor]]\nprotocol = "cctalk"\nport = "p"\ncoins = { 1 = 1 }\n'
PULSE = '[[acceptor]]\nprotocol = "pulse"\n'
HOPPER = '[hopper]\nport = "p"\n'
PORT = Port("p", 9600)


def test_the_least_that_each_needs(settings_of):
    settings = settings_of(
        COINS + COINS.replace("cctalk", "cctalk-bill") + PULSE + "pin = 2\n" + HOPPER
    )
    assert settings.acceptors == (
        CoinAcceptorSettings(PORT, {1: 100}, 2),
        BillValidatorSettings(PORT, {1: 100}, 40),
        PulseSettings(2, 100, Level.LOW),
    )
    assert settings.hopper == Hopper(PORT, 100, DispenseForm.SERIAL, None, False, 3, Checksum.SUM)
    assert settings_of("").hopper is None


def test_every_key(settings_of):
    settings = settings_of(
        f'{PULSE}pin = "GPIO15"\nactive = "high"\ncredits_per_pulse = 4\n'
        'inhibit_pin = 14\ninhibit_active = "high"\n'
        f'{HOPPER}credits_per_coin = 4\ndispense = "key"\nmax_payout = 400\n'
        'count_survives_power_cut = true\naddress = 4\nchecksum = "CRC"\n'
    )
    [acceptor] = settings.acceptors
    assert acceptor == PulseSettings(15, 400, Level.HIGH, inhibit=Inhibit(14, Level.HIGH))
    assert settings.hopper == Hopper(PORT, 400, DispenseForm.KEY, 400, True, 4, Checksum.CRC)


SILVER = COINS.replace("1 = 1", "1 = 5, 2 = 10, 3 = 20")
BILLS = SILVER.replace("cctalk", "cctalk-bill")
PULSES_OF_5 = PULSE + "pin = 2\ncredits_per_pulse = 5\n"


@pytest.mark.parametrize(
    ("acceptors", "value", "warned"),
    [
        (SILVER, None, "is 1 by default, and no accepted coin has that value (5, 10, 20)"),
        (SILVER, 4, "is 4, and no accepted coin"),
        (SILVER, 10, None),
        (COINS, None, None),
        (COINS + BILLS, 5, "that value (1)"),
        (BILLS, None, "is 1 by default"),
        (BILLS, 1, None),  # a changer: there is no coin to compare with
        (PULSES_OF_5, None, "that value (5 a pulse)"),
        (PULSES_OF_5, 20, None),  # four pulses
    ],
)
def test_a_hoppers_coin_should_be_one_that_is_accepted(settings_of, acceptors, value, warned):
    key = f"credits_per_coin = {value}" if value else ""
    warnings = settings_of(acceptors + HOPPER + key).warnings
    assert [warned in warning for warning in warnings] == ([True] if warned else [])


def test_two_names_for_one_port_are_one_bus(settings_of, tmp_path):
    (tmp_path / "alias").symlink_to("p")
    assert settings_of(COINS + '[hopper]\nport = "alias"').hopper.port == PORT


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (PULSE, "acceptor[1].pin: is missing"),
        (PULSE + "pin = 5", "pin 5 is already used by the panel's hold1 button"),
        (PULSE + 'pin = 2\nactive = "high"', "fixed pull-up"),
        (PULSE + "pin = 2\ninhibit_pin = 2", "already used by an acceptor's pin"),
        (PULSE + 'pin = 2\nport = "p"', 'unknown key "port"'),
        (COINS + "inhibit_pin = 12", "already used by the panel's hold1 lamp"),
        (COINS + "address = 1", "from 2 to 255"),
        (COINS.replace("{ 1", "{ 17"), "from 1 to 16"),
        (COINS + COINS, "acceptor[2].address: 2 is already used"),
        (COINS + HOPPER + "baud = 4800", "hopper.baud: must be 9600"),
        (COINS + HOPPER + 'parity = "odd"', 'hopper.parity: must be "none"'),
        (COINS.replace("cctalk", "byte") + HOPPER, "hopper.port: is already used"),
        ("[hopper]", "hopper.port: is missing"),
        (HOPPER + 'dispense = "zero"', 'did you mean "zeros"?'),
    ],
)
def test_faults(faults_of, content, fault):
    [found] = faults_of(content)
    assert fault in found


def test_the_sorters_path_and_the_low_warning(settings_of, faults_of):
    sorter = COINS + "hopper_path = 2\n"
    settings = settings_of(sorter + HOPPER + "credits_per_coin = 1\nwarn_below = 20")
    assert (settings.acceptors[0].hopper_path, settings.setup.hopper_low) == (2, 2000)
    assert "there is no [hopper]" in settings_of(sorter).warnings[0]
    assert "unknown key" in faults_of(sorter.replace("cctalk", "cctalk-bill"))[0]
    assert "from 1 to 255" in faults_of(COINS + "hopper_path = 0")[0]
