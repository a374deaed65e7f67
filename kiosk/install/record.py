"""What the installer has added to a system, so that exactly that can be taken away."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace

from kiosk.errors import InputError
from kiosk.install import layout
from kiosk.install.file_changes import FileChanges


@dataclass(frozen=True)
class InstallRecord:
    files: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()
    boot_words: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()

    @classmethod
    def read(cls, tree: FileChanges) -> "InstallRecord":
        saved = tree.read(layout.RECORD)
        if not isinstance(saved, bytes):
            return cls()
        try:
            lists = json.loads(saved)
            return cls(**{key: tuple(lists.get(key, ())) for key in asdict(cls())})
        except (ValueError, TypeError, AttributeError):
            raise InputError(
                f"{tree.at(layout.RECORD)} is damaged. Delete it, and run this again."
            ) from None

    def plus(self, **additions: Iterable[object]) -> "InstallRecord":
        joined = {key: (*getattr(self, key), *map(str, new)) for key, new in additions.items()}
        return replace(self, **{key: tuple(dict.fromkeys(both)) for key, both in joined.items()})

    def save(self, tree: FileChanges) -> None:
        tree.put(layout.RECORD, json.dumps(asdict(self), indent=1).encode())
