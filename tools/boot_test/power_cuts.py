"""Cuts in the middle of a hand, each at the moment that a press is being flushed to the disk."""

from random import SystemRandom

from tools.boot_test import playing, screen_waits
from tools.boot_test.guest import TIMEOUT_SECONDS, Guest
from tools.boot_test.image import Image
from tools.boot_test.picture import Picture
from tools.host import expect

CUTS_A_HAND = 5


def run(image: Image, cuts: int) -> None:
    with Guest(image) as guest:
        guest.run("systemctl is-system-running --wait")
        screen_waits.until(guest, "cuts-start", _shows_cards)
        paid_in = playing.meters(guest)["coin_in"]
        expected = _play_until_the_power_goes(guest, 1)
    for number in range(1, cuts + 1):
        with Guest(image) as guest:
            screen_waits.until_it_shows(guest, f"cut-{number:02}-after", *expected)
            print(
                f"ok: after cut {number}, the screen shows the same round and credits", flush=True
            )
            if number < cuts:
                expected = _play_until_the_power_goes(guest, number + 1)
                continue
            books = playing.meters(guest)
            expect(books["coin_in"] == paid_in + cuts * playing.COIN, "every coin is in the books")
            expect("The books balance" in guest.run("kiosk verify"), "the books balance")
            before = guest.screen()
            guest.disk.ignores_flushes = True
            playing.insert_coin(guest, "control-before")
    with Guest(image) as guest:
        screen_waits.until_it_shows(guest, "control-after", before)
        print("ok: as a control, a disk that ignores flushes is seen to lose a coin", flush=True)
        guest.start("sync; echo c >/proc/sysrq-trigger")
        ending = guest.how_it_ends()
        expect(ending.startswith("watchdog"), "the hardware watchdog resets a crashed kernel")


def _play_until_the_power_goes(guest: Guest, number: int) -> list[Picture]:
    """Returns what the screen may show afterwards."""
    name, key = f"cut-{number:02}", str(number % 5 + 1)
    if number % CUTS_A_HAND == 0:
        playing.next_deal(guest, f"{name}-before")
    expected = [playing.insert_coin(guest, f"{name}-before")]
    tears = number % 2 == 0  # some unflushed sectors land, so the last press may count after all
    if tears:
        expected.append(playing.press(guest, key, f"{name}-or"))
        guest.press(key)
        screen_waits.until_it_shows(guest, f"{name}-before", expected[0])
    guest.disk.dies_at_next_flush = True
    guest.press(key)
    if not guest.disk.dead.wait(TIMEOUT_SECONDS):
        raise RuntimeError("a Hold was never flushed to the disk")
    lost = guest.cut_power(lambda: tears and SystemRandom().random() < 0.5)
    print(f"Cut {number} lost {lost} unflushed sectors", flush=True)
    return expected


def _shows_cards(picture: Picture) -> bool:
    return bool((picture.pixels.min(axis=2) > 220).mean() > 0.1)
