"""Synthesises the cabinet's sounds: python tools/sounds.py FOLDER.

The classic ones go in the folder, and each other theme's in a folder of its name.
"""

import math
import sys
import wave
from array import array
from collections.abc import Sequence
from pathlib import Path
from random import Random

RATE = 24_000
PEAK = 0.3  # three at their loudest still do not clip
FADE_SECONDS = 0.003  # an abrupt edge would click

Samples = list[float]
Partials = Sequence[tuple[float, float]]  # multiple of the pitch, and strength
Sounds = dict[str, tuple[Samples, float]]  # each with its share of the peak level

CHIME: Partials = ((1, 1), (2, 0.4), (3, 0.16), (4.1, 0.06))
BRASS: Partials = ((1, 1), (2, 0.6), (3, 0.45), (4, 0.25), (5, 0.14))
METAL: Partials = ((1, 1), (1.51, 0.7), (2.32, 0.5), (3.17, 0.3))
WOOD: Partials = ((1, 1), (2.7, 0.25))
SQUARE: Partials = tuple((n, 1 / n) for n in range(1, 16, 2))
# An upright piano whose strings are a little out of tune with each other.
PIANO: Partials = ((1, 1), (1.009, 0.8), (2, 0.55), (2.02, 0.45), (3.01, 0.35), (4.04, 0.2))
BANJO: Partials = ((1, 0.7), (2, 1), (3, 0.8), (4, 0.6), (5, 0.5), (6, 0.3), (7, 0.25))
BELL: Partials = ((1, 1), (1.004, 0.6), (2.76, 0.5), (5.4, 0.2))
MIDDLE_C, MAJOR_SCALE = 60, (0, 2, 4, 5, 7)
STRIDE = ((-12,), (0, 4, 7), (-17,), (0, 4, 9))  # a ragtime left hand


def note(key: float, seconds: float, partials: Partials = CHIME, decay: float = 5) -> Samples:
    """`key` is a MIDI note number."""
    turn = 2 * math.pi * 440 * 2 ** ((key - 69) / 12) / RATE
    audible = [(m, strength) for m, strength in partials if m * turn < math.pi]
    length = round(seconds * RATE)
    return faded(
        [
            math.exp(-decay * n / length) * sum(s * math.sin(m * turn * n) for m, s in audible)
            for n in range(length)
        ]
    )


def rustle(seconds: float, brightness: float, swell: float, seed: int = 0) -> Samples:
    """Filtered noise, loudest `swell` of the way through."""
    noise, length = Random(seed), round(seconds * RATE)
    low = rumble = 0.0
    samples = []
    for n in range(length):
        low += brightness * (noise.uniform(-1, 1) - low)
        rumble += 0.08 * (low - rumble)
        along = n / length
        level = along / swell if along < swell else ((1 - along) / (1 - swell)) ** 3
        samples.append(3 * (low - rumble) * level)
    return faded(samples)


def faded(samples: Samples) -> Samples:
    edge, last = FADE_SECONDS * RATE, len(samples) - 1
    return [value * min(1, n / edge, (last - n) / edge) for n, value in enumerate(samples)]


def mixed(*parts: tuple[float, Samples]) -> Samples:
    """Each part starts at its time, in seconds."""
    out = [0.0] * max(round(at * RATE) + len(samples) for at, samples in parts)
    for at, samples in parts:
        for n, value in enumerate(samples, round(at * RATE)):
            out[n] += value
    return out


def run(steps: Sequence[int], gap: float, partials: Partials = CHIME) -> Samples:
    """Notes in turn, in semitones above middle C."""
    return mixed(*((n * gap, note(MIDDLE_C + s, 0.4, partials)) for n, s in enumerate(steps)))


def chord(steps: Sequence[int], seconds: float, partials: Partials = CHIME) -> Samples:
    return [v * 0.6 for v in mixed(*((0, note(MIDDLE_C + s, seconds, partials)) for s in steps))]


def clinks(count: int, gap: float) -> Samples:
    scatter = Random(count)
    times = (n * gap + scatter.uniform(0, gap / 2) for n in range(count))
    return mixed(*((at, note(scatter.uniform(96, 102), 0.16, METAL)) for at in times))


def classic() -> Sounds:
    fanfare = mixed(
        (0, run((7, 7, 7, 12), 0.12, BRASS)),
        (0.66, run((7, 12, 16, 19), 0.12, BRASS)),
        (1.2, chord((0, 12, 16, 19, 24), 1.3, BRASS)),
        (1.2, run((24, 28, 31, 36, 31, 36), 0.08)),
    )
    riffle = mixed(*((n * 0.024, rustle(0.03, 0.7, 0.1, n)) for n in range(26)))
    bets = {
        f"bet-{n}": (note(MIDDLE_C + 12 + step, 0.16), 0.7) for n, step in enumerate(MAJOR_SCALE, 1)
    }
    return bets | {
        "card": (rustle(0.16, 0.45, 0.35), 0.6),
        "flip": (mixed((0, rustle(0.05, 0.8, 0.2)), (0.03, note(55, 0.05, WOOD))), 0.7),
        "hold": (mixed((0, note(79, 0.06, WOOD)), (0.035, note(86, 0.1))), 0.7),
        "button": (note(74, 0.06, WOOD), 0.6),
        "coin": (mixed((0, clinks(2, 0.05)), (0.12, run((23, 28), 0.08))), 0.9),
        "chips": (mixed(*((n * 0.045, note(98 - n, 0.04, WOOD)) for n in range(3))), 0.6),
        "game-over": (mixed((0, run((12, 7, 3), 0.18, BRASS)), (0.54, chord((-5, 0), 0.9))), 0.8),
        "coin-out": (clinks(2, 0.04), 0.7),
        "count": (note(93, 0.045), 0.4),
        "win-small": (run((12, 16, 19), 0.08), 0.9),
        "win-medium": (
            mixed((0, run((12, 16, 19, 24, 19), 0.085)), (0.45, chord((16, 19, 24), 0.8))),
            1,
        ),
        "win-large": (fanfare, 1),
        "shuffle": (mixed((0, riffle), (0.66, rustle(0.25, 0.35, 0.3))), 0.6),
        "cash-out": (mixed((0, run((24, 19, 16, 12), 0.09)), (0.25, clinks(14, 0.07))), 0.9),
        "fault": (mixed((0, note(57, 0.22, BRASS, 2)), (0.24, note(52, 0.36, BRASS, 3))), 0.8),
    }


