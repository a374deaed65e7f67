"""All that the cabinet may ask of the steward. A request is one line, and so is its reply."""

from enum import StrEnum

DONE, REFUSED = "done", "refused"
YEARS = range(2025, 2100)  # that the clock may be set to


class Request(StrEnum):
    SET_CLOCK = "set-clock"
    SHUT_DOWN = "shut-down"
    RESTART = "restart"
    MOUNT_STICK = "mount-stick"
    RELEASE_STICK = "release-stick"


class Refused(Exception):
    """The message is a plain sentence that names the cause and the fix."""
