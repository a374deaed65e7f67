"""The service menu: a stack of open pages. It lies over the game, and leaves the game as it is."""

import traceback
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from hardware.signals import Pressed, Released, Signal, SwitchChanged
from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.controls import physical
from kiosk.cabinet.inputs import Focus, OpenMenu, Press, Typed
from kiosk.cabinet.outcome import CabinetEvent
from kiosk.cabinet.page_content import Tone
from kiosk.cabinet.state import Mode
from kiosk.cabinet.view import View
from kiosk.errors import InputError
from kiosk.service.menu_config import MenuConfig
from kiosk.service.menu_page import SOURCE, Action, Changes, HardwareTests, MenuContext, MenuPage, T
from kiosk.service.page_overlay import with_page
from kiosk.settings.model import Settings
from kiosk.text import sentence, tr

if TYPE_CHECKING:  # these and the pages are slow to load, so they wait until the menu opens
    from kiosk.operator_actions import Recorder
    from kiosk.pin_code import WrongTries
    from kiosk.room.link import BridgeStatus

TICK_SECONDS = 0.1
REPEAT_AFTER_SECONDS = 0.45
STUCK_SECONDS = 20.0
BUSY_SECONDS = 1800.0  # then it is given up on; checking a large backup can take minutes

InBackground = Callable[[Callable[[], Any], Callable[[Future[Any]], object]], None]


