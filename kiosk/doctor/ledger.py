"""Whether the cabinet would start on its ledger."""

from collections.abc import Iterator

from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import Finding, fault, ok, warning
from kiosk.ledger import database, state_reader, unsaved_coins
from kiosk.ledger.errors import Damaged, LedgerError, unusable_file
from kiosk.ledger.file_names import FILE_NAME


def check(system: CheckedSystem) -> Iterator[Finding]:
    data = system.data
    kiosk = system.as_owner("kiosk")
    flags = "" if system.installed else f" --data {data}"
    if path := unusable_file(data):
        yield fault(f"{path} is not a plain file that this user may write to", f"ls -ld {path}")
    elif not database.exists(data):
        yield ok(f"there is no ledger in {data} yet")
    else:
        try:
            state_reader.playable_state(data)
        except Damaged as damage:
            yield fault(f"{data / FILE_NAME} is damaged: {damage.cause}", f"{kiosk} restore{flags}")
        except LedgerError as error:
            yield fault(str(error), f"{kiosk} verify{flags}")
        else:
            yield ok(f"the ledger opens; {kiosk} verify checks all of it")
    if waiting := unsaved_coins.amount_kept(data):
        text = unsaved_coins.kept_notice(waiting).rstrip(".")
        yield warning(text, "free some room on the card, and start the cabinet")
