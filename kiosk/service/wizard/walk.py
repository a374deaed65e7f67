"""Leads through the panel's steps, on controls that the cabinet does not know yet."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from math import ceil

from msgspec.structs import replace

from hardware.panel import PROBE_DEVICE
from hardware.signals import Fault, Mended, Signal, Touched
from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.menu_page import Page, Tone
from kiosk.cabinet.outcome import CabinetEvent
from kiosk.service.page_base import Changes, Key, MenuContext, MenuPage
from kiosk.service.wizard.draft import Draft, pins_to_probe
from kiosk.service.wizard.touches import HOLD_SECONDS, Control, Gesture, Touches, pin_list

WARNING_SECONDS = 20


class Step(ABC):
    """One page. It never changes, so going back a step undoes whatever came of it."""

    timeout = 180.0  # seconds, until `expire`
    counts_down = False  # its own page shows the time left
    on_letting_go = "go back a step"

    def __init__(self, walk: "Walk", draft: Draft | None = None) -> None:
        self.walk = walk
        self.draft = draft or Draft()

    @property
    def driven_pin(self) -> int | None:
        return None

    @abstractmethod
    def page(self) -> Page: ...

    def keys(self) -> Sequence[Key]:
        """Worked by the Hold buttons that have been learnt."""
        return ()

    def key_under(self, control: Control) -> Key:
        keys: dict[Button | None, Key] = dict(zip(HOLDS, self.keys(), strict=False))
        return keys.get(self.draft.button_on(control), Key())

    def pressed(self, control: Control) -> None:
        if act := self.key_under(control).act:
            act()

    def held(self) -> None:
        self.walk.back()

    def expire(self) -> None:
        self.walk.leave()


class Walk(MenuPage):
    takes_buttons = True

    def __init__(self, desk: MenuContext, first: Callable[["Walk"], Step]) -> None:
        self.desk = desk
        self.touches = Touches()
        self._fault = ""
        self._remark: tuple[str, Tone] | None = None
        self._driven_pin: int | None = None
        self._steps = [first(self)]
        self._arrived_at = desk.now
        if desk.bench.has_pins:
            desk.bench.probe(pins_to_probe(desk.settings))

    @property
    def seconds_left(self) -> int:
        return max(0, ceil(self._arrived_at + self._steps[-1].timeout - self.desk.now))

    def go(self, step: Step) -> None:
        self._steps.append(step)
        self._arrive()

    def back(self) -> None:
        if len(self._steps) == 1:
            self.leave()
        else:
            self._steps.pop()
            self._arrive()

    def leave(self) -> None:
        self.desk.back()

    def say(self, words: str, tone: Tone = Tone.GOOD) -> None:
        """Until the next answer. Unlike the desk's, it gives way to any warning."""
        self._remark = words, tone

    def save(self, changes: Changes) -> None:
        self.desk.save(changes)
        self.leave()
        self.desk.say("The panel is saved.")

    def page(self) -> Page:
        step, now = self._steps[-1], self.desk.now
        page = step.page()
        if (self.touches.held_for(now) or 0) >= HOLD_SECONDS:
            return replace(page, message=f"Let go now to {step.on_letting_go}.", tone=Tone.GOOD)
        if trouble := self.stuck_switch() or self._fault:
            return replace(page, message=trouble, tone=Tone.BAD)
        if not step.counts_down and self.seconds_left <= WARNING_SECONDS:
            return replace(page, message=f"Leaving in {self.seconds_left} s, with nothing saved.")
        if self._remark and page.tone is not Tone.BAD:
            return replace(page, message=self._remark[0], tone=self._remark[1])
        return page

    def stuck_switch(self, among: Collection[Control] | None = None) -> str:
        for control in self.touches.stuck(self.desk.now):
            if among is None or control in among:
                button = self._steps[-1].draft.button_on(control)
                name = f"{button.caption}, on {control}," if button else f"The switch on {control}"
                return f"{name} is stuck down, or is wired to its NC terminal."
        return ""

    def keys(self) -> Sequence[Key]:
        return self._steps[-1].keys()

    def lamps(self) -> Collection[Button]:
        return ()

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Touched):
            if gesture := self.touches.hear(signal, self.desk.now):
                self._answer(gesture, self.touches.together)
        elif isinstance(signal, Fault | Mended) and signal.device == PROBE_DEVICE:
            self._fault = signal.text if isinstance(signal, Fault) else ""

    def tick(self) -> None:
        if not self.seconds_left and self.touches.held_for(self.desk.now) is None:
            self._steps[-1].expire()

    def close(self) -> None:
        self._drive(None)
        self.desk.bench.probe(None)

    def _answer(self, gesture: Gesture, controls: list[Control]) -> None:
        self.desk.sound(CabinetEvent.BUTTON)
        self._remark = None
        match gesture:
            case Gesture.PRESS:
                self._steps[-1].pressed(controls[0])
            case Gesture.HOLD:
                self._steps[-1].held()
            case Gesture.CLASH:
                pins = pin_list(int(control.name) for control in controls)
                advice = "Press one button at a time, or look for a short."
                self.say(f"{pins} closed together. {advice}", Tone.BAD)

    def _arrive(self) -> None:
        self._arrived_at, self._remark = self.desk.now, None
        self._drive(self._steps[-1].driven_pin)

    def _drive(self, pin: int | None) -> None:
        if pin != self._driven_pin:
            self._driven_pin = pin
            self.desk.bench.drive(pin)
