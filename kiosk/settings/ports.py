"""The keys that say where a serial device is."""

from hardware.coins import CCTALK_BAUD, Checksum, Parity, Port
from kiosk.fields import Fields, choice, text, whole
from kiosk.settings.claims import Claims


def read_port(fields: Fields, usual_baud: int) -> Port:
    return Port(
        fields.require("port", text(500), '"/dev/ttyUSB0"') or "",
        fields.get("baud", whole(50, 4_000_000), usual_baud),
        fields.get("parity", choice("parity", Parity), Parity.NONE),
    )


def read_seat(fields: Fields, claims: Claims, usual_address: int) -> tuple[Port, int, Checksum]:
    """A place on a ccTalk bus. Address 0 is the broadcast, and 1 the host."""
    port = read_port(fields, CCTALK_BAUD)
    address = fields.get("address", whole(2, 255), usual_address)
    checksum = fields.get("checksum", choice("checksum", Checksum), Checksum.SUM)
    return claims.port(fields, port, address), address, checksum
