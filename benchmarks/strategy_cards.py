"""How good, quick and small strategy cards are: python -m benchmarks.strategy_cards --help."""

import json
import os
import shlex
import sys
from argparse import ArgumentParser
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.odds import Cost, of_process
from kiosk.games.video_poker.built_in_hands import BUILT_IN
from kiosk.games.video_poker.pay_hands import OF_A_KIND, Form
from kiosk.games.video_poker.presets import PRESETS
from kiosk.games.video_poker.wild_cards import WILD_NAMES
from kiosk.odds.game_odds import best_return
from kiosk.settings.load import load

TARGET_LOSS, TARGET_RATIO = 0.05, 10  # points of return, and times the wall time of `kiosk par`
COLUMNS = "Game", "Perfect", "Lines", "Loss", "Time", "× par", "+ MB", "Short", "Loss", "× par"


def random_table(rng: Random) -> dict[str, Any]:
    """A built-in table with other wild cards, hands of its own, and rows changed or missing."""
    preset = json.loads(json.dumps(rng.choice(list(PRESETS.values()))))
    own, pays = preset.get("own_hands", {}), preset["pays"]
    wild = rng.choice([preset.get("wild", "none"), rng.choice(list(WILD_NAMES.values()))])
    pays |= dict.fromkeys(rng.sample(list(BUILT_IN), rng.randint(0, 1)), 20)
    for key in ("own-a", "own-b", "own-c")[: rng.randint(0, 3)]:
        form = rng.choice(list(OF_A_KIND))
        natural = form is not Form.FIVE and rng.random() < 0.2
        own[key] = {"hand": form.value, "ranks": _some_ranks(rng), "natural": natural}
        if form is not Form.FIVE and rng.random() < 0.3:
            own[key]["kicker"] = _some_ranks(rng)
        pays[key] = {Form.PAIR: 2, Form.THREE: 6}.get(form, 100)
    spread = rng.choice([0.2, 0.5, 1])
    kept = {key: pay for key, pay in pays.items() if rng.random() > 0.1}
    varied = {
        key: (800 if isinstance(pay, list) else pay) * rng.lognormvariate(0, spread)
        for key, pay in kept.items()
    }
    return {"kind": "video-poker", "wild": wild, "own_hands": own, "pays": varied}


def _some_ranks(rng: Random) -> str:
    return " ".join(rng.sample("23456789TJQKA", rng.randint(1, 4)))


def write_random_table(path: Path, seed: int) -> str:
    """Writes a config of one table, scaled to return about 100%, and gives its name."""
    name, table = f"random-{seed}", random_table(Random(seed))
    _write(path, name, table, 1)
    game = load(path).games[name]
    par = best_return(game, game.bets[-1])
    assert par
    _write(path, name, table, par.value)
    return name


def _write(path: Path, name: str, table: dict[str, Any], divisor: float) -> None:
    pays = {key: max(0.01, round(pay / divisor, 2)) for key, pay in table["pays"].items()}
    path.write_text(f"games.{name} = {_toml(table | {'pays': pays})}", encoding="utf-8")


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + "}"
    return json.dumps(value)


def measure(game: str, config: Path, folder: Path, runs: int) -> bool:
    """Prints a game's row, and says whether it meets the targets."""
    output = folder / "output.json"
    commands = "par", "strategy", "strategy --short"
    costs: dict[str, list[Cost]] = {command: [] for command in commands}
    printed = {}
    for command in commands * runs:
        words = [sys.executable, "-m", "kiosk", *command.split(), game, "--json"]
        line = shlex.join([*words, "--config", str(config), "--data", str(folder)])
        costs[command].append(of_process(f"exec {line} > {shlex.quote(str(output))}"))
        printed[command] = json.loads(output.read_text())
    par, full, short = (Cost(*map(median, zip(*each, strict=True))) for each in costs.values())
    _, card, short_card = printed.values()
    loss, short_loss = (100 * (each["perfect"] - each["return"]) for each in (card, short_card))
    ratio, short_ratio = full.wall / par.wall, short.wall / par.wall
    met: bool = loss <= TARGET_LOSS and max(ratio, short_ratio) <= TARGET_RATIO
    _print_row(
        *(game, f"{card['perfect']:.4%}", len(card["lines"]), f"{loss:.4f}", f"{full.wall:.2f} s"),
        *(f"{ratio:.1f}", f"{max(full.megabytes, short.megabytes) - par.megabytes:.0f}"),
        *(len(short_card["lines"]), f"{short_loss:.4f}", f"{short_ratio:.1f}"),
        "" if met else "MISSED",
    )
    return met


def _print_row(name: str, *figures: object) -> None:
    print(f"{name:22}", *(f"{figure:>9}" for figure in figures), flush=True)


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "--random", type=int, default=0, metavar="N", help="N random tables instead"
    )
    parser.add_argument("--seed", type=int, default=1, help="that of the first random table")
    parser.add_argument("--runs", type=int, default=1, help="take the median of this many")
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        folder, tables = Path(name), dict.fromkeys(PRESETS, Path(os.devnull))
        if options.random:
            seeds = range(options.seed, options.seed + options.random)
            configs = {folder / f"{seed}.toml": seed for seed in seeds}
            # In another process, since a command's peak memory starts from its parent's.
            with get_context("spawn").Pool(1) as pool:
                names = pool.starmap(write_random_table, configs.items())
            tables = dict(zip(names, configs, strict=True))
        _print_row(*COLUMNS)
        met = [measure(game, config, folder, options.runs) for game, config in tables.items()]
    print(f"{sum(met)} of {len(met)} are within {TARGET_LOSS} points and {TARGET_RATIO} × par")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
