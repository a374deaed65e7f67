"""All that the cabinet may ask of the root helper.

A request is one line, and so is its reply. A refusal carries its Text as JSON.
"""

from enum import StrEnum

from kiosk.errors import InputError

DONE, REFUSED = "done", "refused"
YEARS = range(2025, 2100)  # that the clock may be set to


class RootRequest(StrEnum):
    SET_CLOCK = "set-clock"
    SHUT_DOWN = "shut-down"
    RESTART = "restart"
    MOUNT_STICK = "mount-stick"
    READ_STICK = "read-stick"
    RELEASE_STICK = "release-stick"
    ROLL_BACK = "roll-back"


class Refused(InputError):
    """A job was not done. The message names the cause and the fix."""
