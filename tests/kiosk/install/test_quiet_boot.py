import pytest

from kiosk.install import quiet_boot


@pytest.mark.parametrize("end", [b"", b"\n", b"\r\n", b" \n", b"\n\n", b"\nignored\n"])
@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf", b"\n"])
def test_words_go_on_the_one_line_and_come_off_again(start, end):
    saved = start + b"root=/dev/mmcblk0p2 rootwait" + end
    words = quiet_boot.words_to_add(saved)
    quiet = quiet_boot.with_words(saved, words)
    assert quiet.strip().splitlines()[0].endswith(b" consoleblank=0")
    assert quiet_boot.words_to_add(quiet) == []
    assert quiet_boot.without_words(quiet, words) == saved


def test_the_builders_own_settings_are_neither_changed_nor_removed():
    saved = b"root=x quiet loglevel=7 logo.nologos\n"
    words = quiet_boot.words_to_add(saved)
    assert words == ["logo.nologo", "vt.global_cursor_default=0", "consoleblank=0"]
    assert quiet_boot.without_words(quiet_boot.with_words(saved, words), words) == saved


@pytest.mark.parametrize("saved", [b"", b"a=1", b"a=1\n", b"a=1\r\n[pi4]\r\nb=\xe9\r\n"])
def test_the_block_is_added_once_and_removed_exactly(saved):
    quiet = quiet_boot.with_block(saved)
    assert quiet_boot.with_block(quiet) == quiet != saved
    assert quiet_boot.without_block(quiet) == quiet_boot.without_block(saved) == saved


def test_the_block_is_known_after_notepad_has_saved_it():
    quiet = quiet_boot.with_block(b"a=1\n").replace(b"\n", b"\r\n")
    assert quiet_boot.with_block(quiet) == quiet
    assert quiet_boot.without_block(quiet) == b"a=1\r\n"


def test_a_line_added_after_the_block_still_applies_to_every_model():
    quiet = quiet_boot.with_block(b"[pi4]\na=1\n") + b"enable_uart=1\n"
    assert quiet_boot.without_block(quiet).split() == [b"[pi4]", b"a=1", b"[all]", b"enable_uart=1"]
