"""What the loop needs of a front end."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from hardware.signals import Signal
from kiosk.buttons import Button
from kiosk.cabinet.inputs import Press, Typed
from kiosk.cabinet.view import Update, View
from kiosk.settings.model import Settings

EmitOrType = Callable[[Signal | Typed], None]


class FrontEnd(Protocol):
    """The screen or the terminal. It runs on the main thread, and sees only committed views."""

    on_show: View | None  # the view as far as it has been played back

    def poll(self) -> bool:
        """Emits any keys and clicks as signals. False once the user has asked to quit."""

    def show(self, update: Update, now: float) -> None: ...

    def admit(self, button: Button, at: float) -> Press | None:
        """The press, unless it only finished an animation or came too soon to be meant."""

    def configure(self, settings: Settings) -> None:
        """The service menu has saved these."""

    def finish(self, now: float) -> None:
        """Skips to the end of any animation."""

    def draw(self, now: float, idle: float, waiting: Callable[[], bool] = ...) -> float:
        """Draws, if anything is due. Returns when it next has something to do.

        It gives up any work that can wait once `waiting` says that the loop has a message.
        """

    def screenshot(self, path: Path) -> None: ...

    def close(self) -> None: ...
