"""The page that says which cabinet this is, and how to reach it."""

from collections.abc import Iterator
from importlib.metadata import version
from socket import gethostname

from hardware.system.addresses import addresses
from kiosk.cabinet.page_content import Page, Row, Tone
from kiosk.errors import printable
from kiosk.ledger.identity import cabinet_id
from kiosk.recovery import previous_release
from kiosk.room.link import BridgeStatus
from kiosk.room.reach import WORDS, Reach
from kiosk.service.lists import paged
from kiosk.service.menu_page import MenuContext, MenuPage
from kiosk.settings import default_paths
from kiosk.text import pgettext, tr


def page(menu: MenuContext) -> MenuPage:
    cabinet, release = menu.settings.cabinet, version("card-cabinet")
    installed = default_paths.INSTALLED_HOME / default_paths.CURRENT_NAME
    if default_paths.is_installed_data(menu.data) and installed.exists():
        release = previous_release.describe(installed)
    rows = [
        Row((tr("Name"), cabinet.name)),
        Row((tr("Version"), release)),
        Row((tr("Cabinet id"), cabinet_id(cabinet.id, menu.data) or tr("Not known"))),
        *_room(menu),
        Row((tr("Host name"), printable(gethostname()))),
    ]
    address = pgettext("network", "Address")
    rows += (Row((address, found)) for found in addresses() or [tr("None found")])
    return paged(menu, Page(tr("About"), rows=tuple(rows), prose=True))


def _room(menu: MenuContext) -> Iterator[Row]:
    if room := menu.settings.room:
        status = menu.bridge_status or BridgeStatus()
        yield Row((tr("Broker"), room.broker))
        tone = Tone.GOOD if status.reach is Reach.REACHED else Tone.BAD
        yield Row((tr("Connection"), WORDS[status.reach]), tone)
        for twin in status.twins:
            yield Row((tr("Same id as"), twin), Tone.BAD)
