import os
import termios

import pytest

from hardware.serial_port.emulator_pty import EmulatorPty


def test_a_link_left_by_a_killed_emulator_is_replaced(tmp_path):
    link = tmp_path / "port"
    link.symlink_to(tmp_path / "gone")
    cable = EmulatorPty(link)
    assert link.is_char_device()
    cable.unplug()
    assert not link.is_symlink()


def test_a_file_in_the_place_of_the_link_is_never_removed(tmp_path):
    link = tmp_path / "port"
    cable = EmulatorPty(link)
    link.unlink()
    link.write_text("precious")
    cable.unplug()
    with pytest.raises(FileExistsError):
        cable.plug()
    assert link.read_text() == "precious"


def test_a_plug_that_failed_can_be_tried_again(tmp_path):
    link = tmp_path / "ports" / "coins"
    link.parent.mkdir()
    cable = EmulatorPty(link)
    cable.unplug()
    link.parent.rmdir()
    with pytest.raises(FileNotFoundError):
        cable.plug()
    link.parent.mkdir()
    cable.plug()
    assert link.is_char_device()
    cable.unplug()


def test_a_host_that_clears_every_control_flag_can_open_it_again():
    cable = EmulatorPty()
    for _ in range(3):
        port = os.open(cable.path, os.O_RDWR | os.O_NOCTTY)
        *_, characters = termios.tcgetattr(port)
        speed = termios.B9600
        termios.tcsetattr(port, termios.TCSANOW, [0, 0, termios.CS8, 0, speed, speed, characters])
        os.write(port, b"?")
        assert cable.receive(20) == b"?"
        os.close(port)
    cable.unplug()
