"""The file that `--svg` names."""

from pathlib import Path

from kiosk.errors import InputError


def svg_path(given: str) -> Path:
    # A slip of the shell's completion must not put a picture in place of the config.
    if (path := Path(given)).suffix.lower() != ".svg":
        raise InputError("give --svg a file whose name ends in .svg")
    return path


def write_svg(path: Path, picture: str) -> None:
    try:
        path.write_text(picture, encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}. Check its folder.") from None
