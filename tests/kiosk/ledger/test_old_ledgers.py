"""Every release must open the ledgers of every earlier one, and play on.

If this fails, add a migration. A fixture is never changed; tests/fixtures/remake.py adds new ones.
"""

import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from decimal import Decimal
from pathlib import Path

import pytest

from kiosk.cabinet.inputs import ClearPay, ResolveHeld
from kiosk.cabinet.state import Book
from kiosk.cards.card import cards_text
from kiosk.engine.catalogue import KINDS
from kiosk.ledger import database, schema
from kiosk.ledger.audit import audit
from kiosk.ledger.backups import back_up
from kiosk.ledger.file_names import FILE_NAME
from kiosk.ledger.history import recent_events, recent_rounds
from kiosk.ledger.ledger import Ledger
from kiosk.ledger.restore import restore
from tests.rig import FREE_PLAY, query

FIXTURES = Path(__file__).parents[2] / "fixtures"
TODAYS = FIXTURES / f"ledger-{len(schema.MIGRATIONS)}"
DUMPS = sorted(FIXTURES.glob("ledger-*/*.sql"))
COIN_PLAY = [dump for dump in DUMPS if dump.stem != "players"]

# Every figure below is worked out from the stacked cards and the pay tables in the manual.
# The credits at the start, the presses that finish the round, its first hand, and the credits then.
ENDINGS = {
    "video-poker": (17, ["draw"], "Js Jd 3d 4d Kc", 46),
    "double-up": (19, ["hold2"], "As 2d 3d 4d", 21),
    "blackjack": (18, ["Stay", "Stay"], "8s Ts", 22),
    "higher-or-lower": (19, ["Higher"] * 4, "1 2 3 4 5 6", 23),
    "five-card-draw": (19, ["draw"], "As Ad Ac Ah Ks", 21),
    "three-card": (17, ["Play"], "Qs Qd 4c", 24),
    # Both hands win 2, the mixed pair returns 14, and 8 8 7 makes no poker hand.
    "side-bets": (15, ["Stay", "Stay"], "8s Ts", 33),
    # Each of two certain calls adds 5% to a bet of 4, rounded down to 1.10 for each credit.
    "ladder": (16, ["Lower", "Collect"], "1 20 7", Decimal("20.4")),
    # 125 + 15 + 45, and the pool, which is an eighth of the 25 credits staked.
    "jackpot": (0, ["draw"], "9c 9d 9h 9s Kd", Decimal("188.12")),
}
# Each hand of the open round, and then the dealer's cards.
TABLES = {
    "video-poker": (["Js Jd 2c 7h 9s"] * 3, ""),
    "double-up": (["?? ?? ?? ??"], "5c"),
    "blackjack": (["8s Ts", "8h"], "?? 7d"),
    "higher-or-lower": (["1 2"], ""),
    "five-card-draw": (["As Ad Ac Ah Ks"], "?? ?? ?? ?? ??"),
    "three-card": (["Qs Qd 4c"], "?? ?? ??"),
    "side-bets": (["8s Ts", "8h"], "?? 7d"),
    "ladder": (["1 20"], ""),
    "jackpot": (["9c 9d 9h 2s 5c"] * 3, ""),
}
# Any other fixture is named for its kind of game.
KIND_OF = {"side-bets": "blackjack", "ladder": "higher-or-lower", "jackpot": "video-poker"}


def each_of(dumps):
    return pytest.mark.parametrize("dump", dumps, ids=lambda d: f"{d.parent.name}/{d.stem}")


def each_named(stem):
    return each_of([dump for dump in DUMPS if dump.stem == stem])


def load(dump, folder):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.executescript(dump.read_text(encoding="utf-8"))
    return folder


def test_todays_format_has_an_open_round_of_each_kind():
    wanted = {*KINDS, "double-up", *KIND_OF, "players"}
    assert {dump.stem for dump in TODAYS.glob("*.sql")} == wanted


def test_the_tables_have_not_changed_without_a_new_format(books, tmp_path):
    tables = "SELECT sql FROM sqlite_master ORDER BY name"
    assert query(load(TODAYS / "blackjack.sql", tmp_path), tables) == query(books, tables)


