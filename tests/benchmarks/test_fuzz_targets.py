import random

import pytest

from benchmarks.fuzz_targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_each_targets_own_assertions_hold_on_random_bytes(name):
    chance = random.Random(1)
    for _ in range(30):
        TARGETS[name](chance.randbytes(chance.randrange(1000)))
