"""The display: fullscreen on a Pi, and a window that resizes elsewhere."""

import os

import pygame
from pygame import Surface

from hardware import board
from kiosk.cards.card import ACE, Card, Suit
from kiosk.errors import InputError
from kiosk.screen import video_mode
from kiosk.screen.art.cards import card_image
from kiosk.screen.art.pen import Pen
from kiosk.screen.grid import HEIGHT, WIDTH
from kiosk.settings.screen import ScreenSettings

USUAL_WIDTH = 1280
SHARE_OF_DESKTOP = 0.86
INVISIBLE_DRIVERS = ("offscreen", "dummy")
DRIVER, RENDERER = "SDL_VIDEODRIVER", "SDL_RENDER_DRIVER"
QUICK_RENDERER = "opengles2"  # for SDL's first choice, opengl, Mesa reorders every pixel


class Window:
    def __init__(
        self, title: str, settings: ScreenSettings, extra_height: float, may_be_unseen: bool
    ) -> None:
        """Raises InputError if there is no screen, and may then be tried again."""
        on_pi = board.is_raspberry_pi()
        _start_display(on_pi, may_be_unseen)
        own_screen = on_pi or _is_kmsdrm()
        self._desktop = pygame.display.get_desktop_sizes()[0]
        self._full_size = _cabinet_size(self._desktop) if own_screen else self._desktop
        self.fullscreen = on_pi if settings.fullscreen is None else settings.fullscreen
        self._lacks_icon = not _is_kmsdrm()
        self._window_size = settings.size or self._usual_size(extra_height)
        if own_screen and RENDERER not in os.environ:
            os.environ[RENDERER] = QUICK_RENDERER
            try:
                self._open_first(title, settings.size)
                return
            except InputError:  # SDL tries no other renderer once one is named
                del os.environ[RENDERER]
                _start_display(on_pi, may_be_unseen)
        self._open_first(title, settings.size)

    @property
    def surface(self) -> Surface:
        surface = pygame.display.get_surface()
        assert surface
        return surface

    def show_icon(self) -> None:
        if self._lacks_icon:
            self._lacks_icon = False
            ace = card_image(Pen(1), Card(ACE, Suit.SPADES), 64, False, None)
            pygame.display.set_icon(ace.surface)

    def toggle_fullscreen(self) -> None:
        if _is_kmsdrm():
            return
        if not self.fullscreen:
            self._window_size = self.surface.size
        self.fullscreen = not self.fullscreen
        self._open()

    def close(self) -> None:
        pygame.display.quit()

    def _open_first(self, title: str, size: video_mode.Size | None) -> None:
        pygame.display.set_caption(title)
        try:
            self._open(size)
        except InputError:
            self.close()
            raise
        if self.fullscreen and _is_kmsdrm():
            video_mode.ask_for_60_hertz()

    def _open(self, full_size: video_mode.Size | None = None) -> None:
        try:
            if self.fullscreen:
                pygame.display.set_mode(full_size or self._full_size, pygame.FULLSCREEN)
            else:
                pygame.display.set_mode(self._window_size, pygame.RESIZABLE)
        except pygame.error as error:
            raise InputError(
                f"cannot open the screen: {error}. Try another --size; on a Pi, install libegl1."
            ) from None

    def _usual_size(self, extra_height: float) -> tuple[int, int]:
        shape = (HEIGHT + extra_height) / WIDTH
        width: float = USUAL_WIDTH
        if pygame.display.get_driver() not in INVISIBLE_DRIVERS:
            across, down = (side * SHARE_OF_DESKTOP for side in self._desktop)
            width = min(max(USUAL_WIDTH, across / 2), across, down / shape)
        return round(width), round(width * shape)


def is_unattended() -> bool:
    """Whether nobody would read an error, so that a missing screen had better be waited for."""
    return board.is_raspberry_pi() or "NOTIFY_SOCKET" in os.environ


def _is_kmsdrm() -> bool:
    return pygame.display.get_driver().lower() == "kmsdrm"


def _cabinet_size(desktop: video_mode.Size) -> video_mode.Size:
    limit = video_mode.HD if board.is_slow_pi() else video_mode.FULL_HD
    return video_mode.size_within(limit, desktop, pygame.display.list_modes())


def _start_display(on_pi: bool, may_be_unseen: bool) -> None:
    # Left to choose, SDL falls back to a driver that shows nothing, and reports no error.
    if on_pi and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ.setdefault(DRIVER, "kmsdrm")
        os.environ.setdefault("SDL_RENDER_VSYNC", "1")
    os.environ.setdefault("SDL_RENDER_BATCHING", "1")  # or each coin is a call to the GPU
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    try:
        pygame.display.init()
        pygame.font.init()
    except pygame.error as error:
        raise InputError(
            f"there is no screen to draw on: {error}. Check that one is plugged in, that this user"
            " is in the video and render groups, and that no other program has it."
        ) from None
    unseen = pygame.display.get_driver() in INVISIBLE_DRIVERS and not os.environ.get(DRIVER)
    if not unseen:
        return
    pygame.display.quit()
    if not may_be_unseen:
        raise InputError(
            "there is no screen to draw on. Run it from a desktop, give it a --script,"
            f" or set {DRIVER}=dummy to run unseen."
        )
    os.environ[DRIVER] = "dummy"  # offscreen would push every frame through software OpenGL
    pygame.display.init()
