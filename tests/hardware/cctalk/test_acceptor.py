"""The coin acceptor's driver against the emulator, on a simulated clock."""

import pytest

from hardware.cctalk.codes import Header
from hardware.cctalk.frames import decode, encode
from hardware.cctalk.settings import Checksum
from hardware.signals import Bookmark, Coin, Fault, Lost


@pytest.mark.parametrize("checksum", Checksum)
@pytest.mark.parametrize("echo", [True, False])
def test_coins_are_credited_in_order_through_a_wrap(make_bench, checksum, echo):
    bench = make_bench(checksum=checksum, echo=echo)
    for _ in range(60):
        bench.insert(1, 1, 2, 16, 1).run(0.5)
    assert bench.credits == [1, 1, 5, 50, 1] * 60
    assert bench.of(Lost | Fault) == []


def test_an_idle_cabinet_emits_nothing_even_across_a_restart(bench):
    before = list(bench.insert(1).run(1).signals)
    assert bench.run(60).restart().run(60).signals == before


@pytest.mark.parametrize(
    ("headroom", "channels"), [(0, []), (4, [1]), (5, [1, 2]), (None, [1, 2, 16])]
)
def test_only_listed_coins_that_fit_the_headroom_are_taken(bench, headroom, channels):
    bench.accept(headroom)
    assert [channel for channel in range(1, 17) if bench.coins.accepts(channel)] == channels


def test_a_coin_that_beats_the_inhibit_is_credited(bench):
    assert bench.insert(2).accept(0).credits == [5]


def test_an_unlisted_channel_is_reported_and_not_credited(bench):
    bench.coins.log(255, 255)
    assert "channel 255" in bench.until(Lost).text
    assert bench.insert(1).run(1).credits == [1]


def test_an_overrun_credits_five_and_reports_the_rest(bench):
    bench.insert(16, 16, 1, 1, 1, 1, 2).run(1)
    assert bench.credits == [1, 1, 1, 1, 5]
    assert [lost.text[-2:] for lost in bench.of(Lost)] == ["2."]


@pytest.mark.parametrize("way", ["outward", "inward"])
@pytest.mark.parametrize("index", range(5))
def test_a_damaged_byte_even_the_length_costs_no_coin(make_bench, way, index):
    bench, left = make_bench(echo=False), [0xFF, 0x40]

    def spoil(wire):
        if not wire or not left:
            return wire
        return wire[:index] + bytes([wire[index] ^ left.pop()]) + wire[index + 1 :]

    setattr(bench.line, way, spoil)
    assert bench.insert(2).run(2).insert(1).run(1).credits == [5, 1]
    assert (left, bench.of(Lost | Fault)) == ([], [])


def test_a_stream_of_ff_credits_nothing_and_is_outlived(bench):
    bench.line.inward = lambda wire: b"\xff" * 100
    assert len(bench.run(15).tilts) == 3
    bench.line.inward = bytes
    assert bench.run(4).insert(1).run(1).credits == [1]
    assert bench.tilts == []


@pytest.mark.parametrize(("index", "change"), [(0, 1), (0, -1), (0, -6), (0, 40), (1, 15)])
def test_one_false_reading_with_a_good_checksum_changes_nothing(make_bench, index, change):
    bench, lies = make_bench(echo=False), [change]
    bench.insert(1, 1, 1, 1, 1).run(1).insert(1)

    def falsify(wire):
        reply = decode(wire, Checksum.SUM)
        if not (lies and reply and reply.sender == 2 and len(reply.data) == 11):
            return wire
        data = bytearray(reply.data)
        data[index] += lies.pop()
        return encode(type(reply)(1, 2, 0, bytes(data)), Checksum.SUM)

    bench.line.inward = falsify
    assert bench.run(2).credits == [1] * 6
    assert (lies, bench.of(Lost)) == ([], [])


