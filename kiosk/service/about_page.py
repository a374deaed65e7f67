"""The page that says which cabinet this is, and how to reach it."""

from importlib.metadata import version
from socket import gethostname

from hardware.system.addresses import addresses
from kiosk.cabinet.page_content import Page, Row
from kiosk.errors import printable
from kiosk.ledger.identity import cabinet_id
from kiosk.recovery import previous_release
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
        (tr("Name"), cabinet.name),
        (tr("Version"), release),
        (tr("Cabinet id"), cabinet_id(cabinet.id, menu.data) or tr("Not known")),
        (tr("Host name"), printable(gethostname())),
        *((pgettext("network", "Address"), found) for found in addresses() or [tr("None found")]),
    ]
    return paged(menu, Page(tr("About"), rows=tuple(map(Row, rows)), prose=True))
