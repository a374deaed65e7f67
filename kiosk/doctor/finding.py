"""What a check reports."""

from enum import StrEnum

from msgspec import Struct

REINSTALL = "sudo kiosk install"
REBOOT = "sudo reboot"


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "FAULT"


class Finding(Struct, frozen=True):
    verdict: Verdict
    text: str
    mend: str = ""  # a command, wherever one can do it


def ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def warning(text: str, mend: str) -> Finding:
    return Finding(Verdict.WARNING, text, mend)


def fault(text: str, mend: str) -> Finding:
    return Finding(Verdict.FAULT, text, mend)
