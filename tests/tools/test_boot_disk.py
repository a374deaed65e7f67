"""The boot test's power cuts prove something only if its disk really forgets."""

import pytest

from tools.boot_test.disk import SECTOR, Disk

OLD, NEW = b"o" * SECTOR, b"n" * SECTOR


@pytest.fixture
def image(tmp_path):
    (tmp_path / "disk").write_bytes(OLD * 3)
    return tmp_path / "disk"


def test_a_cut_loses_exactly_what_was_not_flushed(image):
    disk = Disk(image)
    disk.write(0, NEW)
    disk.flush()
    disk.write(2 * SECTOR, NEW)
    assert disk.read(0, 3 * SECTOR) == NEW + OLD + NEW
    assert disk.cut_power(lambda: False) == 1
    assert image.read_bytes() == NEW + OLD + OLD


def test_a_cut_during_a_flush_can_tear_a_write(image):
    disk = Disk(image)
    disk.dies_at_next_flush = True
    disk.write(0, NEW * 3)
    disk.flush()
    assert disk.dead.is_set()
    disk.cut_power(iter([False, True, False]).__next__)
    assert image.read_bytes() == OLD + NEW + OLD
