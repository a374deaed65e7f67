import pytest

from benchmarks.noisy_line import Trial
from hardware.cctalk import acceptor
from hardware.cctalk.settings import Checksum


@pytest.mark.parametrize("checksum", Checksum)
def test_each_coin_is_credited_once_or_reported(checksum):
    tally = Trial(0.01, checksum, seed=1).run(coins=2000, rate=2)
    assert (tally.wrong, tally.unreported) == (0, 0)
    assert tally.credited + tally.reported_lost == 2000
    assert tally.damaged_bytes > 1000 and tally.reported_lost < 40


def test_it_catches_a_driver_that_loses_coins_in_silence(monkeypatch):
    monkeypatch.setattr(acceptor.BusAcceptorDriver, "_report_loss", lambda *_: None)
    assert Trial(0.01, Checksum.SUM, seed=1).run(coins=500, rate=10).unreported
