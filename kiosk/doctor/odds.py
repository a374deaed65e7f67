"""Games in the lobby that a good player can beat. `kiosk check` prints these too."""

from collections.abc import Iterator

from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import Finding, warning
from kiosk.odds.cautions import cautions


def check(system: CheckedSystem) -> Iterator[Finding]:
    settings = system.settings
    if settings.cabinet.free_play:
        return
    for name in settings.lobby:
        for caution in cautions(settings.games[name]):
            yield warning(caution, system.edit_config)