def beeps(steps: Sequence[int], each: float) -> Samples:
    """One square wave at a time, as a sound chip plays them."""
    return [value for s in steps for value in note(MIDDLE_C + s, each, SQUARE, 0.4)]


def retro() -> Sounds:
    climb = [step + key for key in (0, 5, 7, 12) for step in (0, 4, 7, 12, 7, 12)]
    bets = {f"bet-{n}": (beeps([12 + step], 0.07), 0.5) for n, step in enumerate(MAJOR_SCALE, 1)}
    return bets | {
        "card": (beeps([7], 0.035), 0.4),
        "flip": (beeps([0, 12], 0.02), 0.4),
        "hold": (beeps([19, 24], 0.035), 0.5),
        "button": (beeps([14], 0.03), 0.4),
        "coin": (beeps([16, 21, 28, 33], 0.055), 0.6),
        "chips": (beeps([26, 22, 26], 0.025), 0.4),
        "game-over": (beeps([12, 11, 10, 9, 4, 0, -5, -12], 0.11), 0.6),
        "coin-out": (beeps([31, 24], 0.03), 0.5),
        "count": (beeps([28], 0.025), 0.3),
        "win-small": (beeps([12, 16, 19, 24], 0.06), 0.6),
        "win-medium": (beeps(climb[6:], 0.045), 0.7),
        "win-large": (beeps([*climb, *[24, 28, 31, 36] * 3], 0.05), 0.7),
        "shuffle": (beeps(Random(0).choices(range(-12, 12), k=22), 0.025), 0.35),
        "cash-out": (beeps([*range(31, 11, -2)] * 2, 0.04), 0.6),
        "fault": (beeps([-14, -20] * 2, 0.12), 0.6),
    }


def saloon() -> Sounds:
    """It shares the classic sounds of cards and chips, which are paper and clay already."""

    def knock(key: int) -> Samples:
        return mixed((0, note(key, 0.07, WOOD, 7)), (0, rustle(0.02, 0.3, 0.1)))

    def tremolo(count: int) -> Samples:
        return mixed(*((n * 0.07, note(76 + n % 2 * 8, 0.3, PIANO)) for n in range(count)))

    bass = mixed(*((n * 0.26, chord(s, 0.3, PIANO)) for n, s in enumerate(STRIDE)))
    rag = mixed((0, bass), (0, run((15, 16, 19, 21, 19, 15, 16, 12), 0.13, PIANO)))
    till = mixed((0, knock(50)), (0.06, rustle(0.08, 0.9, 0.5)), (0.14, note(93, 0.5, BELL)))
    bets = {f"bet-{n}": (note(55 + s, 0.18, BANJO), 0.7) for n, s in enumerate((0, 4, 7, 9, 12), 1)}
    return bets | {
        "hold": (mixed((0, knock(62)), (0.05, knock(69))), 0.8),
        "button": (knock(57), 0.7),
        "coin": (mixed((0, clinks(3, 0.04)), (0.1, till)), 0.9),
        "count": (note(88, 0.04, WOOD), 0.4),
        "game-over": (run((7, 6, 5, 3, 0, -12), 0.15, PIANO), 0.8),
        "win-small": (run((-5, 2, 7, 11, 14), 0.05, BANJO), 0.9),
        "win-medium": (mixed((0, run((7, 9, 12, 15), 0.09, PIANO)), (0.36, tremolo(6))), 1),
        "win-large": (mixed((0, rag), (1.04, tremolo(9)), (1.7, chord(STRIDE[1], 0.6, PIANO))), 1),
        "cash-out": (mixed((0, till), (0.3, clinks(9, 0.07))), 0.9),
        "fault": (chord((-17, -16, -11), 0.5, PIANO), 0.8),
    }


def save(path: Path, samples: Samples, level: float) -> None:
    gain = 32767 * PEAK * level / max(map(abs, samples))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(array("h", (round(value * gain) for value in samples)).tobytes())


if __name__ == "__main__":
    for theme, sounds in (("", classic), ("retro", retro), ("saloon", saloon)):
        folder = Path(sys.argv[1], theme)
        folder.mkdir(parents=True, exist_ok=True)
        for name, (samples, level) in sounds().items():
            save(folder / f"{name}.wav", samples, level)
