"""What is amiss in a config that loads. `kiosk check` prints these too, so each names its fix."""

from collections.abc import Iterator

from kiosk.doctor import credit, language, theme
from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import Finding, fault, warning
from kiosk.wiring.connections import port_mix_ups


def check(system: CheckedSystem) -> Iterator[Finding]:
    if system.settings.cabinet.locked:
        mend = f"{system.edit_config}  # locked = false; or use Settings, in the service menu"
        yield warning("the cabinet is locked, so it deals nothing and takes no money", mend)
    for text in system.settings.warnings:
        yield warning(text, system.edit_config)
    for text in port_mix_ups(system.settings, system.root):
        yield fault(text, system.edit_config)
    yield from credit.check(system)
    yield from theme.check(system)
    yield from language.check(system)
