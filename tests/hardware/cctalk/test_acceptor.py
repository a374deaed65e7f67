"""The coin acceptor's driver against the emulator, on a simulated clock."""

import pytest

from hardware.cctalk.codes import Header
from hardware.cctalk.frames import decode, encode
from hardware.cctalk.settings import Checksum
from hardware.signals import Bookmark, Coin, Fault, Lost


@pytest.mark.parametrize("checksum", Checksum)
@pytest.mark.parametrize("echo", [True, False])
def test_coins_are_credited_in_order_through_a_wrap(make_rig, checksum, echo):
    rig = make_rig(checksum=checksum, echo=echo)
    for _ in range(60):
        rig.insert(1, 1, 2, 16, 1).run(0.5)
    assert rig.credits == [1, 1, 5, 50, 1] * 60
    assert rig.of(Lost | Fault) == []


def test_an_idle_cabinet_emits_nothing_even_across_a_restart(rig):
    before = list(rig.insert(1).run(1).signals)
    assert rig.run(60).restart().run(60).signals == before


@pytest.mark.parametrize(
    ("headroom", "channels"), [(0, []), (4, [1]), (5, [1, 2]), (None, [1, 2, 16])]
)
def test_only_listed_coins_that_fit_the_headroom_are_taken(rig, headroom, channels):
    rig.accept(headroom)
    assert [channel for channel in range(1, 17) if rig.coins.accepts(channel)] == channels


def test_a_coin_that_beats_the_inhibit_is_credited(rig):
    assert rig.insert(2).accept(0).credits == [5]


def test_an_unlisted_channel_is_reported_and_not_credited(rig):
    rig.coins.log(255, 255)
    assert "channel 255" in rig.until(Lost).text
    assert rig.insert(1).run(1).credits == [1]


def test_an_overrun_credits_five_and_reports_the_rest(rig):
    rig.insert(16, 16, 1, 1, 1, 1, 2).run(1)
    assert rig.credits == [1, 1, 1, 1, 5]
    assert [lost.text[-2:] for lost in rig.of(Lost)] == ["2."]


@pytest.mark.parametrize("way", ["outward", "inward"])
@pytest.mark.parametrize("index", range(5))
def test_a_damaged_byte_even_the_length_costs_no_coin(make_rig, way, index):
    rig, left = make_rig(echo=False), [0xFF, 0x40]

    def spoil(wire):
        if not wire or not left:
            return wire
        return wire[:index] + bytes([wire[index] ^ left.pop()]) + wire[index + 1 :]

    setattr(rig.line, way, spoil)
    assert rig.insert(2).run(2).insert(1).run(1).credits == [5, 1]
    assert (left, rig.of(Lost | Fault)) == ([], [])


def test_a_stream_of_ff_credits_nothing_and_is_outlived(rig):
    rig.line.inward = lambda wire: b"\xff" * 100
    assert len(rig.run(15).tilts) == 3
    rig.line.inward = bytes
    assert rig.run(4).insert(1).run(1).credits == [1]
    assert rig.tilts == []


@pytest.mark.parametrize(("index", "change"), [(0, 1), (0, -1), (0, -6), (0, 40), (1, 15)])
def test_one_false_reading_with_a_good_checksum_changes_nothing(make_rig, index, change):
    rig, lies = make_rig(echo=False), [change]
    rig.insert(1, 1, 1, 1, 1).run(1).insert(1)

    def falsify(wire):
        reply = decode(wire, Checksum.SUM)
        if not (lies and reply and reply.sender == 2 and len(reply.data) == 11):
            return wire
        data = bytearray(reply.data)
        data[index] += lies.pop()
        return encode(type(reply)(1, 2, 0, bytes(data)), Checksum.SUM)

    rig.line.inward = falsify
    assert rig.run(2).credits == [1] * 6
    assert (lies, rig.of(Lost)) == ([], [])


