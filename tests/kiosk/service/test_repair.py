from concurrent.futures import Future
from functools import partial

import pytest

from kiosk.buttons import Button
from kiosk.cabinet.inputs import Press
from kiosk.ledger import backups
from kiosk.ledger.errors import Damaged
from kiosk.ledger.file_names import FILE_NAME
from kiosk.ledger.ledger import Ledger
from kiosk.loop.out_of_order import NoLedger
from kiosk.service.menu import Menu
from kiosk.service.menu_config import MenuConfig
from kiosk.service.repair import Repair
from tests.rig import settings_of
from tests.service_rig import plain_words, words_on


def at_once(work, then):
    done = Future()
    done.set_result(work())
    then(done)


@pytest.mark.parametrize("row", [[], ["hold3"]], ids=["restore", "new books"])
def test_a_mended_ledger_is_not_offered_for_setting_aside(operator, row):
    operator.insert(9).close()
    backups.daily(operator.data, 1e9)
    (operator.data / FILE_NAME).write_bytes(b"\xff" * 5000)
    with pytest.raises(Damaged) as fault:
        Ledger(operator.data)
    menu_config = MenuConfig(settings_of(), operator.config, operator.data)
    menu = Menu(
        menu_config, operator.peripherals, NoLedger(), at_once, partial(Repair, fault.value)
    )
    for button in ["service", *row, "hold5", "hold3", "hold1"]:
        menu.handle(Press(Button(button)))
        view = menu.over(operator.view)
        assert plain_words(words_on(view.page, view.keys)) == set()
    assert [row.cells[0] for row in view.page.rows] == ["Start play"]
    menu.handle(Press(Button.DEAL))
    assert not menu.opened
    assert operator.restart().meters.total("pending") == (0 if row else 900)
