import pytest

from benchmarks.sync_trace import judge


def escaped(text):
    return "".join(f"\\x{byte:02x}" for byte in text)


LOG = escaped(b"/data/ledger.db-wal")
LINES = {
    "write": f'7  pwrite64(5<{LOG}>, "\\x00"..., 24, 32) = 24',
    "sync": f"7  fdatasync(5<{LOG}>) = 0",
    "begin-sync": f"7  fdatasync(5<{LOG}> <unfinished ...>",
    "end-sync": "7  <... fdatasync resumed>) = 0",
    "page": f'6  write(1<{escaped(b"pipe")}>, "{escaped(b"== Blackjack ==")}", 15) = 15',
    "pay": f'8  write(9<{escaped(b"pts")}>, "{escaped([3, 4, 1, 167, 0, 0, 0, 5, 0])}", 9) = 9',
}


@pytest.mark.parametrize(
    ("calls", "early"),
    [
        ("write sync page write begin-sync end-sync pay", 0),
        ("write page sync", 1),
        ("write begin-sync page end-sync", 1),
        ("write sync page page", 1),
        ("write sync page write pay sync", 1),
    ],
)
def test_whatever_is_shown_or_paid_before_its_sync_has_returned_is_early(calls, early):
    assert judge(LINES[call] for call in ["page", *calls.split()])["early"] == early
