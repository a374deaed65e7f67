import pytest

from hardware.switch.counter import CoinCounter, Trouble


def run(*closings, until=60):
    """Closes the switch at each (start, seconds). Returns the coins, and each change of trouble."""
    counter, coins, troubles = CoinCounter(), 0, [None]
    edges = [edge for at, held in closings for edge in ((at, True), (at + held, False))]
    for at, active in (*edges, (until, False)):
        while counter.due is not None and counter.due <= at:
            coins += counter.coin_by(counter.due)
            troubles += [counter.trouble] * (counter.trouble is not troubles[-1])
        counter.change(active, False, at)
        troubles += [counter.trouble] * (counter.trouble is not troubles[-1])
    return coins, troubles[1:]


def every(seconds, count, held=0.005):
    return [(n * seconds, held) for n in range(count)]


@pytest.mark.parametrize("held", [0, 0.03, 1.9])
def test_a_coin_or_a_finger_counts_once(held):
    assert run((1, held)) == (1, [])


def test_bounce_is_one_coin():
    assert run(*every(0.01, 6)) == (1, [])


def test_a_roll_of_coins_fed_quickly_all_counts():
    assert run(*every(0.3, 100, held=0.04)) == (100, [])


def test_a_stuck_switch_credits_nothing_even_as_it_is_freed_and_then_works_again():
    assert run((0, 30), (40, 0.03)) == (1, [Trouble.STUCK, None])


@pytest.mark.parametrize(("gap", "coins"), [(0.01, 0), (0.02, 0), (0.1, 7), (0.2, 40), (0.27, 150)])
def test_chatter_is_a_tilt_for_as_long_as_it_lasts(gap, coins):
    assert run(*every(gap, round(50 / gap))) == (coins, [Trouble.CHATTERING, None])


@pytest.mark.parametrize("at_rest", [(True, False), (False, True)])
def test_a_switch_that_is_found_closed_or_is_unplugged_closed_is_no_coin(at_rest):
    counter = CoinCounter()
    counter.change(True, at_rest[0], 0)
    counter.change(False, at_rest[1], 0.1)
    assert not counter.coin_by(10)
