"""The settings, with their defaults."""

from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, field

from hardware.acceptor import AcceptorSettings
from hardware.cctalk.settings import Hopper
from hardware.panel import DEFAULT_WIRING, Wire
from hardware.signals import Wiring
from hardware.switch.settings import Switch
from kiosk.buttons import Button
from kiosk.cabinet.coach_types import CoachMode
from kiosk.cabinet.state import Book, Setup, Speed
from kiosk.engine.game import Game
from kiosk.money import CREDIT, Currency
from kiosk.settings.cabinet_name import USUAL_NAME
from kiosk.settings.screen import ScreenSettings

if TYPE_CHECKING:
    from hardware.wled.looks import LightSettings
    from kiosk.settings.room import RoomSettings

COIN_KEY, FULLSCREEN_KEY = "coin", "fullscreen"
COIN_KEY_CREDITS = 5
QUIT_KEY = "q"  # in the terminal, unless an action has it
DEFAULT_KEYS: Mapping[str, str] = {
    Button.HOLD1: "1",
    Button.HOLD2: "2",
    Button.HOLD3: "3",
    Button.HOLD4: "4",
    Button.HOLD5: "5",
    Button.DEAL: "space",
    Button.DRAW: "d",
    Button.HIT: "h",
    Button.STAY: "s",
    Button.BET: "b",
    Button.MAX_BET: "m",
    Button.CASH_OUT: "c",
    Button.SERVICE: "f2",
    COIN_KEY: "i",
    FULLSCREEN_KEY: "f11",
}


class Backend(StrEnum):
    AUTO = "auto"
    GPIO = "gpio"
    USB = "usb"  # an arcade encoder or a keyboard, and no pins
    MOCK = "mock"


class CabinetSettings(Struct, frozen=True):
    name: str = USUAL_NAME
    free_play: bool = False
    credit_limit: int | None = None
    attract_after: float = 45
    speed: Speed = Speed.NORMAL
    currency: Currency | None = None
    coach: CoachMode | None = None  # None: hints in free play, and otherwise off
    lock_for_attendant: bool = False
    id: str | None = None  # None: the one that the ledger made
    language: str | None = None  # None: English, and the wizard asks
    locked: bool = False


class PanelSettings(Struct, frozen=True):
    backend: Backend = Backend.AUTO
    debounce_ms: int = 10
    buttons: Mapping[str, Wire] = field(default_factory=lambda: DEFAULT_WIRING)
    joystick: Mapping[str, str] = field(default_factory=dict)  # by button: "button 3", "hat 0 up"
    keyboard: Mapping[str, str] = field(default_factory=dict)  # those `keys` that are on the panel
    saved: bool = False  # the config says which control is which

    @property
    def wired(self) -> tuple[Button, ...]:
        """The buttons that a player can reach."""
        named = {*self.buttons, *self.joystick, *self.keyboard}
        return tuple(button for button in Button if button in named)


class SoundSettings(Struct, frozen=True):
    volume: int = 80
    in_attract: bool = False
    card: str | None = None  # part of its name. None: the best on a cabinet, else the system's


class Settings(Struct, frozen=True):
    games: Mapping[str, Game]  # every one that is defined
    lobby: tuple[str, ...]
    card_pictures: Mapping[str, tuple[Path, ...]]  # by game: a picture for each number, from 1
    cabinet: CabinetSettings
    panel: PanelSettings
    screen: ScreenSettings
    sound: SoundSettings
    keys: Mapping[str, str]
    acceptors: tuple[AcceptorSettings, ...]
    hopper: Hopper | None
    pin_hash: str | None = None  # of the service menu's PIN
    attendant_pin_hash: str | None = None  # it opens nothing without that one
    warnings: tuple[str, ...] = ()
    lights: "LightSettings | None" = None
    door: Switch | None = None  # active while it is open
    folder: Path = Path()  # the config's, where the owner's own files are
    room: "RoomSettings | None" = None

    @property
    def switches(self) -> tuple[Switch, ...]:
        """Those that are no buttons: coin switches, and the door's."""
        return tuple(filter(None, [*(one.switch_used() for one in self.acceptors), self.door]))

    def controls(self, wiring: Wiring) -> list[str]:
        """Every control of this kind that is on the panel, or is one of the `switches`."""
        panel = self.panel
        pins = {name: str(wire.pin) for name, wire in panel.buttons.items()}
        tables = {Wiring.PIN: pins, Wiring.JOYSTICK: panel.joystick, Wiring.KEY: panel.keyboard}
        return [*tables[wiring].values(), *(s.control for s in self.switches if s.wiring is wiring)]

    @property
    def setup(self) -> Setup:
        games = {name: self.games[name] for name in self.lobby}
        book = Book.FREE if self.cabinet.free_play else Book.COIN
        wired, limit = frozenset(self.panel.wired), self.cabinet.credit_limit
        coin, most = (self.hopper.coin, self.hopper.max_payout) if self.hopper else (0, None)
        return Setup(
            games,
            wired,
            speed=self.cabinet.speed,
            book=book,
            credit_limit=limit and limit * CREDIT,
            hopper_coin=coin,
            hopper_low=coin * self.hopper.warn_below if self.hopper else 0,
            most_from_hopper=most and most * CREDIT,
            coach=self.cabinet.coach or (CoachMode.HINTS if book is Book.FREE else CoachMode.OFF),
            lock_for_attendant=self.cabinet.lock_for_attendant,
            locked=self.cabinet.locked,
        )
