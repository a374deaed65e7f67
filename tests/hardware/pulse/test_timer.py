import pytest

from hardware.pulse.timer import PulseTimer


def count(*pulses):
    """Each is its width and the gap after it, in milliseconds."""
    timer, now, found = PulseTimer(), 0.0, 0
    for width, gap in pulses:
        found += timer.edge(True, now) + timer.edge(False, now + width / 1000)
        now += (width + gap) / 1000
    return found


@pytest.mark.parametrize("width", [16, 20, 50, 100, 120])
def test_quick_coins_of_two_and_four_pulses_are_six_credits(width):
    assert count(*[(width, 100)] * 6) == 6


@pytest.mark.parametrize("width", [0.01, 1, 9, 151, 5000])
def test_spikes_and_a_held_line_are_nothing(width):
    assert count(*[(width, 100)] * 6) == 0


def test_a_spike_does_not_spoil_the_pulse_after_it():
    assert count((20, 95), (1, 4), (20, 100)) == 2


def test_a_pulse_with_a_dropout_is_one():
    assert count((49, 2), (49, 100)) == 1


def test_mains_hum_is_no_stream_of_credit():
    assert count(*[(10.5, 9.5)] * 500) <= 1
