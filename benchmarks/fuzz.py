"""Coverage-guided fuzzing of each parser. It needs the `fuzz` extra.

python -m benchmarks.fuzz TARGET [-max_total_time=SECONDS] [other libFuzzer flags]
"""

import sys

import atheris

with atheris.instrument_imports(include=["hardware"]):
    from benchmarks.fuzz_targets import TARGETS

LIMITS = ["-rss_limit_mb=256", "-max_len=4096", "-len_control=0", "-timeout=10"]

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    atheris.Setup([sys.argv[0], *LIMITS, *sys.argv[2:]], TARGETS[sys.argv[1]])
    atheris.Fuzz()
