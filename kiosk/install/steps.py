"""A plan is a list of steps, which can be shown, or carried out as a whole or not at all."""

import fcntl
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from kiosk.errors import InputError
from kiosk.install.file_changes import FileChanges

ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)  # SSH drops with the last


@dataclass(frozen=True)
class InstallStep:
    says: str
    does: Callable[[], object]
    final: bool = False  # it cannot be undone, so from here on nothing is


def carry_out(steps: Sequence[InstallStep], tree: FileChanges) -> None:
    with _alone(tree), _interruptible():
        try:
            for step in steps:
                print(step.says, flush=True)
                if step.final:
                    tree.undo.pop_all()
                step.does()
        except BaseException:
            for number in ENDINGS:  # a second Ctrl+C must not cut the undoing short
                signal.signal(number, signal.SIG_IGN)
            print("That did not finish. Undoing the steps before it.", flush=True)
            tree.undo.close()
            raise
        tree.undo.pop_all()


@contextmanager
def _alone(tree: FileChanges) -> Iterator[None]:
    tree.root.mkdir(parents=True, exist_ok=True)
    holder = os.open(tree.root, os.O_RDONLY)
    mask = os.umask(0o022)  # the cabinet's user must be able to read what root writes
    try:
        try:
            fcntl.flock(holder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError("another install is under way. Wait for it to end.") from None
        yield
    finally:
        os.umask(mask)
        os.close(holder)


@contextmanager
def _interruptible() -> Iterator[None]:
    before = {number: signal.getsignal(number) for number in ENDINGS}
    for number, handler in before.items():
        if handler != signal.SIG_IGN:  # as under nohup
            signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
