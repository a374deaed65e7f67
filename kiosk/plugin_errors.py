"""Turns whatever a plug-in's code raises into a message that says where it went wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb

from kiosk.errors import InputError, printable

OWN_PACKAGES = ("kiosk.", "hardware.")


class PluginFailed(InputError):
    """A plug-in raised an error, or gave an answer that cannot be used."""

    def __init__(self, what: str, cause: str) -> None:
        super().__init__(f"{what} failed ({cause}). Mend that plug-in, or remove it.")
        self.cause = cause


def is_plugin(kind: type) -> bool:
    return not kind.__module__.startswith(OWN_PACKAGES)


def cause_of(error: BaseException, kind: type | None = None) -> str:
    """The error, and the last line that it passed through in the package of `kind`."""
    cause = printable(f"{type(error).__name__}: {error}", longest=300)
    package = kind and kind.__module__.partition(".")[0]
    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        module = frame.f_globals.get("__name__", "")
        if module.partition(".")[0] == package:
            return f"{cause}, at line {line} of {module}"
    return cause


@contextmanager
def reporting_failure(kind: type, what: str) -> Iterator[None]:
    """Raises PluginFailed for an error in a plug-in. The cabinet's own bugs are left to show."""
    try:
        yield
    except Exception as error:
        if isinstance(error, InputError) or not is_plugin(kind):
            raise
        raise PluginFailed(what, cause_of(error, kind)) from None