@pytest.mark.parametrize("late", [1, 2, 3, 8, 40])
def test_late_replies_with_no_sender_are_not_taken_for_anothers(make_bench, late):
    bench = make_bench(checksum=Checksum.CRC, echo=False)
    bench.coins.log(2, 0)  # as the validator's, this would be a stacked bill
    bench.bus.delay = late
    assert bench.run(30).credits == [5]
    assert bench.of(Lost) == []


@pytest.mark.parametrize("wait", [0.5, 1.7])
def test_two_acceptors_do_not_swap_late_replies_in_step(make_bench, wait):
    bench = make_bench(checksum=Checksum.CRC, echo=False).run(wait)
    bench.coins.log(2, 0)
    bench.bus.delay = 20
    assert (bench.run(10).credits, bench.of(Lost)) == ([5], [])


def test_events_from_before_the_first_start_are_never_credited(bench):
    bench.insert(1, 2).signals.clear()
    assert bench.restart().insert(16).run(1).credits == [50]


@pytest.mark.parametrize("committed", range(6))
def test_a_restart_recovers_exactly_the_coins_that_were_not_committed(bench, committed):
    before = len(bench.insert(1, 1, 1).run(1).signals)
    bench.insert(1, 2, 1, 16, 1).run(1)
    del bench.signals[before + committed :]
    assert bench.restart().restart().credits == [1, 1, 1, 1, 5, 1, 50, 1]


def test_a_bookmark_from_long_ago_credits_nothing_and_says_so(bench):
    bench.insert(*[2] * 9).restart()
    assert bench.credits == []
    assert [lost.text[-3:] for lost in bench.of(Lost)] == ["25."]


@pytest.mark.parametrize("upset", ["reset", "power_cut", "swap"])
@pytest.mark.parametrize("restart", [True, False])
@pytest.mark.parametrize("earlier", [0, 3])
def test_after_an_upset_old_coins_stay_old_and_new_ones_count(bench, upset, restart, earlier):
    bench.insert(*[1] * earlier).run(1)
    getattr(bench.coins, upset)()
    if restart:
        bench.restart()
    assert bench.run(5).insert(2).run(1).credits == [1] * earlier + [5]
    assert len(bench.of(Lost)) == (not restart and (upset == "swap" or earlier > 0))


def test_a_strangers_events_are_not_credited_though_they_follow_on(bench):
    bench.insert(1).run(1).insert(16)
    bench.coins.serial += 1
    assert bench.run(3).restart().credits == [1]
    assert len({signal.device for signal in bench.of(Coin | Bookmark)}) == 3


def test_a_model_without_a_master_inhibit_or_self_check_works(bench):
    bench.coins.lacks = {Header.SET_MASTER, Header.SELF_CHECK}
    assert bench.restart().run(9).insert(1).accept(0).credits == [1]
    assert not bench.coins.accepts(1)
    assert bench.of(Fault) == []


def test_a_jam_is_a_tilt_until_the_self_check_passes(bench):
    bench.coins.jam()
    assert bench.run(9).tilts == ["Coin acceptor has a blocked sensor. Clear the coin path."]
    assert "fails its self-check" in bench.restart().tilts[0]
    bench.coins.unjam()
    assert bench.run(4).tilts == []


@pytest.mark.parametrize("code", [14, 15, 26, 32])
def test_each_error_after_which_it_takes_no_coins_is_named(bench, code):
    bench.coins.log(0, code)
    assert ("blocked manifold" if code == 32 else "blocked sensor") in bench.run(1).tilts[0]


def test_dead_neighbours_do_not_stop_it(bench):
    bench.bills.power_off()
    bench.hopper.power_off()
    for _ in range(30):
        bench.insert(1).run(0.4)
    assert bench.run(2).credits == [1] * 30
    assert sorted(text.split(" is not answering")[0] for text in bench.tilts) == [
        "Bill validator",
        "Hopper",
    ]


def test_closing_inhibits_and_then_credits_the_last_coin(bench):
    bench.host.close()
    assert bench.insert(2).run(2).credits == [5]
    assert (bench.host.finished, bench.coins.mask, bench.coins.master) == (True, 0, False)
