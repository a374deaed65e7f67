"""The panel wizard and its steps, worked by controls that the cabinet does not know yet."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from math import ceil

from msgspec.structs import replace

from hardware.panel import PROBE_DEVICE
from hardware.signals import Fault, Mended, Signal, SwitchChanged
from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.outcome import CabinetEvent
from kiosk.cabinet.page_content import Page, Tone
from kiosk.service.menu_page import Changes, Key, MenuContext, MenuPage
from kiosk.service.wizard.gestures import (
    HOLD_SECONDS,
    Control,
    Gesture,
    GestureReader,
    pin_list,
)
from kiosk.service.wizard.learnt_panel import LearntPanel, pins_to_probe
from kiosk.text import joined, tr

WARNING_SECONDS = 20


class WizardStep(ABC):
    """One question. It never changes, so going back a step undoes whatever came of it."""

    timeout = 180.0  # seconds, until `expire`
    counts_down = False  # its own page shows the time left
    hold_prompt = tr("Let go now to go back a step.")

    def __init__(self, wizard: "PanelWizard", learnt: LearntPanel | None = None) -> None:
        self.wizard = wizard
        self.learnt = learnt or LearntPanel()

    @property
    def driven_pin(self) -> int | None:
        return None

    @abstractmethod
    def content(self) -> Page: ...

    def keys(self) -> Sequence[Key]:
        """Its keys, which are worked by the Hold buttons that have been learnt."""
        return ()

    def key_under(self, control: Control) -> Key:
        keys: dict[Button | None, Key] = dict(zip(HOLDS, self.keys(), strict=False))
        return keys.get(self.learnt.button_on(control), Key())

    def on_press(self, control: Control) -> None:
        if action := self.key_under(control).action:
            action()
        elif button := self.learnt.button_on(control):
            idle = tr("{button} does nothing on this page.", button=button.caption)
            self.wizard.say(idle, Tone.PLAIN)
        else:
            advice = tr("That is {switch}. Answer on the Hold buttons.", switch=control.caption)
            self.wizard.say(advice, Tone.PLAIN)

    def on_hold(self) -> None:
        self.wizard.back()

    def expire(self) -> None:
        self.wizard.leave()


class PanelWizard(MenuPage):
    """The page that shows each step in turn, and passes gestures to it."""

    takes_buttons = True

    def __init__(self, menu: MenuContext, first: Callable[["PanelWizard"], WizardStep]) -> None:
        super().__init__(menu)
        wiring = menu.settings.panel.buttons if menu.opened else {}
        starters = (wiring[button] for button in (Button.HOLD5, Button.DEAL) if button in wiring)
        self.gestures = GestureReader(menu.now, just_pressed=starters)
        self._fault = ""
        self._remark: tuple[str, Tone] | None = None
        self._driven_pin: int | None = None
        self._steps = [first(self)]
        self._arrived_at = menu.now
        if menu.hardware.has_pins:
            menu.hardware.probe(pins_to_probe(menu.settings))

    @property
    def seconds_left(self) -> int:
        return max(0, ceil(self._arrived_at + self._steps[-1].timeout - self.menu.now))

    def go(self, step: WizardStep) -> None:
        self._steps.append(step)
        self._arrive()

    def go_instead(self, step: WizardStep) -> None:
        self._steps.pop()
        self.go(step)

    def back(self) -> None:
        if len(self._steps) == 1:
            self.leave()
        else:
            self._steps.pop()
            self._arrive()

    def leave(self) -> None:
        self.menu.back()

    def say(self, words: str, tone: Tone = Tone.GOOD) -> None:
        """Shows a message until the next answer. Unlike the menu's, it gives way to a warning."""
        self._remark = words, tone

    def save(self, changes: Changes) -> None:
        self.menu.save(changes)
        self.leave()
        self.menu.say(tr("The panel is saved."))

    def content(self) -> Page:
        step, now = self._steps[-1], self.menu.now
        page = step.content()
        if (self.gestures.held_for(now) or 0) >= HOLD_SECONDS:
            return replace(page, message=step.hold_prompt, tone=Tone.GOOD)
        if trouble := self.stuck_switch() or self._fault:
            return replace(page, message=trouble, tone=Tone.BAD)
        if not step.counts_down and self.seconds_left <= WARNING_SECONDS:
            warning = tr("Leaving in {seconds} s, with nothing saved.", seconds=self.seconds_left)
            return replace(page, message=warning)
        if self._remark and page.tone is not Tone.BAD:
            return replace(page, message=self._remark[0], tone=self._remark[1])
        return page

    def stuck_switch(self, among: Collection[Control] | None = None) -> str:
        for control in self.gestures.stuck(self.menu.now):
            if among is None or control in among:
                if button := self._steps[-1].learnt.button_on(control):
                    return tr(
                        "{button}, on {switch}, is stuck down, or is wired to its NC terminal.",
                        button=button.caption,
                        switch=control.caption,
                    )
                return tr(
                    "The switch on {switch} is stuck down, or is wired to its NC terminal.",
                    switch=control.caption,
                )
        return ""

    def keys(self) -> Sequence[Key]:
        return self._steps[-1].keys()

    def lamps(self) -> Collection[Button]:
        return ()

    def on_signal(self, signal: Signal) -> None:
        if isinstance(signal, SwitchChanged):
            if gesture := self.gestures.on_signal(signal, self.menu.now):
                self._answer(gesture, self.gestures.together)
        elif isinstance(signal, Fault | Mended) and signal.device == PROBE_DEVICE:
            self._fault = signal.text if isinstance(signal, Fault) else ""

    def tick(self) -> None:
        if not self.seconds_left and self.gestures.held_for(self.menu.now) is None:
            self._steps[-1].expire()

    def close(self) -> None:
        self._drive(None)
        self.menu.hardware.probe(None)

    def _answer(self, gesture: Gesture, controls: list[Control]) -> None:
        self.menu.sound(CabinetEvent.BUTTON)
        self._remark = None
        match gesture:
            case Gesture.PRESS:
                self._steps[-1].on_press(controls[0])
            case Gesture.HOLD:
                self._steps[-1].on_hold()
            case Gesture.OVERLAP:
                self.say(tr("Let go of {switch} first.", switch=controls[0].caption), Tone.BAD)
            case Gesture.CLASH:
                pins = pin_list(int(control.control) for control in controls)
                clash = tr("{pins} closed together.", pins=pins)
                advice = tr("Press one button at a time, or look for a short.")
                self.say(joined(" ", [clash, advice]), Tone.BAD)

    def _arrive(self) -> None:
        self._arrived_at, self._remark = self.menu.now, None
        self._drive(self._steps[-1].driven_pin)

    def _drive(self, pin: int | None) -> None:
        if pin != self._driven_pin:
            self._driven_pin = pin
            self.menu.hardware.drive(pin)
