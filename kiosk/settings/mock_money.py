"""Where the coin key and a script's `coin` and `stack` may make credit with no money behind it."""

import os
import re
from pathlib import Path

from kiosk.settings import default_paths
from kiosk.settings.model import Backend, Settings


def panel_is_mock(settings: Settings, on_pi: bool) -> bool:
    """Whether the config asks for the mock panel. `--mock` makes any panel the mock."""
    backend = settings.panel.backend
    return backend is Backend.MOCK or (backend is Backend.AUTO and not on_pi)


def refusal(settings: Settings, data: Path, mock_panel: bool) -> str:
    """Why they may not, to follow a plural subject. Empty if they may."""
    if not mock_panel:
        return "work only with the mock panel; add --mock"
    if default_paths.is_installed_data(data):
        return "are refused on an installed cabinet's books; give another folder with --data"
    if (hopper := settings.hopper) and not _is_a_pty(hopper.port.path):
        return "are refused while a real hopper could pay them out; use kiosk emulate cctalk"
    return ""


def _is_a_pty(port: str) -> bool:
    return re.fullmatch(r"/dev/(pts/|ttys)[0-9]+", os.path.realpath(port)) is not None
