"""`[hopper]`."""

from hardware.coins import HOPPER_ADDRESS, Dispense, Hopper
from kiosk.fields import Fields, choice, flag, whole
from kiosk.money import MOST_COIN_CREDITS
from kiosk.settings.claims import Claims
from kiosk.settings.ports import read_seat


def read_hopper(root: Fields, claims: Claims) -> Hopper | None:
    fields = root.table("hopper")
    if "hopper" not in root or root.has_fault("hopper"):
        return None
    port, address, checksum = read_seat(fields, claims, HOPPER_ADDRESS)
    hopper = Hopper(
        port,
        credits_per_coin=fields.get("credits_per_coin", whole(1, MOST_COIN_CREDITS), 1),
        dispense=fields.get("dispense", choice("form", Dispense), Dispense.SERIAL),
        max_payout=fields.get("max_payout", whole(1, MOST_COIN_CREDITS), None),
        count_survives_power_cut=fields.get("count_survives_power_cut", flag, False),
        address=address,
        checksum=checksum,
    )
    if hopper.max_payout and hopper.max_payout < hopper.credits_per_coin:
        fields.warn("max_payout", "is less than one coin, so the hopper will never pay")
    fields.finish()
    return hopper
