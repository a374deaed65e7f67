"""The power-cut run's player. A script ends at a refused line, so it sends none."""

from random import Random
from typing import Any

from benchmarks.jackpot_table import JACKPOT, JACKPOT_TABLE
from kiosk.engine.game import Wager
from kiosk.money import CREDIT
from kiosk.settings.document import Document
from kiosk.settings.load import settings_from

GAMES = settings_from(Document("cabinet.toml", JACKPOT_TABLE)).setup.games
ON_THE_JACKPOT = 0.15  # its share of the changes of game
Shown = dict[str, Any]


def next_line(state: Shown, rng: Random) -> str:
    """A script line for a cabinet that printed this `state`."""
    lit = state["lit"]
    if state["in_round"]:
        return f"press {rng.choice(lit + ['deal'] * 3 * ('deal' in lit))}"
    if state["mode"] != "play":
        return "press deal"
    doubles = [key for key, label in state["soft_keys"].items() if label == "Double up"]
    game = JACKPOT if rng.random() < ON_THE_JACKPOT else rng.choice(list(GAMES))
    lines = [
        f"game {game}",
        "press cash_out",
        "press bet",
        "press max_bet",
        *["press deal"] * 5,
    ]
    lines += [rng.choice(wagers)] * 2 if (wagers := _affordable_wagers(state)) else []
    return rng.choice(lines + [f"press {key}" for key in doubles] * 4)


def _affordable_wagers(state: Shown) -> list[str]:
    """The script lines that change the hands or a side bet, and will not be refused."""
    game, credits = GAMES[state["game"]], state["credits"]
    counts = game.hand_counts() if len(game.hand_counts()) > 1 else ()
    needed = game.credits_needed(Wager(round(state["bet"] * CREDIT))) / CREDIT
    spare = credits - needed - sum(state.get("side_bets", {}).values())
    sides = [f"side {name} 1" for name in game.side_bet_sizes() if spare >= 1]
    return [f"hands {count}" for count in counts if count <= credits] + sides
