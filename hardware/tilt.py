"""A device's one message on screen."""

from enum import IntEnum

from hardware.signals import Emit, Fault, Mended


class Cause(IntEnum):
    """Each explains those after it, so only the first is shown."""

    PORT = 0
    SILENCE = 1
    MECHANISM = 2


class Tilt:
    """Emits only when the message changes."""

    def __init__(self, device: str, emit: Emit) -> None:
        self._device = device
        self._emit = emit
        self._predicates: dict[Cause, str] = {}
        self.text = ""

    def __contains__(self, cause: Cause) -> bool:
        return cause in self._predicates

    def sentence(self, predicate: str) -> str:
        return f"{self._device.capitalize()} {predicate}"

    def show(self, cause: Cause, predicate: str) -> None:
        """The predicate ends a sentence that starts with the device's name. Empty clears it."""
        if predicate:
            self._predicates[cause] = predicate
        else:
            self._predicates.pop(cause, None)
        text = self.sentence(self._predicates[min(self._predicates)]) if self._predicates else ""
        if text != self.text:
            self.text = text
            self._emit(Fault(self._device, text) if text else Mended(self._device))

    def clear(self, cause: Cause) -> None:
        self.show(cause, "")
