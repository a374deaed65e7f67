import pytest

from benchmarks.noisy_line import BillTrial, Trial
from hardware.cctalk import acceptor
from hardware.cctalk.settings import Checksum
from hardware.ebds.open_bill import OpenBill


@pytest.mark.parametrize("checksum", Checksum)
def test_each_coin_is_credited_once_or_reported(checksum):
    tally = Trial(0.01, checksum, seed=1).run(coins=2000, rate=2)
    assert (tally.wrong, tally.unreported) == (0, 0)
    assert tally.credited + tally.reported_lost == 2000
    assert tally.damaged_bytes > 1000 and tally.reported_lost < 40


def test_it_catches_a_driver_that_loses_coins_in_silence(monkeypatch):
    monkeypatch.setattr(acceptor.BusAcceptorDriver, "_report_loss", lambda *_: None)
    assert Trial(0.01, Checksum.SUM, seed=1).run(coins=500, rate=10).unreported


def test_each_ebds_bill_is_credited_once_through_noise_and_kills():
    tally = BillTrial(0.05, kills=0.05, seed=1).run(bills=300)
    assert (tally.credited, tally.wrong, tally.unreported) == (300, 0, 0)
    assert tally.kills > 100 and tally.false_readings


def test_it_catches_a_driver_that_forgets_the_ack_bit(monkeypatch):
    monkeypatch.setattr(OpenBill, "record_ack", lambda *_: None)
    assert BillTrial(0, kills=0.2, seed=1).run(bills=100).reported_lost