@each_of(COIN_PLAY)
def test_it_opens_and_plays_on(make_cabinet, tmp_path, dump):
    before, presses, hand, after = ENDINGS[dump.stem]
    cabinet = make_cabinet(data=load(dump, tmp_path))
    kind = KIND_OF.get(dump.stem, dump.stem)
    assert (cabinet.state.open_play.game.kind, cabinet.credits) == (kind, before)
    assert (cabinet.hands, cabinet.dealer if cabinet.shown["dealer"] else "") == TABLES[dump.stem]
    for press in presses:
        cabinet.choose(press) if press.istitle() else cabinet.press(press)
    assert (cabinet.hands[0], cabinet.credits, cabinet.state.open_play) == (hand, after, None)
    assert recent_rounds(tmp_path, 9)[0].play.game.kind == kind
    cabinet.give(ClearPay(2001)).give(ResolveHeld(2, 400, True)).press("deal").finish_round()
    coin, free = audit(tmp_path).values()
    assert (coin.total("coin_in"), coin.since_collection.total("coin_in")) == (4400, 1000)
    assert (coin.owed, coin.held_payouts, coin.refilled) == ((), (), 5000)
    assert (cabinet.state.bookmarks, free.scores[0].initials) == ((("acceptor", "010100"),), "AAA")
    assert recent_events(tmp_path, 99)[-1].text == "30 credits in, from mock"


@each_named("side-bets")
def test_side_bets_are_paid_by_the_rules_that_they_were_dealt_with(make_cabinet, tmp_path, dump):
    cabinet = make_cabinet(data=load(dump, tmp_path)).choose("Stay", "Stay")
    assert (cabinet.hands, cabinet.dealer) == (["8s Ts", "8h Ah"], "Tc 7d")
    table = recent_rounds(tmp_path, 1)[0].play.round.table()
    paid = [(side.name, side.stake, side.won) for side in table.side_bets]
    assert paid == [("pairs", 200, 1400), ("poker", 100, 0)]


@each_named("jackpot")
def test_the_pool_is_whole_and_is_won(make_cabinet, tmp_path, dump):
    assert audit(load(dump, tmp_path))[Book.COIN].jackpots == {"jacks-or-better": 312}
    cabinet = make_cabinet(data=tmp_path)
    assert cabinet.state.pools == (("jacks-or-better", 125_000_000),)  # without the open round
    assert cabinet.press("draw").hands == ["9c 9d 9h 9s Kd", "9c 9d 9h 3c 4d", "9c 9d 9h Kc Kh"]
    assert recent_rounds(tmp_path, 1)[0].play.round.pool_won == 312
    assert audit(tmp_path)[Book.COIN].jackpots == {"jacks-or-better": 0}


@each_named("players")
def test_players_keep_their_bankrolls_records_and_rounds(make_cabinet, tmp_path, dump):
    def rounds_and_net():
        return {player: (t.rounds, t.net) for player, t in cabinet.records.totals(None).items()}

    cabinet = make_cabinet(FREE_PLAY, data=load(dump, tmp_path))
    ace, zoe = cabinet.state.players
    assert (ace.name, ace.bankroll, zoe.name) == ("Ace", 12300, "Zoë")
    assert rounds_and_net() == {ace.id: (1, 2400), zoe.id: (1, -100)}
    assert [monday for monday, _ in cabinet.records.weeks(ace.id, 9)] == ["2027-01-11"]
    totals = cabinet.records.totals(None)
    assert totals[zoe.id].accuracy < totals[ace.id].accuracy == 1
    [rare] = cabinet.records.rare_hands(ace.id, 9)
    assert (rare.hand, cards_text(rare.cards)) == ("four-of-a-kind", "9c 9d 9h 9s Kd")
    [spot] = zoe.training.spots
    assert (spot.opening.cards, spot.play, spot.times) == ("4c 4d 6h 8s Tc", (), 1)

    assert cabinet.shown["player"] == "Zoë"
    assert (cabinet.hands, cabinet.credits) == (["Js Jd 2c 7h 9s"], 98)
    assert (cabinet.press("draw").hands, cabinet.credits) == (["Js Jd 3d 4d Kc"], 99)
    assert (cabinet.sign_in("Ace").hands, cabinet.credits) == (["Qs Qd 3c 8h 5s"], 123)
    assert (cabinet.press("draw").hands, cabinet.credits) == (["Qs Qd Qc 2d 7c"], 126)
    assert rounds_and_net() == {ace.id: (2, 2600), zoe.id: (2, -100)}
    coin, free = audit(tmp_path).values()
    assert (coin.credits, free.credits) == (2000, 12600)


