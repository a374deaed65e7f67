"""The last page that the old panel works, before the wizard takes its pins."""

from collections.abc import Sequence

from kiosk.cabinet.page_content import Page
from kiosk.service.menu_page import Action, Key, MenuPage
from kiosk.service.wizard.steps import PanelWizard
from kiosk.service.wizard.switches import AskSwitch
from kiosk.text import tr

WITH_PINS = tr("Press each button when asked. GPIO pins, USB encoders and keyboards all work.")
NO_PINS = tr("Press each button when asked. USB encoders and keyboards both work.")


class Introduction(MenuPage):
    def content(self) -> Page:
        text = (
            WITH_PINS if self.menu.hardware.has_pins else NO_PINS,
            tr("To undo a step, hold any button until the screen says to let go."),
            tr("Nothing changes until you save at the end."),
        )
        return Page(tr("Learn the panel"), text)

    def keys(self) -> Sequence[Key]:
        return self.back_key, Key(), Key(), Key(), Key(tr("Start"), self.deal())

    def deal(self) -> Action:
        return lambda: self.menu.open_instead(PanelWizard(self.menu, AskSwitch))
