"""A ccTalk coin acceptor's events."""

from hardware.cctalk.acceptor import BusAcceptorDriver
from hardware.cctalk.codes import Header
from hardware.cctalk.events import Event
from hardware.device_names import COIN_ACCEPTOR
from kiosk.text import tr

INHIBITED = (2, *range(128, 160))


class CoinAcceptorDriver(BusAcceptorDriver):
    KIND = COIN_ACCEPTOR
    POLL = Header.COIN_EVENTS

    def _money_in(self, event: Event) -> int:
        channel, _sorter_path = event
        return channel

    def _note(self, event: Event) -> None:
        channel, code = event
        if channel:
            return
        if text := _fault_text(code, self.faults.title):
            self._show_fault(text)
        elif code in INHIBITED:
            self._doubt_settings()


def _fault_text(code: int, device: str) -> str:
    match code:
        case 14 | 15 | 26:
            return tr("{device} has a blocked sensor. Clear the coin path.", device=device)
        case 19:
            return tr("{device} is passing coins slowly. Clean the coin path.", device=device)
        case 29 | 30:
            return tr("{device} has a stuck gate. Clear the coin path.", device=device)
        case 32:
            return tr("{device} has a blocked manifold. Clear its coin diverter.", device=device)
        case 36:
            return tr(
                "{device} kept a coin without crediting it. Call the attendant.", device=device
            )
        case 17 | 20 | 40:
            return tr("{device} has been tampered with. Call the attendant.", device=device)
        case 255:
            return tr("{device} has raised an alarm. Call the attendant.", device=device)
    return ""
