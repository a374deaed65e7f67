"""A slow card delays the result and nothing else, and a bouncing button draws no unseen hand."""

import threading
from collections import deque
from contextlib import closing
from random import Random

import pytest

from hardware.signals import Coin, Pressed, Released
from kiosk.buttons import Button
from kiosk.cabinet.inputs import Press
from kiosk.cabinet.press_gate import SECONDS_TO_SEE
from kiosk.cabinet.step import boot, step
from kiosk.cabinet.view import Update, view_of
from kiosk.ledger.ledger import Ledger
from kiosk.loop.dispatcher import Dispatcher
from kiosk.loop.main_loop import Inbox, MainLoop, Stop
from kiosk.loop.peripherals import Peripherals
from kiosk.loop.watchdog import Watchdog
from kiosk.loop.worker import Worker
from kiosk.money import CREDIT
from kiosk.screen.clock import Clock
from kiosk.screen.playback import Playback
from kiosk.service.menu_config import MenuConfig
from tests.rig import settings_of

COMMIT_SECONDS, TICK = 0.2, 0.005


class SlowCabinet:
    """The real playback and rules on a fake clock, with commits that take their turns."""

    def __init__(self, cabinet, commit_seconds):
        self.cabinet, self.commit_seconds = cabinet, commit_seconds
        self.playback = Playback(view_of(cabinet.setup, cabinet.state), lambda sound: None)
        self.now, self.waiting, self.begun_at = 0.0, deque(), 0.0
        self.seen_whole = 0.0  # seconds that the dealt hand has been on show
        self.drawn_after = []  # the same, at each press that drew
        self.wait(1)

    def tap(self, button, then):
        if press := self.playback.admit(Button(button), self.now):
            self.begun_at = self.begun_at if self.waiting else self.now
            self.waiting.append((press, self.seen_whole))
        self.wait(then)

    def wait(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            while self.waiting and self._changes_nothing(self.waiting[0][0]):
                self.waiting.popleft()
            if self.waiting and self.now >= self.begun_at + self.commit_seconds:
                self._commit(*self.waiting.popleft())
            shown = self.playback.shown(Clock(self.now))
            self.playback.gate.presented(None if shown.motion else shown.view, self.now)
            whole = shown.view.in_round and not shown.motion
            self.seen_whole = self.seen_whole + TICK if whole else 0

    def _changes_nothing(self, press):
        state = self.cabinet.state
        return step(self.cabinet.setup, state, press, Random(0)).state == state

    def _commit(self, press, seen_whole):
        cabinet, was_open = self.cabinet, self.cabinet.state.open_play
        cabinet.give(press)
        if was_open and not cabinet.state.open_play:
            self.drawn_after.append(seen_whole)
        update = Update(view_of(cabinet.setup, cabinet.state), cabinet.events)
        self.playback.show(update, self.now)
        self.begun_at = self.now


@pytest.mark.parametrize("commit_seconds", [0, COMMIT_SECONDS])
@pytest.mark.parametrize("gap", [0.005, 0.02, 0.05, 0.1, 0.14, 0.21])
def test_a_bouncing_deal_button_never_draws_an_unseen_hand(make_cabinet, commit_seconds, gap):
    slow = SlowCabinet(make_cabinet(game="jacks-or-better").insert(100), commit_seconds)
    while slow.now < 4:
        slow.tap("deal", then=gap)
    assert len(slow.drawn_after) > 1
    assert min(slow.drawn_after) >= SECONDS_TO_SEE


def test_holds_and_a_draw_that_outrun_the_disk_all_count(make_cabinet):
    cabinet = make_cabinet(game="jacks-or-better").insert(1).stack("Ks Kd Kc 4h 4s  2c 3d 7h 8s 9c")
    slow = SlowCabinet(cabinet, COMMIT_SECONDS)
    slow.tap("deal", then=2)
    for button in ("hold1", "hold2", "hold3", "hold4", "hold5", "deal"):
        slow.tap(button, then=0.03)
    assert len(slow.waiting) == 6
    slow.wait(2)
    assert cabinet.state.win == 9 * CREDIT


class StalledDisk(Ledger):
    def __init__(self, folder):
        super().__init__(folder)
        self.moving, self.stalled = threading.Event(), threading.Event()
        self.moving.set()

    def commit(self, *arguments):
        if not self.moving.is_set():
            self.stalled.set()
            assert self.moving.wait(30), "no frames were drawn during the commit"
        super().commit(*arguments)


class BusyPlayer:
    """A front end that stalls the disk after the deal, and plays on with one signal a frame."""

    on_show = None

    def __init__(self, inbox, disk):
        self.inbox, self.disk, self.view = inbox, disk, None
        self.to_do = [Pressed("hold2"), Released("hold2"), Coin("slot", 7), Pressed("hold4")]

    def poll(self):
        return True

    def admit(self, button, at):
        return Press(button, self.view.focus)

    def show(self, update, now):
        if update.view.in_round and not self.view.in_round:
            self.disk.moving.clear()
            self.inbox.put(Pressed("hold1"))
        self.view = update.view

    def draw(self, now, idle, waiting):
        if self.disk.stalled.is_set():
            self.inbox.put(self.to_do.pop(0) if self.to_do else Stop())
        return now


def test_frames_go_on_during_a_commit_and_what_arrives_then_is_kept(tmp_path):
    inbox, settings = Inbox(), settings_of()
    peripherals = Peripherals(settings, inbox.put, mock=True, cautious=False)
    with closing(StalledDisk(tmp_path)) as disk:
        worker, start = Worker(inbox.put), boot(settings.setup, disk.state, "jacks-or-better")
        menu_config = MenuConfig(settings, tmp_path / "cabinet.toml", tmp_path)
        dispatcher = Dispatcher(menu_config, disk, start, Random(0), peripherals, worker, inbox.put)
        dispatcher.begin()
        worker.start(dispatcher)
        worker.submit(Coin("slot", 1))
        worker.submit(Press(Button.DEAL))
        player = BusyPlayer(inbox, disk)
        MainLoop(inbox, worker, player, Watchdog(), settings).run()
        assert not player.view.table.hands[0].held and not player.view.credits
        disk.moving.set()
        worker.close()
    with closing(Ledger(tmp_path)) as reopened:
        assert reopened.state.credits == 7 * CREDIT
        assert reopened.state.play.round.held == {0, 1, 3}
