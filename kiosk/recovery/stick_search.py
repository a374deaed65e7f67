"""Finds the copies of a cabinet that are on a USB stick."""

import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from kiosk.errors import InputError
from kiosk.ledger import backup_search
from kiosk.ledger.identity import Identity
from kiosk.settings.default_paths import APP, saved_configs
from kiosk.text import figure, tr

_FOLDER = re.compile(rf"{APP}-(.+)-\d{{4}}-\d\d-\d\d-\d{{6}}(-\d+)?")  # earlier ones have no id


class StickCopy(Struct, frozen=True):
    """A backup, a config, or both from one folder. Its paths start at the top of the stick."""

    backup: Path | None
    config: Path | None
    made_at: int
    identity: Identity = Identity()

    @property
    def cabinet_id(self) -> str:
        """As it was on that cabinet's About page, or empty if that is not known."""
        if self.backup and (named := _FOLDER.fullmatch(self.backup.parent.name)):
            return named[1]
        return self.identity.owner.id if self.identity.owner else ""


def copies_on(stick: Path, own: Identity) -> list[StickCopy]:
    """Every one, newest first, with this cabinet's before any other's. None has been checked."""
    paths = backup_search.paths_in(stick)
    if len(paths) > backup_search.MOST_IN_A_FOLDER:
        raise InputError(
            tr(
                "The USB stick has over {most} backups. Move the one that you want to another.",
                most=figure(backup_search.MOST_IN_A_FOLDER),
            )
        )
    configs: dict[Path, Path] = {}
    for folder in {stick, *stick.glob(f"{APP}-*"), *(path.parent for path in paths)}:
        with suppress(OSError, IndexError):
            configs[folder] = saved_configs(folder)[0].relative_to(stick)

    def copy(path: Path, made_at: float, identity: Identity) -> StickCopy:
        return StickCopy(path.relative_to(stick), configs.get(path.parent), int(made_at), identity)

    readable = {found.path: found for found in backup_search.newest_first(paths, own)}
    copies = [copy(path, found.made_at, found.identity) for path, found in readable.items()]
    # A backup that cannot be read is listed too, so that choosing it says what is wrong with it.
    copies += [
        copy(path, path.stat().st_mtime, Identity())
        for path in paths
        if path not in readable and path.name.startswith((APP, backup_search.BACKUP_NAME))
    ]
    alone = sorted(set(configs.values()) - {found.config for found in copies})
    copies += [StickCopy(None, path, int((stick / path).stat().st_mtime)) for path in alone]
    if not copies:
        raise InputError(
            tr("This USB stick has no backup and no cabinet.toml. Is it the right stick?")
        )
    return copies
