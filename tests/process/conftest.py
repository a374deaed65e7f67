import json
import os
import select
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PATIENCE = 60
ENVIRONMENT = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYTHONPATH": str(ROOT)}


class Running:
    """A real process, talked to a line at a time."""

    def __init__(self, **options):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, **options)

    def send(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        return self

    def read(self):
        assert select.select([self.process.stdout], [], [], PATIENCE)[0], "it said nothing"
        line = self.process.stdout.readline().decode()
        assert line, self.process.stderr.read().decode()
        return line.strip()

    def state(self):
        return json.loads(self.send("state").read())

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds(state := self.state()):
            assert time.monotonic() < deadline, state
            time.sleep(0.02)
        return state

    def finish(self):
        self.output, self.errors = (
            text.decode() for text in self.process.communicate(b"", PATIENCE)
        )
        return self.process.returncode

    def kill(self):
        self.process.kill()
        return self.finish()


class Kiosk:
    """The command, with a config and a data folder of its own."""

    def __init__(self, folder):
        self.folder, self.config, self.data = folder, folder / "cabinet.toml", folder / "data"
        self.configure("")
        self.started = []

    def configure(self, toml):
        self.config.write_text(f'{toml}\n[screen]\nsize = "320x240"\n')

    def start(self, *arguments, **options):
        self.started.append(Running(**self.invocation(*arguments, **options)))
        return self.started[-1]

    def invocation(self, *arguments, entry=("-m", "kiosk"), **environment):
        """What `subprocess.Popen` needs. A variable given as None is removed."""
        places = ("--config", self.config, "--data", self.data)
        variables = os.environ | ENVIRONMENT | environment
        variables = {name: value for name, value in variables.items() if value is not None}
        command = [sys.executable, *entry, *map(str, (*arguments, *places))]
        return {"args": command, "cwd": self.folder, "env": variables}

    def run(self, *arguments, script="", **options):
        running = self.start(*arguments, **options).send(*script.splitlines())
        running.status = running.finish()
        assert "Traceback" not in running.errors
        return running

    def play(self, script, *arguments, **options):
        """The states that a script prints."""
        done = self.run(*arguments, "--mock", "--script", "-", script=script, **options)
        assert done.status == 0, done.errors
        return [json.loads(line) for line in done.output.splitlines()]

    def meters(self):
        return json.loads(self.run("meters", "--json").output)


@pytest.fixture
def kiosk(tmp_path):
    kiosk = Kiosk(tmp_path)
    yield kiosk
    # Cabinets before their emulators, or one might reopen a pty that another test has since made.
    for running in reversed(kiosk.started):
        if running.process.returncode is None:
            running.kill()
