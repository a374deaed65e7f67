"""Where the config and the data live when no flag says."""

import os
from pathlib import Path

APP = "card-cabinet"
INSTALLED_CONFIG = Path("/etc", APP, "cabinet.toml")
INSTALLED_DATA = Path("/var/lib", APP)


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


def is_installed_data(folder: Path) -> bool:
    # Not resolve(), which raises on a loop of links.
    return os.path.realpath(folder) == os.path.realpath(INSTALLED_DATA)
