"""Pages that ask one thing: a number, whether to go ahead, or to wait."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from kiosk.cabinet.page_content import LargeText, Page, Tone
from kiosk.errors import InputError
from kiosk.money import credits_phrase, with_money
from kiosk.service.menu_page import BACK, CANCEL, SAVE, Action, Key, MenuContext, MenuPage, T
from kiosk.text import sentence, tr


class NumberRange(Struct, frozen=True):
    """What a NumberPage lets its number be, and how it is written."""

    least: int
    most: int
    steps: Sequence[int] = (1, 10, 100, 1000)
    step_text: Callable[[int], str] = str
    value_text: Callable[[int], str] = str


class NumberPage(MenuPage):
    """Asks for a number. `done` is called with the page still open, and closes it."""

    def __init__(
        self,
        menu: MenuContext,
        title: str,
        about: str,
        allowed: NumberRange,
        value: int,
        done: Callable[[int], object],
        verb: str = SAVE,
    ) -> None:
        super().__init__(menu)
        self.value = value
        self._title = title
        self._about = about
        self._allowed = allowed
        self._done = done
        self._verb = verb
        self._step = 0

    def content(self) -> Page:
        return Page(self._title, (self._about,), LargeText(self._allowed.value_text(self.value)))

    def keys(self) -> Sequence[Key]:
        allowed, step = self._allowed, self._allowed.steps[self._step]
        less = partial(self._add, -step) if self.value > allowed.least else None
        more = partial(self._add, step) if self.value < allowed.most else None
        return [
            Key(CANCEL, self.menu.back),
            Key(tr("Less {step}", step=allowed.step_text(step)), less, repeats=True),
            Key(tr("More {step}", step=allowed.step_text(step)), more, repeats=True),
            Key(tr("Step"), self._next_step) if len(allowed.steps) > 1 else Key(),
            Key(self._verb, self.deal()),
        ]

    def deal(self) -> Action:
        return lambda: self._done(self.value)

    def _add(self, by: int) -> None:
        self.value = max(self._allowed.least, min(self._allowed.most, self.value + by))

    def _next_step(self) -> None:
        self._step = (self._step + 1) % len(self._allowed.steps)


class Question(MenuPage):
    """Text and its answers. They keep off Deal and Hold 5, so that a double tap does nothing."""

    def __init__(
        self,
        menu: MenuContext,
        title: str,
        text: Sequence[str],
        *answers: Key,
        tone: Tone = Tone.PLAIN,
        message: str = "",
    ) -> None:
        super().__init__(menu)
        self._content = Page(title, tuple(text), message=message, tone=tone)
        self._keys = [Key(CANCEL if answers else BACK, menu.back), Key(), *answers]

    def content(self) -> Page:
        return self._content

    def keys(self) -> Sequence[Key]:
        return self._keys


class WaitPage(Question):
    """Says what is being done in the background."""

    busy = True

    def __init__(self, menu: MenuContext, title: str, words: str) -> None:
        super().__init__(menu, title, [words], message=tr("Please wait"))

    def keys(self) -> Sequence[Key]:
        return () if self.busy else [self.back_key]  # the work failed


def worth(menu: MenuContext, amount: int) -> str:
    """An amount in credits, and in money too if the config has a currency."""
    return with_money(credits_phrase(amount), menu.settings.cabinet.currency, amount)


def back_saying(menu: MenuContext, words: str) -> None:
    menu.back()
    menu.say(words)


def wait_for(menu: MenuContext, title: str, words: str, work: Callable[[], Sequence[str]]) -> None:
    """Puts a WaitPage in the top page's place, and then the paragraphs that `work` returns."""

    def done(text: Sequence[str]) -> None:
        menu.open_instead(Question(menu, title, text, tone=Tone.GOOD, message=tr("Done")))

    menu.open_instead(WaitPage(menu, title, words))
    attempt(menu, work, done, partial(not_done, menu, title))


def attempt(
    menu: MenuContext,
    work: Callable[[], T],
    done: Callable[[T], object],
    failed: Callable[[str], object],
) -> None:
    """Does `work` in the background. Then `done` is given its result, or `failed` the reason."""

    def outcome() -> Callable[[], object]:
        try:
            return partial(done, work())
        except (InputError, OSError) as error:
            why = error.text if isinstance(error, InputError) else str(error)
            return partial(failed, sentence(why))

    menu.in_background(outcome, lambda then: then())


def not_done(menu: MenuContext, title: str, why: str) -> None:
    menu.open_instead(Question(menu, title, [why], tone=Tone.BAD, message=tr("Not done")))
