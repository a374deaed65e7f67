"""Where the config and the data live when no flag says."""

import os
import re
from pathlib import Path

APP = "card-cabinet"
INSTALLED_CONFIG = Path("/etc", APP, "cabinet.toml")
INSTALLED_DATA = Path("/var/lib", APP)
INSTALLED_HOME = Path("/opt", APP)
CURRENT_NAME, PREVIOUS_NAME = "current", "previous"  # links there, each to a release
RESTORE_DUE_NAME, NOTICES_NAME = "restore-due", "notices"  # in the data folder


def default_config() -> Path:
    if INSTALLED_CONFIG.exists():
        return INSTALLED_CONFIG
    import platformdirs

    return platformdirs.user_config_path(APP, appauthor=False) / INSTALLED_CONFIG.name


def default_data() -> Path:
    if INSTALLED_CONFIG.exists():
        return INSTALLED_DATA
    import platformdirs

    return platformdirs.user_data_path(APP, appauthor=False)


def cache() -> Path:
    """The folder for what can be made again."""
    import platformdirs

    return platformdirs.user_cache_path(APP, appauthor=False)


def saved_configs(folder: Path) -> list[Path]:
    """Each cabinet.toml in a folder, in any letter case, and with an ending that an editor adds."""
    name = r"(?i)cabinet\.toml(\.toml|\.txt|\.rtf)?"
    return sorted(p for p in folder.iterdir() if re.fullmatch(name, p.name) and p.is_file())


def restore_is_due(data: Path) -> bool:
    return os.path.lexists(data / RESTORE_DUE_NAME)


def is_installed_data(folder: Path) -> bool:
    # Not resolve(), which raises on a loop of links.
    return os.path.realpath(folder) == os.path.realpath(INSTALLED_DATA)
