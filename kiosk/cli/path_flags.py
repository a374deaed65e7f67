"""`--config` and `--data`, which every command takes."""

from argparse import Namespace
from pathlib import Path

from kiosk.errors import InputError
from kiosk.settings import default_paths


def config_path(options: Namespace) -> Path | None:
    """The config's path, or None if none was named and the usual place has none."""
    if options.config is not None:
        return _path("--config", options.config)
    usual = default_paths.default_config()
    return usual if usual.exists() else None


def data_path(options: Namespace) -> Path:
    """The data folder's path, unchecked, for a command that will not look inside it."""
    return default_paths.default_data() if options.data is None else _path("--data", options.data)


def data_folder(options: Namespace) -> Path:
    folder = data_path(options)
    try:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file; give --data the folder that holds the ledger")
        if folder.exists():
            next(folder.iterdir(), None)  # a folder that cannot be read must not pass for empty
    except OSError as error:
        raise InputError(
            f"cannot use the data folder {folder}: {error.strerror}. Check its path and its owner."
        ) from None
    return folder


def _path(flag: str, given: str) -> Path:
    if not given:
        raise InputError(f"{flag} is empty; give it a path, or leave it out")
    return Path(given).absolute() if flag == "--data" else Path(given)
