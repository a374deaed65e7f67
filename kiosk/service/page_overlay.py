"""Lays a page over the game, so that nothing of the table shows."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.inputs import Focus
from kiosk.cabinet.page_content import Page
from kiosk.cabinet.state import Mode
from kiosk.cabinet.view import SoftKey, View
from kiosk.service.menu_page import Key
from kiosk.text import tr


def with_page(
    view: View,
    page: Page,
    keys: Sequence[Key] = (),
    lit: Collection[Button] = (),
    focus: Focus = (Mode.SERVICE,),
) -> View:
    soft = [SoftKey(key.label, key.action is not None) for key in keys]
    return replace(
        view,
        mode=Mode.SERVICE,
        page=page,
        keys=(*soft, *[SoftKey()] * (len(HOLDS) - len(soft))),
        lit=tuple(button for button in Button if button in lit),
        focus=focus,
        table=None,
        prompt="",
        help_page=None,
        tiles=(),
        receipt=None,
        signing=None,
        remark="",
        hint_button=None,
        game_return="",
        accuracy="",
        button_names=((Button.DEAL, tr("Enter")),) if Button.DEAL in lit else (),
        hint_by_holding=False,
        asking=None,
        notice=None,
        lesson="",
        menu=None,
    )
