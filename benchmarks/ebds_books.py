"""The EBDS acceptor of a power-cut run, and the checks of its books against the ledger."""

import re
import sqlite3
from collections import Counter
from collections.abc import Mapping
from random import Random

from hardware.ebds.emulator.device import EmulatedEbdsAcceptor
from hardware.serial_port.emulator_server import EmulatorServer

OFFER = 0.25  # the chance of a bill at each of the player's moves


class EbdsBooks:
    """A bill may go uncredited only if the acceptor lost power with it, and is then reported."""

    def __init__(
        self, name: str, credits: Mapping[int, int], tally: Counter[str], failures: list[str]
    ) -> None:
        self.name = name
        self.device = EmulatedEbdsAcceptor()
        self.device.move_seconds = 0.15
        self.server = EmulatorServer(self.device)
        self._credits, self._tally, self._failures = credits, tally, failures
        self._wiped = 0

    def offer_a_bill(self, rng: Random) -> None:
        if rng.random() < OFFER:
            self.device.insert(rng.choice(list(self._credits)))

    def check_a_life(self, credited: int, cut: bool) -> None:
        owed = self._taken() - credited
        if owed < self._wiped:
            self._failures.append("an EBDS bill was credited twice")
        elif cut:
            self._wiped = owed
        else:
            self._tally["kills with an EBDS bill stacked and not yet saved"] += owed > self._wiped

    def check_the_end(self, db: sqlite3.Connection, credited: int) -> None:
        losses = db.execute("SELECT text FROM log WHERE kind = 'lost'")
        amounts = (re.search(r"a bill worth (\d+) credits", text) for (text,) in losses)
        reported = sum(int(found[1]) for found in amounts if found)
        missing = self._taken() - credited
        if missing != self._wiped or reported < missing:
            self._failures.append(
                f"{missing} EBDS credits are missing: {self._wiped} cut, {reported} reported"
            )
        self._tally.update(
            {
                "EBDS bills taken": len(self.device.taken),
                "EBDS bills returned": len(self.device.returned),
                "EBDS credits taken": self._taken(),
                "EBDS credits wiped by a cut": self._wiped,
                "EBDS credits reported as maybe lost": reported,
            }
        )

    def _taken(self) -> int:
        self.device.advance()
        return sum(self._credits[code] for code in self.device.taken)
