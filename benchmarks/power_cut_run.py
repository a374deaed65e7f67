"""One cabinet, its devices and a random player, through many kills."""

import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

from benchmarks.ebds_books import EbdsBooks
from benchmarks.jackpot_table import JACKPOT_TABLE
from benchmarks.killed_cabinet import KillableCabinet
from benchmarks.random_player import Shown, next_line
from hardware.byte.driver import encode
from hardware.byte.settings import ByteFraming
from hardware.cctalk.emulator.bus import EmulatedBus
from hardware.cctalk.emulator.hopper import HopperModel
from hardware.serial_port.emulator_pty import EmulatorPty
from hardware.serial_port.emulator_server import EmulatorServer
from kiosk.cabinet.state import Book, State
from kiosk.cards.card import cards_text
from kiosk.ledger import database, meter_reader, state_reader
from kiosk.ledger.audit import Discrepancy, audit
from kiosk.ledger.errors import LedgerError
from kiosk.money import CREDIT

COINS, BILLS, BYTE_COINS = {1: 1, 2: 3, 3: 5}, {1: 10, 2: 100}, {7: 2}
HOPPER_COIN = 2
LONGEST_LIFE, LAST_LIFE, PATIENCE = 1.6, 1.5, 60.0
ON_SCREEN, DEVICES_CUT_TOO = 0.1, 0.3  # shares of the lives
LARGE_BILLS = 0.2
CONFIG = """
[screen]
size = "320x240"
[sound]
volume = 0
[[acceptor]]
protocol = "cctalk"
port = "{bus}"
coins = {{ 1 = 1, 2 = 3, 3 = 5 }}
[[acceptor]]
protocol = "cctalk-bill"
port = "{bus}"
coins = {{ 1 = 10, 2 = 100 }}
[[acceptor]]
protocol = "byte"
port = "{wire}"
frame = "checked"
coins = {{ 7 = 2 }}
[[acceptor]]
protocol = "ebds"
port = "{ebds}"
coins = {{ 1 = 4, 2 = 9 }}
[hopper]
port = "{bus}"
credits_per_coin = 2
count_survives_power_cut = {survives}
"""
ROUNDS = {
    "rounds that won a jackpot": "pool_won",
    "rounds of 50 or 100 hands": "wager LIKE '[50,%' OR wager LIKE '[100,%'",
    "rounds with a side bet": "wager LIKE '%[[%'",
}


