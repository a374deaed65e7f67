"""The front end that the loop drives: it joins window, playback, scenes, sound and lamps."""

import math
import time
from collections.abc import Iterator
from pathlib import Path

import pygame

from hardware.panel import Panel
from hardware.panel.mock import MockPanel
from hardware.signals import Emit
from kiosk.buttons import Button
from kiosk.cabinet.messages import Press
from kiosk.cabinet.state import Mode
from kiosk.cabinet.view import Update, View
from kiosk.cards.card import ACE, STANDARD_DECK, Card, Suit
from kiosk.errors import InputError
from kiosk.screen import scenes
from kiosk.screen.art.cache import gallery
from kiosk.screen.art.cards import card_image
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.clock import Clock
from kiosk.screen.controls import Controls
from kiosk.screen.grid import Grid, scale_to_fit
from kiosk.screen.playback import Playback
from kiosk.screen.scenes.attract import Attract
from kiosk.screen.sound import Speaker
from kiosk.screen.stage import Stage
from kiosk.screen.widgets import loading, mock_panel, notices
from kiosk.screen.window import Window
from kiosk.settings.model import FULLSCREEN_KEY, Settings

QUIET_SECONDS = 0.05  # a gap this long is used to prepare cards and sound
REDRAW_EVENTS = (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED)


class Screen:
    def __init__(
        self, settings: Settings, panel: Panel, emit: Emit, coin_key: bool, scripted: bool
    ) -> None:
        self._settings = settings
        self._panel = panel
        self._is_mock = isinstance(panel, MockPanel)
        self._panel_height = mock_panel.HEIGHT * (self._is_mock and settings.screen.mock_panel)
        self._coin_key = coin_key
        self._window = Window(settings.cabinet.name, settings.screen, self._panel_height, scripted)
        pygame.display.set_icon(card_image(Pen(1), Card(ACE, Suit.SPADES), 64, False, None).surface)
        pygame.mouse.set_visible(self._is_mock or not self._window.fullscreen)
        self._controls = Controls(settings.keys, emit, coin_key)
        self._speaker = Speaker(settings.sound.volume)
        self._stage = Stage(self._window.surface)
        self._pen: Pen | None = None
        self._playback: Playback | None = None
        self._attract: Attract | None = None
        self._dimmed = False
        self._due = 0.0
        self._prepared_heights: set[float] = set()
        self._preparing: Iterator[object] = iter(())

    def poll(self) -> bool:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            held_down, action = self._controls.held_down, self._controls.handle(event)
            escaped = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
            toggled = action == FULLSCREEN_KEY or (
                escaped and not action and self._is_mock and self._window.fullscreen
            )
            if toggled:
                self._window.toggle_fullscreen()
            if toggled or event.type in REDRAW_EVENTS:
                self._stage, self._due = Stage(self._window.surface), 0
            elif held_down != self._controls.held_down:
                self._due = 0
        return True

    def show(self, update: Update, now: float) -> None:
        if self._playback is None:
            self._playback = Playback(update.view, self._speaker.play)
        self._playback.show(update, now)
        if update.view.mode is not Mode.ATTRACT:
            self._attract = None
        elif self._attract is None:
            audible = self._settings.sound.in_attract
            self._attract = Attract(self._settings, now, self._speaker.play if audible else None)
        self._due = 0

    def admit(self, button: Button, at: float) -> Press | None:
        self._due = 0
        if self._playback is None or self._dimmed:
            return None
        if self._attract:
            return Press(button, self._playback.view.focus)
        return self._playback.admit(button, at)

    def finish(self, now: float) -> None:
        if self._playback and self._playback.busy:
            self._playback.finish(now)
            self._due = 0

    def draw(self, now: float, idle: float) -> float:
        if self._playback is None:
            return math.inf
        if now >= self._due:
            self._draw_frame(self._playback, Clock(now), idle)
        elif self._due - now > QUIET_SECONDS and not self._playback.busy:
            self._speaker.connect()
            next(self._preparing, None)
        return self._due

    def screenshot(self, path: Path) -> None:
        try:
            with path.open("wb") as file:
                pygame.image.save(self._window.surface, file, "screen.png")
        except (OSError, ValueError, pygame.error) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"cannot save {path}: {cause}. Name a folder that exists.") from None

    def close(self) -> None:
        self._speaker.close()
        self._window.close()

    def _draw_frame(self, playback: Playback, clock: Clock, idle: float) -> None:
        starting, began = self._pen is None, time.monotonic()
        canvas = self._new_canvas(clock, playback.view)
        if starting and self._attract:
            loading.run(self._window.surface, self._attract.first_pictures(canvas))
        shown = playback.shown(clock)
        if self._attract:
            lit = self._attract.draw(canvas, shown.view)
        else:
            scenes.draw(canvas, shown)
            lit = shown.view.lit
        dims_at = clock.now - idle + self._settings.cabinet.attract_after
        self._dimmed = shown.view.in_round and not playback.busy and clock.reached(dims_at)
        if self._dimmed:
            notices.game_in_progress(canvas)
        notices.faults(canvas, shown.view.faults)
        if self._panel_height:
            mock_panel.draw(canvas, lit, self._controls.held_down, self._coin_key)
        if patches := self._stage.present(canvas.sprites):
            pygame.display.update(patches)
        self._panel.light(lit)
        hidden = shown.motion or self._dimmed
        on_screen_at = clock.now + time.monotonic() - began
        playback.gate.presented(None if hidden else shown.view.focus, on_screen_at)
        self._controls.targets, self._due = canvas.targets, clock.due
        if canvas.card_heights and canvas.card_heights != self._prepared_heights:
            heights = self._prepared_heights = canvas.card_heights
            pen = canvas.pen
            self._preparing = (
                card_image(pen, c, h, False, None) for h in heights for c in STANDARD_DECK
            )

    def _new_canvas(self, clock: Clock, view: View) -> Canvas:
        """Faults and the mock panel take room from the game, so they cover none of it."""
        across, down = self._window.surface.size
        above = notices.faults_height(view.faults)
        scale = scale_to_fit((across, down), above + self._panel_height)
        pen = Pen(scale, self._settings.screen.four_colour_deck)
        if pen != self._pen:
            self._pen, self._prepared_heights, self._preparing = pen, set(), iter(())
            gallery.start_afresh(across * down)
        grid = Grid(across / scale, down / scale - above - self._panel_height)
        return Canvas(pen, grid, clock, self._settings, top=above)
