"""What the coin devices have done that the ledger does not hold yet.

Each input gets a number, and the commit that records it stores that number. When a commit fails,
the waiting coins go to a file whose room was set aside beforehand. The next start takes up only
those past the ledger's number, so a failed commit that reached the disk after all counts once.
"""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import asdict

from kiosk.cabinet.inputs import BatchDoubtful, BatchPaid, BookmarkMoved, Insert
from kiosk.cabinet.outcome import Noted
from kiosk.ledger import database, last_commit, revision
from kiosk.ledger.checksummed_file import Record, RecordFile
from kiosk.ledger.errors import CommitFailed, LedgerError, words_of
from kiosk.ledger.file_names import FILE_NAME, UNSAVED_NAME
from kiosk.ledger.log import LOST
from kiosk.money import credits_phrase, credits_text
from kiosk.text import tr

SIZE = 32 * 1024  # about 300 coins
DAMAGED = tr("The list of unsaved coins was damaged, so some money may not have been credited.")

DeviceInput = Insert | BookmarkMoved | BatchPaid | BatchDoubtful | Noted


class UnsavedCoins:
    """The queue of those inputs, oldest first."""

    def __init__(self, folder: Path, recorded: int) -> None:
        """`recorded` is the number of the last input that the ledger holds."""
        self._file = RecordFile(folder / UNSAVED_NAME, SIZE)
        try:
            lines = self._file.read()
        except OSError as error:
            raise LedgerError(
                tr(
                    "cannot use {path}: {cause}. It lists any coins that are"
                    " waiting to be credited. To start without them, move it out of the folder.",
                    path=str(self._file.path),
                    cause=words_of(error),
                )
            ) from None
        self._inputs = {line["number"]: _input_of(line) for line in lines if line}
        self._recorded = recorded
        self._last_kept = 0  # the number of the last input that is known to be safe in the file
        self._file_in_use = bool(lines)
        if None in lines:
            self.add(Noted(LOST, UNSAVED_NAME, DAMAGED))

    @property
    def waiting(self) -> list[tuple[int, DeviceInput]]:
        """The inputs that the ledger lacks, each with its number."""
        return [item for item in self._inputs.items() if item[0] > self._recorded]

    @property
    def amount(self) -> int:
        return sum(coin.amount for coin in self._coins.values())

    @property
    def bookmarks(self) -> dict[str, str]:
        return {coin.source: coin.bookmark for coin in self._coins.values() if coin.bookmark}

    def add(self, given: DeviceInput) -> None:
        self._inputs[max([self._recorded, *self._inputs]) + 1] = given

    def recorded(self, number: int) -> None:
        self._recorded = number

    def keep(self) -> None:
        """Tries to write the waiting coins and reports to the file. The devices repeat the rest."""
        worth_keeping = [item for item in self.waiting if isinstance(item[1], Insert | Noted)]
        if worth_keeping and (last := worth_keeping[-1][0]) > self._last_kept:
            # Lines stay where they are, so a write that is cut short spoils no earlier one.
            inputs = (item for item in self._inputs.items() if isinstance(item[1], Insert | Noted))
            self._file_in_use = True
            with suppress(OSError):
                self._file.write({"number": number, **asdict(given)} for number, given in inputs)
                self._last_kept = last

    def clear(self) -> None:
        """Empties the queue and its file, once nothing is waiting. May raise CommitFailed."""
        self._inputs.clear()
        if self._file_in_use:
            try:
                self._file.write(())
            except OSError as error:
                raise CommitFailed(words_of(error)) from error
            self._file_in_use = False

    def reserve(self) -> None:
        self._file.reserve()

    def notice(self, coin_in: int, may_resume: bool) -> str:
        """What the attendant must know of the waiting money. `coin_in` is the meter without it."""
        if not self.amount:
            return ""
        credits = credits_phrase(self.amount)
        if may_resume and max(self._coins) <= self._last_kept:
            return kept_notice(self.amount)
        if not may_resume and not self._file_in_use and not self.bookmarks:
            return owed_notice(self.amount)
        # A failed write may have reached the disk, and a ccTalk acceptor may report its coin again.
        meter = credits_text(coin_in + self.amount)
        return tr(
            "{credits} went in, and may not be saved. Once play resumes, the Coin in meter"
            " should read {meter}: refund only what is missing of them.",
            credits=credits,
            meter=meter,
        )

    @property
    def _coins(self) -> dict[int, Insert]:
        return {number: given for number, given in self.waiting if isinstance(given, Insert)}


def last_recorded(folder: Path) -> int:
    """The number of the last input that the books hold, or held before they were damaged."""
    last = last_commit.read(folder)
    numbers = [last.inputs if last else 0]
    with suppress(LedgerError), database.reading_file(folder / FILE_NAME, upgraded=False) as db:
        if found := revision.check(db):
            numbers.append(found.inputs)
    return max(numbers)


def amount_kept(folder: Path) -> int:
    """The money in the file that is not yet credited. The ledger itself need not be readable."""
    with suppress(LedgerError):
        if UnsavedCoins(folder, 0).amount:
            return UnsavedCoins(folder, last_recorded(folder)).amount
    return 0


def left_out_notice(folder: Path) -> str:
    """What to tell whoever copies the books out of this folder, if money is waiting there."""
    if not (amount := amount_kept(folder)):
        return ""
    return tr(
        "A copy of the books leaves out {credits} waiting to be credited in"
        " {folder}. Refund that only if the cabinet will not play on that folder again.",
        credits=credits_phrase(amount),
        folder=str(folder),
    )


def kept_notice(amount: int) -> str:
    return tr(
        "{credits} went in, and will be credited when play resumes.", credits=credits_phrase(amount)
    )


def owed_notice(amount: int) -> str:
    return tr(
        "{credits} went in but could not be saved; pay the player by hand.",
        credits=credits_phrase(amount),
    )


def _input_of(line: Record) -> DeviceInput:
    if "amount" in line:
        return Insert(
            line["amount"], line["source"], line["bookmark"], line.get("to_hopper", False)
        )
    return Noted(line["kind"], line["source"], line["text"])
