"""Loads the classes that installed packages register, the cabinet's own among them."""

from collections.abc import Callable, Iterator
from functools import cache
from importlib import metadata
from typing import TypeVar

from kiosk.plugin_errors import OWN_PACKAGES, cause_of

T = TypeVar("T")

_installed = cache(metadata.entry_points)


def load_group(
    group: str, base: type[T], name_of: Callable[[type[T]], str]
) -> tuple[dict[str, type[T]], list[str]]:
    """A group's classes by name, and a warning for each one that had to be left out.

    `name_of` may raise for a class that cannot be used. The cabinet's own names cannot be taken.
    """
    found: dict[str, type[T]] = {}
    warnings = []
    entries = _installed().select(group=group)
    for entry in sorted(entries, key=lambda e: (not e.value.startswith(OWN_PACKAGES), e.name)):
        try:
            loaded = entry.load()
            if not (isinstance(loaded, type) and issubclass(loaded, base)):
                raise TypeError(f"it is not a subclass of {base.__name__}")
            if found.setdefault(name := name_of(loaded), loaded) is not loaded:
                raise ValueError(f"the name {name} is taken")
        except (Exception, SystemExit) as error:
            cause = cause_of(error)
            package = entry.dist.name if entry.dist else entry.module
            warnings.append(
                f"the plug-in {entry.name} ({entry.value}) was left out: {cause}."
                f" Mend it, or remove it with pip uninstall {package}"
            )
    return found, warnings


def groups_near(*known: str) -> Iterator[tuple[str, str]]:
    """Each installed group that looks like a slip for one of these, and that one."""
    from difflib import get_close_matches

    for group in sorted(_installed().groups - {*known}):
        for meant in get_close_matches(group, known, n=1, cutoff=0.85):
            yield group, meant