@each_of(DUMPS)
def test_it_can_be_restored_as_a_backup(tmp_path, dump):
    restored = restore(tmp_path / "new", load(dump, tmp_path / "old") / FILE_NAME)
    on_the_machine = 1500 if dump.stem == "jackpot" else 2000  # with the open round's stake
    assert [held.amount for held in restored.held_payouts] == [1000, on_the_machine]
    assert audit(tmp_path / "new")[Book.COIN].total("pending") == 1000 + on_the_machine


FIRST_FORMAT = FIXTURES / "ledger-1" / "blackjack.sql"


def test_a_backup_of_an_old_format_stays_in_it(tmp_path):
    copy = back_up(load(FIRST_FORMAT, tmp_path))
    with closing(sqlite3.connect(copy)) as db:
        assert schema.version_of(db) == 1
    assert query(tmp_path, "PRAGMA user_version") == [(1,)]


KILLED_AT_EACH_STATEMENT = """
import itertools, os, pathlib, shutil, signal, sqlite3, sys
from kiosk.ledger.ledger import Ledger

source, connect = pathlib.Path(sys.argv[1]), sqlite3.connect
for last in itertools.count():
    folder = shutil.copytree(source, source.with_name(f"killed-{last}"))
    if not os.fork():
        seen = itertools.count()

        def watched(path, **options):
            db = connect(path, **options)
            if "mode=rw" in str(path):
                db.execute("PRAGMA cache_size = 1")  # so that half-done work reaches the file
                db.set_trace_callback(lambda _: next(seen) == last and os.kill(os.getpid(), 9))
            return db

        sqlite3.connect = watched
        Ledger(folder)
        os._exit(0)
    if not os.WIFSIGNALED(status := os.wait()[1]):
        sys.exit(status)
"""


def test_a_kill_at_any_statement_of_the_upgrade_loses_nothing(tmp_path, pytestconfig):
    before = audit(source := load(FIRST_FORMAT, tmp_path / "source"))
    command = [sys.executable, "-c", KILLED_AT_EACH_STATEMENT, source]
    subprocess.run(command, cwd=pytestconfig.rootpath, check=True)
    formats = Counter()
    for folder in tmp_path.glob("killed-*"):
        with database.reading(folder, upgraded=False) as db:
            formats[schema.version_of(db)] += 1
        Ledger(folder).close()
        assert audit(folder) == before
    assert formats[1] > len(schema.MIGRATIONS[1])
    assert formats[len(schema.MIGRATIONS)] > 1


@pytest.mark.skipif(not Path("/proc/self/io").exists(), reason="needs Linux's count of bytes read")
def test_the_upgrade_at_a_start_does_not_read_the_long_tables(tmp_path):
    def bytes_read():
        return int(Path("/proc/self/io").read_text().split()[1])

    load(FIRST_FORMAT, tmp_path)
    for table in ("money", "rounds", "log"):
        columns = ", ".join(row[1] for row in query(tmp_path, f"PRAGMA table_info({table})")[1:])
        copies = "WITH n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 100000)"
        query(
            tmp_path,
            f"{copies} INSERT INTO {table} SELECT NULL, {columns} FROM {table}, n WHERE id = 1",
        )
    before = bytes_read()
    Ledger(tmp_path).close()
    assert bytes_read() - before < 1_500_000 < (tmp_path / FILE_NAME).stat().st_size / 8
    assert query(tmp_path, "PRAGMA user_version") == [(len(schema.MIGRATIONS),)]
