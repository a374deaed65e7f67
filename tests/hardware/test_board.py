from pathlib import Path

import pytest

from hardware import board

MOUNTS = r"""/dev/mmcblk0p2 / ext4 rw 0 0
overlayroot / overlay rw 0 0
/dev/sda1 /cabinet/usb\040stick ext4 rw 0 0
tmpfs /cabinet/usb\040stick/scratch tmpfs rw 0 0
"""


@pytest.mark.parametrize(
    ("model", "is_pi"),
    [(b"Raspberry Pi 5 Model B Rev 1.0\0", True), (b"Pine64 RockPro64\0", False), (None, False)],
)
def test_a_pi_is_known_by_its_model(tmp_path, monkeypatch, model, is_pi):
    monkeypatch.setattr(board, "MODEL_FILE", tmp_path / "model")
    if model:
        board.MODEL_FILE.write_bytes(model)
    assert board.is_raspberry_pi() is is_pi


@pytest.mark.parametrize(
    ("folder", "forgets"),
    [
        ("/cabinet/data", True),
        ("/cabinet/usb stick/data", False),
        ("/cabinet/usb stick/scratch/data", True),
    ],
)
def test_the_nearest_mount_says_if_a_folder_survives(tmp_path, monkeypatch, folder, forgets):
    monkeypatch.setattr(board, "MOUNTS_FILE", tmp_path / "mounts")
    board.MOUNTS_FILE.write_text(MOUNTS)
    assert board.forgets_at_reboot(Path(folder)) is forgets
