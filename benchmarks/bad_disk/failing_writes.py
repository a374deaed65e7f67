"""Plays the scenario on a disk that fails at one call, and accounts for every credit afterwards."""

import errno
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bad_disk import scenario
from benchmarks.bad_disk.cabinet import HOPPER_COIN, SETTINGS, Cabinet, Steps
from benchmarks.bad_disk.disk import Call, Disk, Failure, Lasts
from kiosk.buttons import Button
from kiosk.cabinet.view import View
from kiosk.money import CREDIT

FAILURES = (
    *((error, Lasts.ONCE) for error in (errno.EIO, errno.ENOSPC)),
    *((error, Lasts.FOR_GOOD) for error in (errno.EIO, errno.ENOSPC)),
    (errno.EIO, Lasts.SYNCS),
    (errno.ENOSPC, Lasts.GROWTH),
)
BY_HAND = re.compile(r"(\d+) credits? went in (?:but could not be saved|just now)")
BY_THE_METER = re.compile(r"(\d+) credits? went in, and may not be saved\. .* should read (\d+)")


class Restart(StrEnum):
    NONE = "no restart"
    STOP = "stopped"
    KILL = "killed"
    CUT = "power cut"


Case = tuple[Failure, Restart]
Verdict = tuple[Counter[str], str]  # what happened, and what was wrong if anything


def calls_of_the_scenario() -> list[Call]:
    with TemporaryDirectory() as scratch:
        cabinet = Cabinet(Path(scratch).resolve() / "data")
        with closing(Disk(cabinet.data)) as disk:
            cabinet.run(lambda: scenario.whole(cabinet))
        played = set(cabinet.query("SELECT source FROM money WHERE meter = 'wagered'"))
        paid = set(cabinet.query("SELECT source FROM money WHERE meter = 'cash_out'"))
        jackpots = cabinet.query("SELECT pool_won FROM rounds WHERE pool_won")
    if not jackpots:
        raise RuntimeError("the scenario is not whole: it won no jackpot")
    if played != {*SETTINGS.lobby, "double-up"} or paid != {"hopper", "attendant"}:
        raise RuntimeError(f"the scenario is not whole: it played {played}, and paid by {paid}")
    return disk.calls


def cases(calls: list[Call]) -> Iterator[Case]:
    for at, call in enumerate(calls, 1):
        for error, lasts in FAILURES:
            if lasts.covers(call):
                yield from ((Failure(at, error, lasts), restart) for restart in Restart)


def try_case(case: Case) -> Verdict:
    failure, restart = case
    with TemporaryDirectory() as scratch:
        cabinet = Cabinet(Path(scratch).resolve() / "data")
        with closing(Disk(cabinet.data, failure)) as disk:
            run = Run(cabinet, disk, restart)
            try:
                wrong = run.play() or run.account()
            except Exception as error:
                wrong = f"it crashed: {error!r}"
    return run.tally, wrong and f"{failure}, {restart}: {wrong}"


class Run:
    def __init__(self, cabinet: Cabinet, disk: Disk, restart: Restart) -> None:
        self.tally: Counter[str] = Counter()
        self._cabinet, self._disk, self._restart = cabinet, disk, restart
        self._notice = ""  # what the attendant was last told before the restart
        self._taken_by_then = 0

    def play(self) -> str:
        cabinet, disk = self._cabinet, self._disk
        said = cabinet.run(self._until_the_failure)
        if self._restart is not Restart.NONE:
            self._notice = said if self._restart is Restart.STOP else _words(cabinet.view)
            self._taken_by_then, disk.frozen = cabinet.taken, False
            if self._restart is Restart.CUT:
                disk.cut_power()
                cabinet.bus.power_cut()
            cabinet.run(self._after_the_restart)
        disk.frozen = False
        disk.cut_power()  # so whatever was shown must really be on the disk
        if not disk.failed:
            return "the disk never failed"
        if not (cabinet.view.in_round and cabinet.view.lit):
            return f"play did not resume with the disk: {_words(cabinet.view)}"
        return ""

    def account(self) -> str:
        cabinet = self._cabinet
        status, said = cabinet.verify()
        if status:
            return f"verify failed: {said}"
        if any("pay the player by hand" in _words(view) for view in cabinet.views):
            return "the screen said to pay by hand, while play could still resume and credit it"
        coin_in = self._total("meter = 'coin_in'")
        refunded = self._refund(coin_in - (cabinet.taken - self._taken_by_then))
        if coin_in + refunded != cabinet.taken:
            return f"{cabinet.taken} credits went in, {coin_in} were credited, {refunded} refunded"
        paid = self._total("meter = 'cash_out' AND source = 'hopper'")
        held, fell = self._total("meter = 'pending'"), cabinet.bus.hopper.paid * HOPPER_COIN
        if not paid <= fell <= paid + held:
            return f"{fell} credits fell from the hopper, {paid} are booked and {held} held"
        balances = [0, *cabinet.query("SELECT balance FROM money ORDER BY id")]
        for view in (view for view in cabinet.views if not view.page):
            if view.credits not in balances:
                return f"{view.credits / CREDIT:g} credits were shown, and are not in the books"
            balances = balances[balances.index(view.credits) :]
        self.tally.update(
            {
                "runs in which play stopped": any(_stopped(view) for view in cabinet.views),
                "runs that kept coins through the restart": "in, and will be" in self._notice,
                "runs that ended in a refund": bool(refunded),
                "runs that held a payout": bool(held),
            }
        )
        return ""

    def _until_the_failure(self) -> Steps:
        cabinet, disk = self._cabinet, self._disk
        for _ in scenario.whole(cabinet):
            yield
            if disk.failed:
                break
        yield from cabinet.insert_byte_coin()
        yield from scenario.cctalk_coins(cabinet)
        yield from cabinet.press(Button.HOLD1)
        if self._restart is Restart.NONE:
            yield from self._mend_and_play_on()
        else:
            disk.frozen = self._restart is not Restart.STOP

    def _after_the_restart(self) -> Steps:
        yield from scenario.switch_on(self._cabinet)
        yield from self._cabinet.insert_byte_coin()
        yield from self._mend_and_play_on()

    def _mend_and_play_on(self) -> Steps:
        if self._disk.failed:  # else it is to fail as the cabinet shuts down
            self._disk.mend()
        yield
        yield from scenario.switch_on(self._cabinet)
        yield from scenario.ending(self._cabinet)
        self._disk.frozen = self._disk.failed

    def _refund(self, meter: int) -> int:
        """What an attendant who does as the notice says would hand back."""
        if told := BY_THE_METER.search(self._notice):
            return min(int(told[1]), max(0, int(told[2]) - meter))
        return sum(map(int, BY_HAND.findall(self._notice)))

    def _total(self, rows: str) -> int:
        [total] = self._cabinet.query(f"SELECT sum(amount) FROM money WHERE {rows}")
        return int(total or 0) // CREDIT


def _words(view: View) -> str:
    return " ".join(view.page.text if view.page else view.faults)


def _stopped(view: View) -> bool:
    return view.page is not None or view.prompt == "Play has stopped"
