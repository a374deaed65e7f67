"""Keeps a device's faults, and shows the one that explains the others."""

from enum import IntEnum

from hardware.device_names import device_title
from hardware.signals import Emit, Fault, Mended
from kiosk.errors import InputError


class Cause(IntEnum):
    """Where a fault lies. Each explains those after it, so only the first is shown."""

    PORT = 0
    SILENCE = 1
    MECHANISM = 2


class FaultReporter:
    """Emits a Fault or Mended whenever a device's one message changes."""

    def __init__(self, device: str, emit: Emit) -> None:
        self._device = device
        self._emit = emit
        self._texts: dict[Cause, str] = {}
        self.title = device_title(device)  # for its messages to start with
        self.text = ""

    def __contains__(self, cause: Cause) -> bool:
        return cause in self._texts

    def show(self, cause: Cause, text: str) -> None:
        """Sets the message for a cause. An empty one clears it."""
        if text:
            self._texts[cause] = text
        else:
            self._texts.pop(cause, None)
        shown = self._texts[min(self._texts)] if self._texts else ""
        if shown != self.text:
            self.text = shown
            self._emit(Fault(self._device, shown) if shown else Mended(self._device))

    def clear(self, cause: Cause) -> None:
        self.show(cause, "")


def reason(error: BaseException) -> str:
    """An error's words, to go inside a sentence. A library's are in English."""
    text = error.text if isinstance(error, InputError) else str(error)
    return text.rstrip(".") if text.endswith(".") else text
