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


class IncomingConfig:
    def __init__(self, config: Path, origin: str) -> None:
        """Each `origin` waits in a folder of its own, so that one cannot discard another's."""
        self._config = config
        self._home = config.absolute().parent
        self._waiting = self._home / f".{config.name}.from-{origin}"

    def prepare(self, source: Path, pins_of: Settings | None = None) -> Settings:
        """Copies and checks it, changing nothing in use. With no PIN, it takes those given."""
        self.discard()
        try:
            edit_file.refuse_unless_writable(self._config)
            return self._prepare(source, pins_of)
        except (InputError, OSError) as error:
            self.discard()
            if isinstance(error, OSError):
                raise edit_file.unsaved(self._config, error) from None
            if (folder := f"{self._waiting}{os.sep}") in str(error):
                raise InputError(str(error).replace(folder, "")) from None
            raise

    def name_to_keep(self) -> str:
        """An unused name for the folder, beside the config, that keeps what is replaced."""
        return unused(self._home, f"replaced-{stamp(time.time())}").name

    def put_in_place(self, kept_name: str) -> None:
        """Swaps in what was prepared. If it is cut short, calling it again finishes the job."""
        config, waiting, home = self._config, self._waiting, self._home
        kept, new = home / kept_name, waiting / config.name
        try:
            if new.exists():
                if config.exists():
                    synced_files.write(kept / config.name, config.read_bytes())
                for path in config_files.named(Document.read(new), home, waiting):
                    if (
                        not path.is_absolute()
                        and (waiting / path).exists()
                        and waiting / path != new
                    ):
                        if os.path.lexists(home / path):
                            synced_files.move(home / path, kept / path)
                        synced_files.move(waiting / path, home / path)
                synced_files.move(new, config)
        except OSError as error:
            raise edit_file.unsaved(config, error) from None
        self.discard()

    def discard(self) -> None:
        shutil.rmtree(self._waiting, ignore_errors=True)

    def _prepare(self, source: Path, pins_of: Settings | None) -> Settings:
        waiting = self._waiting
        document = replace(Document.read(source), name=str(waiting / source.name))
        if document.text.startswith(RICH_TEXT):
            raise InputError(
                f"{source.name} is rich text. In TextEdit, use Format, Make Plain Text."
            )
        # The defaults are coin mode with no PIN, which could lock the menu.
        if not document.parse():
            raise InputError(f"{source.name} has no setting in it. Is it the right file?")
        synced_files.make_folders(waiting)
        named = config_files.named(document, self._home, source.parent)
        paths = [path for path in named if not path.is_absolute()]
        if left_out := config_files.copy(paths, source.parent, waiting):
            raise InputError(config_files.left_out_notice(left_out))
        settings = self._load(document, paths)
        if pins_of and pins_of.pin_hash and not settings.pin_hash:
            own, attendants = pins_of.pin_hash, pins_of.attendant_pin_hash
            document = edit_file.edited(
                document, {pin_code.KEY: own, pin_code.ATTENDANT_KEY: attendants}
            )
            settings = replace(settings, pin_hash=own, attendant_pin_hash=attendants)
        synced_files.write(waiting / self._config.name, document.encoded())
        return settings

    def _load(self, document: Document, paths: list[Path]) -> Settings:
        """As it will be in place: the cabinet's own files stand in for any that it lacks."""
        waiting, home = self._waiting, self._home
        links = [path for path in paths if not (waiting / path).exists() and (home / path).exists()]
        for path in links:
            synced_files.make_folders((waiting / path).parent)
            with suppress(PermissionError):  # FAT has no links
                (waiting / path).symlink_to(home / path)
        settings = settings_from(replace(document, text=document.text.replace(f"{home}/", "")))
        for path in links:
            if (waiting / path).is_symlink():
                synced_files.remove(waiting / path)
        return settings
