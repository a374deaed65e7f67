"""The stack of open sheets. It lies over the game, and leaves the game as it is."""

import traceback
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from hardware.signals import FoundDown, Pressed, Released, Signal, Touched
from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.controls import physical
from kiosk.cabinet.inputs import Focus, Input, Press
from kiosk.cabinet.menu_page import Tone
from kiosk.cabinet.outcome import CabinetEvent
from kiosk.cabinet.state import Mode
from kiosk.cabinet.view import View
from kiosk.errors import InputError
from kiosk.service.cover import covered
from kiosk.service.menu_config import MenuConfig, Recorder
from kiosk.service.page_base import Act, Changes, HardwareTests, Key, MenuContext, MenuPage, T
from kiosk.text import sentence

if TYPE_CHECKING:
    from kiosk.service.pin import Tries

TICK_SECONDS = 0.1
REPEAT_AFTER_SECONDS = 0.45
STUCK_SECONDS = 20.0
BUSY_SECONDS = 1800.0  # then it is given up on; checking a large backup can take minutes
SOURCE = "service menu"

Later = Callable[[Callable[[], Any], Callable[[Future[Any]], object]], None]


class Menu:
    def __init__(
        self,
        menu_config: MenuConfig,
        bench: HardwareTests,
        books: Recorder,
        later: Later,
        home: Callable[[MenuContext], MenuPage] | None = None,
    ) -> None:
        self.settings = menu_config.settings
        self.bench = bench
        self.data: Path = menu_config.data
        self.config: Path = menu_config.config
        self.opened_by_anyone = False
        self._menu_config = menu_config
        self._books = books
        self._later = later
        self._home = home
        self._started_at = self.now
        self._tries: Tries | None = None
        self._sheets: list[MenuPage] = []
        self._turns = 0  # of the top sheet
        self._said: tuple[str, Tone] | None = None
        self._sounds: list[CabinetEvent] = []
        self._down: dict[str, float] = {}
        self._repeating: Button | None = None
        self._touched_at = 0.0

    @property
    def now(self) -> float:
        return self._menu_config.clock()

    @property
    def opened(self) -> bool:
        return bool(self._sheets)

    @property
    def takes_money(self) -> bool:
        return self._sheets[-1].takes_money

    @property
    def paying(self) -> bool:
        return self._books.paying

    @property
    def held_down(self) -> Mapping[str, float]:
        return self._down

    def knock(self, by_anyone: bool) -> None:
        """Opens the menu, or closes it."""
        if not self._sheets:
            from kiosk.service import gate, pin  # hashlib is slow to load, and large

            self._tries = self._tries or pin.Tries(self.data, self._started_at)
            self.opened_by_anyone = by_anyone
            self.open(gate.first_sheet(self, self._tries, self._enter))
            self.sound(CabinetEvent.BUTTON)
        elif not self._sheets[-1].takes_buttons and not self._sheets[-1].busy:
            self._leave()

    def press(self, press: Press) -> None:
        self._touched_at = self.now
        if not self._sheets[-1].takes_buttons:
            if press.seen in (None, self._focus) and (act := self._acts().get(press.button)):
                self._said, self._repeating = None, press.button
                self.sound(CabinetEvent.BUTTON)
                self._attempt(act)
        elif press.seen is None:  # a script has no switch to close
            self.hear(Pressed(press.button))
            self.hear(Released(press.button))

    def hear(self, signal: Signal) -> None:
        match signal:
            case Pressed(button) | FoundDown(button):
                self._down[button] = self.now
            case Released(button):
                self._down.pop(button, None)
        if self._sheets:
            if self._sheets[-1].takes_buttons and isinstance(signal, Touched) and signal.down:
                self._said, self._touched_at = None, self.now
            self._attempt(lambda: self._sheets[-1].hear(signal))

    def tick(self) -> None:
        if not self._sheets:
            return
        sheet = self._sheets[-1]
        timeout = BUSY_SECONDS if sheet.busy else sheet.untouched_seconds
        if self.now - self._touched_at > timeout:
            self._leave()
        else:
            self._attempt(self._repeat)
            self._attempt(sheet.tick)

    def sounds(self) -> tuple[CabinetEvent, ...]:
        """Those since it was last asked."""
        sounds, self._sounds = self._sounds, []
        return tuple(sounds)

    def over(self, view: View) -> View:
        if not self._sheets:
            return view
        sheet = self._sheets[-1]
        page, lamps = sheet.page(), sheet.lamps()
        if self._said:
            page = replace(page, message=self._said[0], tone=self._said[1])
        if lamps is None:
            lamps = {physical(self.settings.setup, button) for button in self._acts()}
        return covered(view, page, sheet.keys(), lamps, self._focus)

    def open(self, sheet: MenuPage) -> None:
        self._sheets.append(sheet)
        self._turn()

    def back(self) -> None:
        self._sheets.pop().close()
        self._turn()
        if self._sheets:
            self._sheets[-1].resume()
        else:
            self.bench.learn_coins(False)
            self.bench.probe(None)
            self.sound(CabinetEvent.BUTTON)

    def instead(self, sheet: MenuPage) -> None:
        self._sheets.pop().close()
        self.open(sheet)

    def say(self, words: str, tone: Tone = Tone.GOOD) -> None:
        self._said = words, tone

    def sound(self, notice: CabinetEvent) -> None:
        self._sounds = [notice]

    def save(self, changes: Changes) -> None:
        from kiosk.service import pin
        from kiosk.settings import editing

        self.settings = self._menu_config.with_flags(editing.save(self.config, changes))
        for path, value in changes.items():
            shown = "removed" if value is None else "set" if path == pin.KEY else value
            self._books.log("setting", SOURCE, f"{'.'.join(map(str, path))}: {_plain(shown)}")

    def book(self, given: Input) -> None:
        self._books.book(given)

    def log(self, kind: str, text: str) -> bool:
        return self._books.log(kind, SOURCE, text)

    def later(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        sheet = self._sheets[-1]

        def finish(result: Future[T]) -> None:
            if sheet.busy:
                sheet.busy, self._touched_at = False, self.now
            if self._sheets[-1:] == [sheet]:
                self._attempt(lambda: then(result.result()))

        self._later(work, finish)

    @property
    def _focus(self) -> Focus:
        return Mode.SERVICE, self._turns

    def _enter(self) -> MenuPage:
        from kiosk.service.home import home

        self.log("service", "The service menu was opened")
        return (self._home or home)(self)

    def _acts(self) -> dict[Button, Act]:
        sheet = self._sheets[-1]
        acts = {button: key.act for button, key in zip(HOLDS, sheet.keys(), strict=False)}
        acts |= dict.fromkeys((Button.DEAL, Button.DRAW), sheet.deal())
        return {button: act for button, act in acts.items() if act}

    def _repeat(self) -> None:
        button = self._repeating
        if button not in HOLDS or (since := self._down.get(button)) is None:
            return
        key = dict(zip(HOLDS, self._sheets[-1].keys(), strict=False)).get(button, Key())
        kept_down = REPEAT_AFTER_SECONDS <= self.now - since < STUCK_SECONDS
        due = self.now - self._touched_at >= TICK_SECONDS
        if key.repeats and key.act and kept_down and due:
            self._touched_at = self.now
            key.act()

    def _attempt(self, act: Act) -> None:
        try:
            act()
        except InputError as error:
            self.say(sentence(str(error).split("\n")[0]), Tone.BAD)
        except Exception as error:  # a fault in one sheet must not stop the till
            traceback.print_exc()
            self.say(f"That did not work: {error!r}", Tone.BAD)

    def _turn(self) -> None:
        self._turns += 1
        self._said, self._repeating, self._touched_at = None, None, self.now

    def _leave(self) -> None:
        while self._sheets:
            self._attempt(self.back)


def _plain(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case list() | tuple():
            return ", ".join(map(_plain, value))
        case dict():
            return ", ".join(f"{key} {_plain(inner)}" for key, inner in value.items())
    return str(value)
