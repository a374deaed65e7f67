import errno
import io
import subprocess
import sys
import zlib
from pathlib import Path

import pygame
import pytest
from PIL import Image

from kiosk.cli import main
from kiosk.settings.load import load


def picture(kind, size=(8, 8)):
    file = io.BytesIO()
    pygame.image.save(pygame.Surface(size), file, f"picture.{kind}")
    return file.getvalue()


def with_no_width(png):
    header = png[12:16] + bytes(4) + png[20:29]
    return png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:]


def from_a_camera():
    """A progressive JPEG with a whole thumbnail among its notes, which Pillow cannot parse."""
    file, notes = io.BytesIO(), b"Exif\0\0II*\0\xff\xff\0\0" + picture("jpg")
    Image.radial_gradient("L").save(file, "JPEG", exif=notes, progressive=True)
    return file.getvalue()


def with_long_notes(png):
    chunk = b"zTXtnotes\0\0" + zlib.compress(b"x" * 2_000_000)
    return (
        png[:33] + (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) + png[33:]
    )


@pytest.fixture
def shirts(tmp_path):
    """A folder of sound pictures, beside the config that names it."""
    toml = '[games.Shirts]\nkind = "higher-or-lower"\ndeck = 3\ncalls = 2\npictures = "shirts"'
    (tmp_path / "cabinet.toml").write_text(toml)
    folder = tmp_path / "shirts"
    folder.mkdir()
    for name, kind in {"1.png": "png", "02 Keeper.JPG": "jpg", "3.png": "png"}.items():
        (folder / name).write_bytes(picture(kind))
    (folder / "notes.txt").touch()
    return folder


@pytest.fixture
def refusal(shirts, capsys):
    def check():
        assert main(["check", "--config", str(shirts.parent / "cabinet.toml")]) == 2
        said = capsys.readouterr().err
        assert "games.shirts.pictures: " in said.lower()
        return said

    return check


def test_pictures_are_found_by_number_from_the_configs_folder(shirts):
    names = ["1.png", "02 Keeper.JPG", "3.png"]
    assert load(shirts.parent / "cabinet.toml").card_pictures == {
        "shirts": tuple(shirts / n for n in names)
    }


@pytest.mark.parametrize(
    "saved", [from_a_camera, lambda: with_long_notes(picture("png")) + b"more"]
)
def test_a_picture_with_odd_notes_or_a_tail_is_taken_quietly(shirts, recwarn, saved):
    (shirts / "3.png").write_bytes(saved())
    assert load(shirts.parent / "cabinet.toml").card_pictures and not recwarn.list


def test_a_config_without_pictures_does_not_load_pillow():
    code = "import sys, kiosk.settings.load as it; it.load(None); sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_missing_folder(shirts, refusal):
    shirts.rename(shirts.with_name("socks"))
    assert "cannot read the folder" in refusal()


def test_a_missing_picture(shirts, refusal):
    (shirts / "1.png").unlink()
    assert "no picture for card 1" in refusal()


def test_two_pictures_for_one_card(shirts, refusal):
    (shirts / "3.jpg").write_bytes(picture("jpg"))
    assert "3.jpg and 3.png are both card 3" in refusal()


@pytest.mark.parametrize(
    "spoilt",
    [
        pytest.param(lambda: b"", id="empty"),
        pytest.param(lambda: b"not a picture", id="text"),
        pytest.param(lambda: picture("png")[:-1], id="png a byte short"),
        pytest.param(lambda: picture("png")[:40], id="png cut early"),
        pytest.param(lambda: picture("png").replace(b"IDAT", b"IDAX"), id="png with a bad byte"),
        pytest.param(lambda: with_no_width(picture("png")), id="png with no width"),
        pytest.param(lambda: picture("jpg")[:-2], id="jpeg with no end"),
        pytest.param(lambda: picture("jpg")[:100], id="jpeg cut early"),
        pytest.param(lambda: from_a_camera()[:-50], id="jpeg with only its thumbnail's end"),
        pytest.param(lambda: picture("bmp"), id="another format"),
    ],
)
def test_a_picture_that_is_not_whole(shirts, refusal, spoilt):
    (shirts / "3.png").write_bytes(spoilt())
    assert "3.png is not a whole PNG or JPEG" in refusal()


@pytest.mark.parametrize("kind", ["png", "jpg"])
def test_a_picture_too_large_for_a_pi(shirts, refusal, kind):
    (shirts / "3.png").write_bytes(picture(kind, (5001, 1)))
    assert "shrink it" in refusal()


@pytest.mark.parametrize("make", [Path.mkdir, lambda path: path.symlink_to("gone.png")])
def test_something_else_in_a_pictures_place(shirts, refusal, make):
    (shirts / "3.png").unlink()
    make(shirts / "3.png")
    assert "3.png is not a file" in refusal()


def test_a_picture_that_may_not_be_read(refusal, monkeypatch):
    real_open = Path.open

    def guarded(path, *args, **options):  # chmod would not stop root
        if path.name == "3.png":
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, *args, **options)

    monkeypatch.setattr(Path, "open", guarded)
    assert "3.png: Permission denied" in refusal()


def test_a_files_name_cannot_act_on_the_terminal(shirts, refusal):
    (shirts / "3.png").unlink()
    (shirts / "3 \x1b[2J.png").touch()
    assert r"3 \x1b[2J.png" in refusal()