@pytest.mark.parametrize("late", [1, 2, 3, 8, 40])
def test_late_replies_with_no_sender_are_not_taken_for_anothers(make_rig, late):
    rig = make_rig(checksum=Checksum.CRC, echo=False)
    rig.coins.log(2, 0)  # as the validator's, this would be a stacked bill
    rig.bus.delay = late
    assert rig.run(30).credits == [5]
    assert rig.of(Lost) == []


@pytest.mark.parametrize("wait", [0.5, 1.7])
def test_two_acceptors_do_not_swap_late_replies_in_step(make_rig, wait):
    rig = make_rig(checksum=Checksum.CRC, echo=False).run(wait)
    rig.coins.log(2, 0)
    rig.bus.delay = 20
    assert (rig.run(10).credits, rig.of(Lost)) == ([5], [])


def test_events_from_before_the_first_start_are_never_credited(rig):
    rig.insert(1, 2).signals.clear()
    assert rig.restart().insert(16).run(1).credits == [50]


@pytest.mark.parametrize("committed", range(6))
def test_a_restart_recovers_exactly_the_coins_that_were_not_committed(rig, committed):
    before = len(rig.insert(1, 1, 1).run(1).signals)
    rig.insert(1, 2, 1, 16, 1).run(1)
    del rig.signals[before + committed :]
    assert rig.restart().restart().credits == [1, 1, 1, 1, 5, 1, 50, 1]


def test_a_bookmark_from_long_ago_credits_nothing_and_says_so(rig):
    rig.insert(*[2] * 9).restart()
    assert rig.credits == []
    assert [lost.text[-3:] for lost in rig.of(Lost)] == ["25."]


@pytest.mark.parametrize("upset", ["reset", "power_cut", "swap"])
@pytest.mark.parametrize("restart", [True, False])
@pytest.mark.parametrize("earlier", [0, 3])
def test_after_an_upset_old_coins_stay_old_and_new_ones_count(rig, upset, restart, earlier):
    rig.insert(*[1] * earlier).run(1)
    getattr(rig.coins, upset)()
    if restart:
        rig.restart()
    assert rig.run(5).insert(2).run(1).credits == [1] * earlier + [5]
    assert len(rig.of(Lost)) == (not restart and (upset == "swap" or earlier > 0))


def test_a_strangers_events_are_not_credited_though_they_follow_on(rig):
    rig.insert(1).run(1).insert(16)
    rig.coins.serial += 1
    assert rig.run(3).restart().credits == [1]
    assert len({signal.device for signal in rig.of(Coin | Bookmark)}) == 3


def test_a_model_without_a_master_inhibit_or_self_check_works(rig):
    rig.coins.lacks = {Header.SET_MASTER, Header.SELF_CHECK}
    assert rig.restart().run(9).insert(1).accept(0).credits == [1]
    assert not rig.coins.accepts(1)
    assert rig.of(Fault) == []


def test_a_jam_is_a_tilt_until_the_self_check_passes(rig):
    rig.coins.jam()
    assert rig.run(9).tilts == ["Coin acceptor has a blocked sensor. Clear the coin path."]
    assert "fails its self-check" in rig.restart().tilts[0]
    rig.coins.unjam()
    assert rig.run(4).tilts == []


@pytest.mark.parametrize("code", [14, 15, 26, 32])
def test_each_error_after_which_it_takes_no_coins_is_named(rig, code):
    rig.coins.log(0, code)
    assert ("blocked manifold" if code == 32 else "blocked sensor") in rig.run(1).tilts[0]


def test_dead_neighbours_do_not_stop_it(rig):
    rig.bills.power_off()
    rig.hopper.power_off()
    for _ in range(30):
        rig.insert(1).run(0.4)
    assert rig.run(2).credits == [1] * 30
    assert sorted(text.split(" is not answering")[0] for text in rig.tilts) == [
        "Bill validator",
        "Hopper",
    ]


def test_closing_inhibits_and_then_credits_the_last_coin(rig):
    rig.host.close()
    assert rig.insert(2).run(2).credits == [5]
    assert (rig.host.finished, rig.coins.mask, rig.coins.master) == (True, 0, False)
