"""Reads each `[[acceptor]]`: the keys that all have, and then those of its protocol."""

from contextlib import suppress
from dataclasses import replace
from typing import Self

from hardware.acceptor import AcceptorDriver, AcceptorSettings, DriverContext
from hardware.device_names import device_title
from hardware.pins import Inhibit, Level, bcm_pin
from hardware.protocols import PROTOCOL_WARNINGS, PROTOCOLS
from hardware.serial_port.settings import SERIAL_KEYS
from hardware.signals import Fault
from kiosk.errors import InputError
from kiosk.fields import Fields, Problems, choice
from kiosk.plugin_errors import cause_of
from kiosk.settings.claims import Claims
from kiosk.text import tr

MOST_ACCEPTORS = 16


class LeftOutAcceptor(AcceptorSettings):
    """Keeps the place of one whose plug-in failed, so that the others keep their numbers."""

    protocol = "left out"

    @classmethod
    def read(cls, fields: Fields) -> Self:
        fields.asked += fields  # there is nobody to say which of its keys are right
        return cls()

    def open(self, context: DriverContext) -> AcceptorDriver:
        device = device_title(context.name)
        text = tr("{device} is left out, as a plug-in failed. Run kiosk check.", device=device)
        context.emit(Fault(context.name, text))
        return AcceptorDriver()

    def can_credit(self) -> bool:
        return False


def read_acceptors(root: Fields, claims: Claims) -> tuple[AcceptorSettings, ...]:
    tables = root.tables("acceptor", MOST_ACCEPTORS)
    read = (_read_acceptor(fields, claims) for fields in tables)
    return tuple(acceptor for acceptor in read if acceptor is not None)


def _read_acceptor(fields: Fields, claims: Claims) -> AcceptorSettings | None:
    if not PROTOCOLS:
        raise InputError("no coin protocol is installed. In the clone, run pip install -e .")
    known = choice("protocol", PROTOCOLS)
    if PROTOCOL_WARNINGS and "protocol" in fields and not fields.peek("protocol", known):
        fields.warn("protocol", "may be in a plug-in that did not load, so this one is left out")
        acceptor: AcceptorSettings = LeftOutAcceptor.read(fields)
    elif protocol := fields.require("protocol", known, '"byte"'):
        acceptor = _read_protocol(fields, PROTOCOLS[protocol])
    else:
        if "protocol" not in fields:  # it may be there, misspelt
            fields.asked += _keys_of_any_protocol()
            fields.finish()
        return None
    for key, pin in acceptor.pins_used().items():
        if not fields.has_fault(key):
            claims.pin(fields, key, pin)
    if switch := acceptor.switch_used():
        claims.control(fields, switch, "another acceptor")
    changes: dict[str, object] = {}
    if port := acceptor.port_used():
        changes["port"] = claims.port(fields, port, acceptor.bus_address())
    changes["inhibit"] = _read_inhibit(fields, claims)
    fields.finish()
    return replace(acceptor, **changes)  # type: ignore[arg-type]


def _read_protocol(fields: Fields, kind: type[AcceptorSettings]) -> AcceptorSettings:
    try:
        if not isinstance(acceptor := kind.read(fields), kind):
            raise TypeError(f"read must return a {kind.__name__}")
        return acceptor
    except InputError as error:
        fields.fault("protocol", str(error))
    except (Exception, SystemExit) as error:
        fields.warn("protocol", f"its plug-in failed ({cause_of(error)}), so this one is left out")
    return LeftOutAcceptor.read(fields)


def _keys_of_any_protocol() -> list[str]:
    empty = Fields({}, Problems())
    for kind in PROTOCOLS.values():
        with suppress(Exception, SystemExit):
            kind.read(empty)
    return [*SERIAL_KEYS, *empty.asked, "inhibit_pin", "inhibit_active"]


def _read_inhibit(fields: Fields, claims: Claims) -> Inhibit | None:
    pin = fields.get("inhibit_pin", bcm_pin, None)
    active = fields.get("inhibit_active", choice("level", Level), Level.LOW)
    if pin is None:
        if "inhibit_active" in fields and "inhibit_pin" not in fields:
            fields.warn("inhibit_active", "does nothing until inhibit_pin is set too")
        return None
    claims.pin(fields, "inhibit_pin", pin)
    return Inhibit(pin, active)
