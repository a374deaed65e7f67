"""Sheets that ask one thing: a number, or whether to go ahead."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from hardware.system import Refused
from kiosk.cabinet.menu_page import LargeText, Page, Tone
from kiosk.errors import InputError
from kiosk.money import CREDIT, MOST_COIN_CREDITS, credits_phrase, credits_text, with_money
from kiosk.service.page_base import Act, Key, MenuContext, MenuPage
from kiosk.settings.model import Settings
from kiosk.text import sentence


@dataclass(frozen=True)
class Scale:
    least: int
    most: int
    steps: Sequence[int] = (1, 10, 100, 1000)
    text: Callable[[int], str] = str  # of a step
    words: Callable[[int], str] = str  # of the value


def credits_scale(settings: Settings, least: int, most: int = MOST_COIN_CREDITS * CREDIT) -> Scale:
    steps = [step * CREDIT for step in (1, 10, 100, 1000) if step * CREDIT <= most]
    steps += [CREDIT // 10, 1] * bool(most % CREDIT)
    return Scale(least, most, steps, credits_text, lambda amount: worth(settings, amount))


def worth(settings: Settings, amount: int) -> str:
    return with_money(credits_phrase(amount), settings.cabinet.currency, amount)


class Number(MenuPage):
    """`done` is called with the sheet still open, and closes it."""

    def __init__(
        self,
        desk: MenuContext,
        title: str,
        about: str,
        scale: Scale,
        value: int,
        done: Callable[[int], object],
        verb: str = "Save",
    ) -> None:
        self.value = value
        self._desk = desk
        self._title = title
        self._about = about
        self._scale = scale
        self._done = done
        self._verb = verb
        self._step = 0

    def page(self) -> Page:
        return Page(self._title, (self._about,), LargeText(self._scale.words(self.value)))

    def keys(self) -> Sequence[Key]:
        scale, value = self._scale, self.value
        step = scale.steps[self._step]
        less, more = (lambda: self._add(-step)), (lambda: self._add(step))
        return [
            Key("Cancel", self._desk.back),
            Key(f"Less {scale.text(step)}", less if value > scale.least else None, repeats=True),
            Key(f"More {scale.text(step)}", more if value < scale.most else None, repeats=True),
            Key("Step", self._next_step) if len(scale.steps) > 1 else Key(),
            Key(self._verb, self.deal()),
        ]

    def deal(self) -> Act:
        return lambda: self._done(self.value)

    def _add(self, by: int) -> None:
        self.value = max(self._scale.least, min(self._scale.most, self.value + by))

    def _next_step(self) -> None:
        self._step = (self._step + 1) % len(self._scale.steps)


class Question(MenuPage):
    """Its answers keep off the key that opened it, and off Deal, so a double tap does nothing."""

    def __init__(
        self,
        desk: MenuContext,
        title: str,
        text: Sequence[str],
        answers: Mapping[str, Act],
        tone: Tone = Tone.PLAIN,
        message: str = "",
    ) -> None:
        self._page = Page(title, tuple(text), message=message, tone=tone)
        self._keys = [Key("Cancel" if answers else "Back", desk.back), Key()]
        self._keys += [Key(label, act) for label, act in answers.items()]

    def page(self) -> Page:
        return self._page

    def keys(self) -> Sequence[Key]:
        return self._keys


class Working(MenuPage):
    busy = True

    def __init__(self, desk: MenuContext, title: str, words: str) -> None:
        self._desk = desk
        self._page = Page(title, (words,), message="Please wait")

    def page(self) -> Page:
        return self._page

    def keys(self) -> Sequence[Key]:
        return () if self.busy else [Key("Back", self._desk.back)]  # the work failed


def refuse_during_a_payout(desk: MenuContext) -> None:
    if desk.paying:
        raise InputError("A player's payout is under way. Wait for it to end.")


def finish(desk: MenuContext, words: str) -> None:
    desk.back()
    desk.say(words)


def slowly(desk: MenuContext, title: str, words: str, work: Callable[[], Sequence[str]]) -> None:
    """Takes the top sheet's place, and ends with the paragraphs that `work` returns."""

    def attempt() -> Question:
        try:
            return Question(desk, title, work(), {}, Tone.GOOD, "Done")
        except (InputError, Refused, OSError) as error:
            return Question(desk, title, [sentence(str(error))], {}, Tone.BAD, "Not done")

    desk.instead(Working(desk, title, words))
    desk.later(attempt, desk.instead)
