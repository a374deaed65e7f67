"""The theme. A cabinet plays on without a broken part, so nothing here is a fault."""

from collections.abc import Iterator
from pathlib import Path

from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import Finding, warning

HIDDEN_BY_THE_UNIT = ("/home", "/root", "/run/user")
MEND = "mend or remove it; then choose the theme again in the service menu, or restart"


def check(system: CheckedSystem) -> Iterator[Finding]:
    screen = system.settings.screen
    paths = [path for path in (screen.theme, screen.logo) if isinstance(path, Path)]
    if not paths:
        return
    from kiosk.screen.themes import examine

    for path in paths:
        if system.installed and any(map(path.absolute().is_relative_to, HIDDEN_BY_THE_UNIT)):
            folder = system.config.parent
            yield warning(
                f"an installed cabinet cannot read {path}; copy it to {folder}, and name it there",
                system.edit_config,
            )
    for text in examine.problems(screen):
        yield warning(text, MEND)
