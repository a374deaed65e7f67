"""Finds the files that ship beside the code."""

from pathlib import Path

PACKAGE = Path(__file__).parent


def bundled(*parts: str) -> Path:
    """A path under `assets` or `systemd`: inside the package when installed, else in the clone."""
    root = PACKAGE if (PACKAGE / parts[0]).is_dir() else PACKAGE.parent
    return root.joinpath(*parts)
