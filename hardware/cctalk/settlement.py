"""What a hopper's own figures prove about a batch."""

from msgspec import Struct

from hardware.cctalk.codes import COUNT_MODULUS, HopperFlag
from hardware.signals import Batch, Doubtful, Paid
from kiosk.text import tr

SWAPPED = tr("The hopper is not the one that was told to pay.")
FORGETFUL = tr("The hopper's memory is damaged, so its count cannot be trusted.")
MAY_HAVE_RESET = tr("The hopper may have restarted during the payout, and lost its count.")
OUT_OF_RANGE = tr("The hopper's count does not fit the payout.")


class HopperReading(Struct, frozen=True):
    serial: int
    counter: int  # of payout commands; 0 after a reset
    remaining: int
    count: int  # coins ever paid
    flags: HopperFlag

    def paid_since(self, batch: Batch) -> int:
        return (self.count - batch.count) % COUNT_MODULUS


def verdict(batch: Batch, final: HopperReading, count_is_sound: bool) -> Paid | Doubtful:
    """What the batch paid. A count is sound if it survives a reset, or none can have happened."""
    if final.serial != batch.serial:
        return Doubtful(batch.number, SWAPPED)
    if HopperFlag.BAD_MEMORY in final.flags:
        return Doubtful(batch.number, FORGETFUL)
    # No command follows this batch's, so a reset since then has left the counter at 0.
    if not final.counter and not count_is_sound:
        return Doubtful(batch.number, MAY_HAVE_RESET)
    if final.paid_since(batch) > batch.coins:
        return Doubtful(batch.number, OUT_OF_RANGE)
    return Paid(batch.number, final.paid_since(batch))