class Menu:
    """The loop calls `handle`, `tick`, `sounds` and `over`. Its pages see it as a MenuContext."""

    def __init__(
        self,
        menu_config: MenuConfig,
        hardware: HardwareTests,
        cabinet: "Recorder",
        in_background: InBackground,
        home: Callable[[MenuContext], MenuPage] | None = None,
    ) -> None:
        self.settings = menu_config.settings
        self.cabinet = cabinet
        self.hardware = hardware
        self.data = menu_config.data
        self.config = menu_config.config
        self.held_buttons: Mapping[str, float] = menu_config.held_buttons
        self.opened_by_anyone = False
        self.bridge_status: BridgeStatus | None = None
        self._menu_config = menu_config
        self._in_background = in_background
        self._home = home
        self._started_at = self.now
        self._tries: WrongTries | None = None
        self._pages: list[MenuPage] = []
        self._page_changes = 0
        self._said: tuple[str, Tone] | None = None
        self._sounds: tuple[CabinetEvent, ...] = ()
        self._repeating: Button | None = None
        self._touched_at = 0.0

    @property
    def now(self) -> float:
        return self._menu_config.clock()

    @property
    def opened(self) -> bool:
        return bool(self._pages)

    @property
    def takes_money(self) -> bool:
        return self._pages[-1].takes_money

    def handle(self, job: object) -> bool:
        """True if the job was for the menu alone. A signal goes to the top page, and is False."""
        match job:
            case OpenMenu() | Press(Button.SERVICE):
                self._open_or_close(by_anyone=isinstance(job, OpenMenu))
                return True
            case Press() if self._pages:
                self._press(job)
                return True
            case Typed() if self._pages:
                self._said, self._touched_at = None, self.now
                self._attempt(lambda: self._pages[-1].on_typed(job))
                return True
            case _ if isinstance(job, Signal):
                self._pass_to_page(job)
        return False

    def tick(self) -> None:
        if not self._pages:
            return
        top = self._pages[-1]
        if self.now - self._touched_at > (BUSY_SECONDS if top.busy else top.untouched_seconds):
            self._leave()
        else:
            self._attempt(self._repeat)
            self._attempt(top.tick)

    def sounds(self) -> tuple[CabinetEvent, ...]:
        """The sounds to play since it was last asked."""
        sounds, self._sounds = self._sounds, ()
        return sounds

    def over(self, view: View) -> View:
        """The view with the top page laid over it, if the menu is open."""
        if not self._pages:
            return view
        top = self._pages[-1]
        page, lamps = top.content(), top.lamps()
        if self._said:
            page = replace(page, message=self._said[0], tone=self._said[1])
        if lamps is None:
            lamps = {physical(self.settings.setup, button) for button in self._actions()}
        return with_page(view, page, top.keys(), lamps, self._focus)

    def open(self, page: MenuPage) -> None:
        self._pages.append(page)
        self._page_changed()

    def back(self) -> None:
        self._pages.pop().close()
        self._page_changed()
        if self._pages:
            self._pages[-1].resume()
        else:
            self.hardware.learn_coins(False)
            self.hardware.probe(None)
            self.sound(CabinetEvent.BUTTON)

    def open_instead(self, page: MenuPage) -> None:
        self._pages.pop().close()
        self.open(page)

    def say(self, words: str, tone: Tone = Tone.GOOD) -> None:
        self._said = words, tone

    def sound(self, event: CabinetEvent) -> None:
        self._sounds = (event,)

    def save(self, changes: Changes) -> None:
        from kiosk.operator_actions import save_settings

        self.adopt(save_settings(self.cabinet, SOURCE, self.config, changes))

    def adopt(self, saved: Settings) -> None:
        self.settings = self._menu_config.with_flags(saved)

    def log(self, kind: str, text: str) -> bool:
        return self.cabinet.log(kind, SOURCE, text)

    def end_run(self) -> None:
        self._menu_config.end_run()

    def in_background(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        page = self._pages[-1]

        def finish(result: Future[T]) -> None:
            if page.busy:
                page.busy, self._touched_at = False, self.now
            if self._pages[-1:] == [page]:
                self._attempt(lambda: then(result.result()))

        self._in_background(work, finish)

    @property
    def _focus(self) -> Focus:
        return Mode.SERVICE, self._page_changes

    def _open_or_close(self, by_anyone: bool) -> None:
        if not self._pages:
            from kiosk.pin_code import WrongTries
            from kiosk.service import access

            self._tries = self._tries or WrongTries(self.data, self._started_at)
            self.opened_by_anyone = by_anyone
            self.open(access.first_page(self, self._tries, self._enter))
            self.sound(CabinetEvent.BUTTON)
        elif not self._pages[-1].takes_buttons and not self._pages[-1].busy:
            self._leave()

    def _enter(self) -> MenuPage:
        from kiosk.service.home import home

        self.log("service", tr("The service menu was opened"))
        return (self._home or home)(self)

    def _press(self, press: Press) -> None:
        self._touched_at = self.now
        if not self._pages[-1].takes_buttons:
            if press.seen in (None, self._focus) and (action := self._actions().get(press.button)):
                self._said, self._repeating = None, press.button
                self.sound(CabinetEvent.BUTTON)
                self._attempt(action)
        elif press.seen is None:  # a script has no switch to close
            self._pass_to_page(Pressed(press.button))
            self._pass_to_page(Released(press.button))

    def _pass_to_page(self, signal: Signal) -> None:
        if self._pages:
            if self._pages[-1].takes_buttons and isinstance(signal, SwitchChanged) and signal.down:
                self._said, self._touched_at = None, self.now
            self._attempt(lambda: self._pages[-1].on_signal(signal))

    def _actions(self) -> dict[Button, Action]:
        top = self._pages[-1]
        actions = {button: key.action for button, key in zip(HOLDS, top.keys(), strict=False)}
        actions |= dict.fromkeys((Button.DEAL, Button.DRAW), top.deal())
        return {button: action for button, action in actions.items() if action}

    def _repeat(self) -> None:
        button = self._repeating
        if button not in HOLDS or (since := self.held_buttons.get(button)) is None:
            return
        key = dict(zip(HOLDS, self._pages[-1].keys(), strict=False)).get(button)
        kept_down = REPEAT_AFTER_SECONDS <= self.now - since < STUCK_SECONDS
        due = self.now - self._touched_at >= TICK_SECONDS
        if key and key.repeats and key.action and kept_down and due:
            self._touched_at = self.now
            key.action()

    def _attempt(self, action: Action) -> None:
        try:
            action()
        except InputError as error:
            first_fault, several, _ = error.text.partition("\n")
            self.say(sentence(first_fault if several else error.text), Tone.BAD)
        except Exception as error:  # a fault in one page must not stop the cabinet
            traceback.print_exc()
            self.say(tr("That did not work: {error}", error=repr(error)), Tone.BAD)

    def _page_changed(self) -> None:
        self._page_changes += 1
        self._said, self._repeating, self._touched_at = None, None, self.now

    def _leave(self) -> None:
        while self._pages:
            self._attempt(self.back)
