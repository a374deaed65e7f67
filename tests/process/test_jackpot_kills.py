"""A jackpot is paid exactly once, whichever statement of its round the cabinet is killed at."""

import subprocess
import sys
from collections import Counter

from kiosk.cabinet.state import Book
from kiosk.ledger.audit import audit
from kiosk.money import CREDIT

TOML = '[games.jacks-or-better]\nhands = 3\nprogressive = { hand = "royal-flush", rate = 7 }'
TWO_ROYALS = "Ts Js Qs Ks 2d  As 3d As"
KILLED_AT_EACH_STATEMENT = """
import itertools, os, pathlib, shutil, sys
from tests.rig import Cabinet

source = pathlib.Path(sys.argv[1])
for last in itertools.count():
    folder = shutil.copytree(source, source.with_name(f"killed-{last}"))
    if not os.fork():
        cabinet = Cabinet(sys.argv[2], game="jacks-or-better", data=folder).stack(sys.argv[3])
        db, seen = cabinet.ledger._db, itertools.count()
        db.execute("PRAGMA cache_size = 1")  # so that half-done work reaches the file
        db.set_trace_callback(lambda _: next(seen) == last and os.kill(os.getpid(), 9))
        cabinet.press("max_bet", "hold1", "hold2", "hold3", "hold4", "draw", "hold2")
        os._exit(0)
    if not os.WIFSIGNALED(status := os.wait()[1]):
        sys.exit(status)
"""


def test_a_kill_at_any_statement_pays_it_once(make_cabinet, tmp_path, pytestconfig):
    source = tmp_path / "source"
    cabinet = make_cabinet(TOML, game="jacks-or-better", data=source).insert(30)
    cabinet.stack("2c 4d 6h 8s Tc").press("max_bet", "hold1", "hold2", "hold3", "hold4", "hold5")
    cabinet.press("draw").close()
    command = [sys.executable, "-c", KILLED_AT_EACH_STATEMENT, source, TOML, TWO_ROYALS]
    subprocess.run(command, cwd=pytestconfig.rootpath, check=True)
    found = Counter()
    for folder in tmp_path.glob("killed-*"):
        audit(folder)
        cabinet = make_cabinet(TOML, game="jacks-or-better", data=folder)
        moment = "open" if cabinet.view.in_round else "paid" if cabinet.credits > 15 else "undealt"
        found[moment] += 1
        if moment == "undealt":
            cabinet.stack(TWO_ROYALS).press("max_bet")
        if moment != "paid":
            held = cabinet.shown["hands"][0]["held"]
            cabinet.press(*(f"hold{n}" for n in range(1, 5) if n not in held), "draw")
        meters = audit(folder)[Book.COIN]
        # Two royal flushes, and 7% of two stakes of 15.
        assert meters.credits == meters.total("won") == 8000 * CREDIT + 210
        assert meters.jackpots == {"jacks-or-better": 0}
        cabinet.close()
    assert min(found[moment] for moment in ("undealt", "open", "paid")) > 1
