"""A short seeded power-cut run, and proof that it can fail."""

import subprocess
import sys

import pytest


@pytest.fixture
def run(pytestconfig):
    def run(*flags):
        command = [sys.executable, "-m", "benchmarks.power_cut", "--lanes", "1", *flags]
        return subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)

    return run


@pytest.mark.parametrize("seed", ["0", "1"])
def test_nothing_shown_is_lost_and_nothing_is_paid_twice(run, seed):
    done = run("--kills", "10", "--seed", seed)
    assert done.returncode == 0, done.stderr
    assert "10  kills\n" in done.stdout


@pytest.mark.parametrize(
    ("sabotage", "complaints"),
    [
        ("removed-commit", ("verify failed", "shown, and never booked")),
        ("blind-retry", ("told to pay a batch again",)),
    ],
)
def test_it_catches_a_fault_put_in_on_purpose(run, sabotage, complaints):
    done = run("--kills", "400", "--seed", "2", "--sabotage", sabotage)
    assert done.returncode == 1
    assert any(complaint in done.stderr for complaint in complaints), done.stderr
