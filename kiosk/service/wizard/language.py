"""The wizard's first question, which any one button can answer in any language."""

from msgspec.structs import replace

from kiosk.cabinet.page_content import MOST_ROWS, Page, Row
from kiosk.languages import choices
from kiosk.service.wizard.gestures import Control
from kiosk.service.wizard.offer import Offer
from kiosk.service.wizard.steps import PanelWizard, WizardStep
from kiosk.text import tr


class AskLanguage(WizardStep):
    timeout = Offer.timeout
    counts_down = True
    hold_prompt = tr("Let go now to choose this language.")

    def __init__(self, wizard: PanelWizard, place: int = 0) -> None:
        super().__init__(wizard)
        self._choices = list(choices(wizard.menu.settings.folder).items())
        self._place = place % len(self._choices)

    def content(self) -> Page:
        first = self._place - self._place % MOST_ROWS
        rows = tuple(Row((name,)) for _, name in self._choices[first : first + MOST_ROWS])
        how = tr("Press any button for the next language. Hold one down to choose this language.")
        left, selected = str(self.wizard.seconds_left), self._place - first
        return Page(tr("Language"), rows=rows, selected=selected, position=left, message=how)

    def on_press(self, control: Control) -> None:
        following = AskLanguage(self.wizard, self._place + 1)
        self._show_in(following._code)
        self.wizard.go_instead(following)

    def on_hold(self) -> None:
        self.wizard.menu.save({("cabinet", "language"): self._code})
        self.wizard.go_instead(Offer(self.wizard))

    def expire(self) -> None:
        self._show_in(None)
        self.wizard.leave()

    @property
    def _code(self) -> str:
        return self._choices[self._place][0]

    def _show_in(self, code: str | None) -> None:
        """Changes the screen's language, and saves nothing."""
        settings = self.wizard.menu.settings
        self.wizard.menu.adopt(replace(settings, cabinet=replace(settings.cabinet, language=code)))
