"""Whether the cabinet would start on its ledger."""

from collections.abc import Iterator

from kiosk.doctor.finding import Finding, fault, ok, warning
from kiosk.doctor.patient import Patient
from kiosk.ledger import books, database, unsaved_coins
from kiosk.ledger.errors import Damaged, LedgerError, unusable_file
from kiosk.ledger.file_names import FILE_NAME


def check(patient: Patient) -> Iterator[Finding]:
    data = patient.data
    kiosk = "sudo kiosk" if patient.installed else "kiosk"
    flags = "" if patient.installed else f" --data {data}"
    if path := unusable_file(data):
        yield fault(f"{path} is not a plain file that this user may write to", f"ls -ld {path}")
    elif not database.exists(data):
        yield ok(f"there is no ledger in {data} yet")
    else:
        try:
            books.playable_state(data)
        except Damaged as damage:
            yield fault(f"{data / FILE_NAME} is damaged: {damage.cause}", f"{kiosk} restore{flags}")
        except LedgerError as error:
            yield fault(str(error), f"{kiosk} verify{flags}")
        else:
            yield ok(f"the ledger opens; {kiosk} verify checks all of it")
    if waiting := unsaved_coins.amount_kept(data):
        text = unsaved_coins.kept_notice(waiting).rstrip(".")
        yield warning(text, "free some room on the card, and start the cabinet")