class PowerCutRun:
    def __init__(self, folder: Path, seed: int) -> None:
        self.tally: Counter[str] = Counter()
        self.failures: list[str] = []
        self._rng, self._data, self._config = Random(seed), folder / "data", folder / "c.toml"
        self._stderr = folder / "stderr"
        survives = seed % 2 == 0
        self._bus = EmulatedBus(HopperModel(count_survives=survives))
        self._bus.hopper.coins_per_second = 40
        self._bus.bills.stack_seconds = 0.05
        for device in self._bus.devices:
            device.deaf_seconds = 0.05
        self._server, self._wire = EmulatorServer(self._bus), EmulatorPty(folder / "wire")
        self._ebds = EbdsBooks("bill validator 2", {1: 4, 2: 9}, self.tally, self.failures)
        ports = {"bus": self._server.path, "wire": self._wire.path, "ebds": self._ebds.server.path}
        config = CONFIG.format(survives=str(survives).lower(), **ports)
        self._config.write_text(config + JACKPOT_TABLE)
        self._byte_coins = 0
        self._wiped = 0  # credits that a ccTalk device took, and forgot at a cut
        self._before, self._rows_before, self._orders_before = State(), 0, 0

    def run(self, kills: int, sabotage: str | None = None) -> None:
        for _ in range(kills):
            shown = self._live(sabotage, self._rng.uniform(0, LONGEST_LIFE))
            cut = self._rng.random() < DEVICES_CUT_TOO
            if cut:
                self._bus.power_cut()
                self._ebds.device.power_cut()
            self.tally.update({"kills": 1, "kills that cut the devices too": cut})
            if database.exists(self._data):
                self._check_the_life(shown, cut)
            if self.failures:
                return
        self._close_the_books()

    def close(self) -> None:
        self._server.close()
        self._wire.unplug()
        self._ebds.server.close()

    def _start(self, sabotage: str | None, on_screen: bool = False) -> KillableCabinet:
        places = ["--config", str(self._config), "--data", str(self._data)]
        arguments = [*([] if on_screen else ["terminal"]), "--mock", "--script", "-", *places]
        return KillableCabinet(arguments, self._stderr, sabotage)

    def _live(self, sabotage: str | None, seconds: float) -> list[Shown]:
        """Plays until the time is up, and returns every state that was shown."""
        shown: list[Shown] = []
        with closing(self._start(sabotage, self._rng.random() < ON_SCREEN)) as cabinet:
            deadline = time.monotonic() + seconds
            cabinet.send("state")
            while state := cabinet.state(deadline):
                shown.append(state)
                time.sleep(max(0, min(self._rng.uniform(0, 0.12), deadline - time.monotonic())))
                if self._rng.random() < (0.5 if state["credits"] < 5 else 0.08):
                    self._put_money_in()
                self._ebds.offer_a_bill(self._rng)
                cabinet.send(next_line(state, self._rng), "state")
            if (code := cabinet.kill()) != -signal.SIGKILL:
                said = self._stderr.read_text().strip()
                self.failures.append(f"the cabinet ended by itself, with status {code}: {said}")
            while state := cabinet.state(time.monotonic() + PATIENCE):
                shown.append(state)
        return shown

    def _put_money_in(self) -> None:
        match self._rng.randrange(5):
            case 0 if self._bus.bills.accepts(1):
                self._bus.bills.insert(2 if self._rng.random() < LARGE_BILLS else 1)
            case 1:
                self._byte_coins += 1
                self._wire.send(encode(7, ByteFraming.CHECKED))
            case _ if self._bus.coins.accepts(1):
                self._bus.coins.insert(self._rng.choice(list(COINS)))

    def _check_the_life(self, shown: list[Shown], cut: bool) -> None:
        try:
            audit(self._data)
        except (Discrepancy, LedgerError) as fault:
            self.failures.append(f"verify failed: {fault}")
            return
        with database.reading(self._data) as db:
            after = state_reader.read_state(db)
            self._check_what_was_shown(db, shown, after)
            self._ebds.check_a_life(_credited(db, self._ebds.name), cut)
            owed = self._taken_by_cctalk() - _credited(db, "%#%")
            self._rows_before = _one(db, "SELECT max(id) FROM money")
        orders = len(self._bus.hopper.orders)
        if orders - self._orders_before > after.batches_begun - self._before.batches_begun:
            self.failures.append("the hopper was told to pay a batch again")
        if owed < self._wiped:
            self.failures.append("a ccTalk coin was credited twice")
        if cut:
            self._wiped = owed
        else:
            self.tally["ccTalk credits left in a device's buffer at a kill"] += owed - self._wiped
        self.tally["kills in an open round"] += after.open_play is not None
        self.tally["kills in a payout batch"] += bool(after.payout and after.payout.batch)
        self._before, self._orders_before = after, orders

    def _check_what_was_shown(
        self, db: sqlite3.Connection, shown: list[Shown], after: State
    ) -> None:
        """Every balance shown is in the books, in order, and the last cards shown still stand."""
        rows = db.execute(
            "SELECT balance FROM money WHERE id > ? ORDER BY id", (self._rows_before,)
        )
        balances = [self._before.credits, *(balance for (balance,) in rows)]
        for state in shown:
            if (credits := round(state["credits"] * CREDIT)) not in balances:
                self.failures.append(f"{state['credits']} credits were shown, and never booked")
                return
            balances = balances[balances.index(credits) :]
        if shown and shown[-1]["in_round"]:
            seen = {card for hand in shown[-1]["hands"] for card in hand["cards"]} - {"??"}
            if not after.play or not seen <= set(cards_text(after.play.cards).split()):
                self.failures.append("a round that was shown is gone, or was dealt again")

    def _close_the_books(self) -> None:
        """A last life with nobody playing, so that all that can be recovered is."""
        with closing(self._start(None)) as cabinet:
            deadline = time.monotonic() + PATIENCE
            while time.monotonic() < deadline:
                cabinet.send(f"wait {LAST_LIFE}", "state")
                state = cabinet.state(deadline)
                if state and (state["lit"] or state["mode"] == "attract"):
                    break
            cabinet.kill()
        meters = audit(self._data)[Book.COIN]
        with database.reading(self._data) as db:
            cctalk, by_wire = _credited(db, "%#%"), _credited(db, "coin acceptor 2")
            self._ebds.check_the_end(db, _credited(db, self._ebds.name))
            paid = _one(
                db, "SELECT sum(amount) FROM money WHERE meter = 'cash_out' AND source = 'hopper'"
            )
            reported = _one(
                db, "SELECT count(*) FROM log WHERE kind = 'lost' AND text LIKE '%was used%'"
            )
            self.tally.update(
                {
                    what: _one(db, f"SELECT count(*) FROM rounds WHERE {rows}")
                    for what, rows in ROUNDS.items()
                }
            )
        fell, held = self._bus.hopper.paid * HOPPER_COIN * CREDIT, meters.total("pending")
        if not paid <= fell <= paid + held:
            self.failures.append(f"{fell} fell from the hopper; {paid} is booked and {held} held")
        missing = self._taken_by_cctalk() - cctalk - self._wiped
        if missing < 0 or (missing and not reported):
            self.failures.append(f"{missing} ccTalk credits are unaccounted for")
        if by_wire > self._byte_coins * BYTE_COINS[7]:
            self.failures.append("a byte coin was credited twice")
        self.tally.update(
            {f"rounds of {g}": meters.values[g, meter_reader.GAMES_PLAYED] for g in meters.games}
        )
        self.tally.update(
            {
                "rounds": meters.total(meter_reader.GAMES_PLAYED),
                "ccTalk credits taken": self._taken_by_cctalk(),
                "ccTalk credits wiped by a cut": self._wiped,
                "ccTalk credits reported lost, as the buffer overran": missing,
                "byte coins sent": self._byte_coins,
                "byte coins lost": self._byte_coins - by_wire // BYTE_COINS[7],
                "hopper batches": self._before.batches_begun,
                "hopper batches held": len(meters.held_payouts),
                "hopper coins paid": self._bus.hopper.paid,
            }
        )

    def _taken_by_cctalk(self) -> int:
        self._bus.advance()
        coins, bills = self._bus.coins.taken, self._bus.bills.taken
        return sum(COINS[channel] for channel in coins) + sum(BILLS[kind] for kind in bills)


def _credited(db: sqlite3.Connection, source: str) -> int:
    query = "SELECT sum(amount) FROM money WHERE meter = 'coin_in' AND source LIKE ?"
    return _one(db, query, source) // CREDIT


def _one(db: sqlite3.Connection, query: str, *values: object) -> int:
    return int(db.execute(query, values).fetchone()[0] or 0)
