"""A config from elsewhere, with its files: checked beside the present one, then swapped in."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from kiosk import pin_code
from kiosk.errors import InputError
from kiosk.ledger.dates import stamp
from kiosk.ledger.folder_changes import unused
from kiosk.recovery import config_files, synced_files
from kiosk.settings import edit_file
from kiosk.settings.document import Document
from kiosk.settings.load import settings_from
from kiosk.settings.model import Settings

RICH_TEXT = "{\\rtf"


def prepare(source: Path, config: Path, pin_hash: str | None = None) -> Settings:
    """Copies and checks it, changing nothing in use. If it has no PIN, it is given `pin_hash`."""
    discard(config)
    try:
        edit_file.refuse_unless_writable(config)
        return _prepare(source, config, pin_hash)
    except (InputError, OSError) as error:
        discard(config)
        if isinstance(error, OSError):
            raise edit_file.unsaved(config, error) from None
        if (folder := f"{_waiting(config)}{os.sep}") in str(error):
            raise InputError(str(error).replace(folder, "")) from None
        raise


def name_to_keep(config: Path) -> str:
    """An unused name for the folder, beside the config, that keeps what is replaced."""
    return unused(config.parent, f"replaced-{stamp(time.time())}").name


def put_in_place(config: Path, kept_name: str) -> None:
    """Swaps in what was prepared. If it is cut short, calling it again finishes the job."""
    waiting, home = _waiting(config), config.absolute().parent
    kept, new = home / kept_name, waiting / config.name
    try:
        if new.exists():
            if config.exists():
                synced_files.write(kept / config.name, config.read_bytes())
            for path in config_files.named(Document.read(new), home, waiting):
                if not path.is_absolute() and (waiting / path).exists() and waiting / path != new:
                    if os.path.lexists(home / path):
                        synced_files.move(home / path, kept / path)
                    synced_files.move(waiting / path, home / path)
            synced_files.move(new, config)
    except OSError as error:
        raise edit_file.unsaved(config, error) from None
    discard(config)


def discard(config: Path) -> None:
    shutil.rmtree(_waiting(config), ignore_errors=True)


def _prepare(source: Path, config: Path, pin_hash: str | None) -> Settings:
    waiting, home = _waiting(config), config.absolute().parent
    document = replace(Document.read(source), name=str(waiting / source.name))
    if document.text.startswith(RICH_TEXT):
        raise InputError(f"{source.name} is rich text. In TextEdit, use Format, Make Plain Text.")
    if not document.parse():  # the defaults are coin mode with no PIN, which could lock the menu
        raise InputError(f"{source.name} has no setting in it. Is it the right file?")
    synced_files.make_folders(waiting)
    paths = [p for p in config_files.named(document, home, source.parent) if not p.is_absolute()]
    if left_out := config_files.copy(paths, source.parent, waiting):
        raise InputError(config_files.left_out_notice(left_out))
    settings = _load(document, paths, home)
    if pin_hash and not settings.pin_hash:
        document = edit_file.edited(document, {pin_code.KEY: pin_hash})
        settings = replace(settings, pin_hash=pin_hash)
    synced_files.write(waiting / config.name, document.encoded())
    return settings


def _load(document: Document, paths: list[Path], home: Path) -> Settings:
    """As it will be once it is in place: the cabinet's own files stand in for any that it lacks."""
    waiting = Path(document.name).parent
    links = [path for path in paths if not (waiting / path).exists() and (home / path).exists()]
    for path in links:
        synced_files.make_folders((waiting / path).parent)
        with suppress(PermissionError):  # FAT has no links
            (waiting / path).symlink_to(home / path)
    settings = settings_from(replace(document, text=document.text.replace(f"{home}/", "")))
    for path in links:
        if (waiting / path).is_symlink():
            synced_files.remove(waiting / path)
    return replace(
        settings, warnings=tuple(w.replace(f"{waiting}/", "") for w in settings.warnings)
    )


def _waiting(config: Path) -> Path:
    return config.absolute().with_name(f".{config.name}.incoming")
