"""The front end that the loop drives: it joins window, playback, scenes and sound."""

import contextlib
import math
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace

from hardware.signals import Fault, Mended, Signal
from kiosk.buttons import Button
from kiosk.cabinet.inputs import Press, Typed
from kiosk.cabinet.page_content import Pattern
from kiosk.cabinet.state import Asking, Mode
from kiosk.cabinet.view import COUNTDOWN_SECONDS, SCREEN, Update, View
from kiosk.errors import InputError
from kiosk.screen import process_tuning
from kiosk.screen.appearance import Appearance
from kiosk.screen.art.disk_cache import disk_cache
from kiosk.screen.clock import Clock
from kiosk.screen.joysticks import Joysticks
from kiosk.screen.keyboard_and_pointer import KeyboardAndPointer
from kiosk.screen.playback import Playback
from kiosk.screen.renderer import Renderer
from kiosk.screen.scenes.attract import Attract
from kiosk.screen.sound import Speaker
from kiosk.screen.theme import BadPicture
from kiosk.screen.widgets import loading, mock_panel, notices, touch_bar
from kiosk.screen.window import Window, is_unattended
from kiosk.settings.model import FULLSCREEN_KEY, Settings
from kiosk.text import Language, tr

RETRY_SECONDS = 3.0  # between looks for a missing screen
POINTER_EVENTS = (pygame.FINGERDOWN, pygame.MOUSEBUTTONDOWN)
PRESS_EVENTS = (*POINTER_EVENTS, pygame.KEYDOWN, pygame.JOYBUTTONDOWN, pygame.JOYHATMOTION)
REDRAW_EVENTS = (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED)


class Screen:
    def __init__(
        self,
        settings: Settings,
        emit: Callable[[Signal | Typed], None],
        *,
        mock: bool,
        coin_key: bool,
        scripted: bool,
        cache: Path | None = None,
        language: Language | None = None,
        demo_seed: int | None = None,
        adapts: bool = True,
    ) -> None:
        """If it `adapts`, it leaves things out in order to keep up. A script's never does."""
        process_tuning.tune()
        self._settings = settings
        self.on_show: View | None = None
        self._emit = emit
        self._mock = mock
        self._scripted = scripted
        self._coin_key = coin_key and mock
        self._keyboard = KeyboardAndPointer(settings, emit, mock, self._coin_key)
        self._touched = False
        self._joysticks = Joysticks(settings, emit)
        self._speaker = Speaker(settings.sound, picks_card=is_unattended())
        self._new_attract = partial(Attract, sound=self._speaker.play, cache=cache, seed=demo_seed)
        self._appearance = Appearance(settings, emit, self._speaker, language)
        self._renderer = Renderer(self._appearance.pen, adapts and not scripted)
        self._window: Window | None = None
        self._playback: Playback | None = None
        self._attract: Attract | None = None
        self._dimmed = self._locked = False
        self._due = self._next_look = 0.0
        try:
            self._open_window()
        except InputError as error:
            if scripted or not is_unattended():
                raise
            print(f"kiosk: {error} Waiting for a screen.", file=sys.stderr)
            emit(Fault(SCREEN, tr("No screen was found.")))
        if cache and self._window:
            disk_cache.read_ahead(cache)  # while the pins and the coin devices open

    def poll(self) -> bool:
        if not (window := self._window):
            return True
        if self._renderer.pen:  # these are slow, so the first frame comes first
            self._joysticks.start()
            window.show_icon()
        for event in pygame.event.get():
            if event.type == pygame.QUIT and not self._locked:
                return False
            if event.type in POINTER_EVENTS and not self._touched:
                self._touched, self._due = True, 0
            self._joysticks.handle(event)
            self._speaker.handle(event)
            held_down = self._keyboard.held_down
            action = self._keyboard.handle(event, self._renderer.viewport)
            escaped = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
            asked = action == FULLSCREEN_KEY or (escaped and window.fullscreen)
            if toggled := asked and not self._locked:
                self._renderer.viewport.close()
                window.toggle_fullscreen()
            if toggled or event.type in REDRAW_EVENTS:
                self._renderer.viewport.close()
                self._fit_to(window)
            elif held_down != self._keyboard.held_down:
                self._due = 0
        return True

    def show(self, update: Update, now: float) -> None:
        if self._playback is None:
            self._playback = Playback(update.view, self._speaker.play, self._scripted)
        self._playback.show(update, now)
        self._due = 0
        if update.view.mode is not Mode.ATTRACT:
            self._attract = None
        elif self._attract is None:
            self._attract = self._new_attract(now)

    def admit(self, button: Button, at: float) -> Press | None:
        self._due = 0
        if self._playback is None or self._window is None:
            return None
        if self._attract or button is Button.SERVICE:
            return Press(button, self._playback.view.focus)
        return None if self._dimmed else self._playback.admit(button, at)

    def configure(self, settings: Settings) -> None:
        """Applies new settings. The window keeps its size until the next start."""
        before, self._settings = self._settings, settings
        self._keyboard.configure(settings)
        self._joysticks.configure(settings)
        self._speaker.configure(settings.sound)
        self._appearance.configure(settings)
        self._due = 0
        if self._window:
            pygame.display.set_caption(settings.cabinet.name)
            if settings.screen != before.screen:
                self._renderer.viewport.close()
                self._fit_to(self._window)

    def finish(self, now: float) -> None:
        if self._playback and self._playback.busy:
            self._playback.finish(now)
            self._due = 0

    def draw(self, now: float, idle: float, waiting: Callable[[], bool] = bool) -> float:
        """If one of the owner's files fails, it draws again without it."""
        self._appearance.keep_time(now)
        try:
            return self._draw(now, idle, waiting)
        except (BadPicture, pygame.error) as error:
            if not self._appearance.drop_cause_of(error):
                raise
        self._due = 0
        return self.draw(now, idle, waiting)

    def _draw(self, now: float, idle: float, waiting: Callable[[], bool]) -> float:
        if self._window is None and not self._finds_a_screen(now):
            return self._next_look
        if self._playback is None:
            return math.inf
        view, gate = self._playback.view, self._playback.gate
        # A key that was being pressed for the last round must not spell the player's initials.
        spelling = not self._playback.busy and not gate.has_just_changed(Button.DEAL, now)
        self._keyboard.letters = view.letters if spelling else None
        began, prefetcher = time.monotonic(), self._renderer.prefetcher
        # An animation that never pauses must still leave a turn for its missing pictures.
        fills_first = prefetcher and prefetcher.has_gaps and self._due > 0
        if now >= self._due and not fills_first:
            self._draw_frame(self._playback, Clock(now), idle)
        elif prefetcher and prefetcher.may_work(self._due - now):
            if not self._playback.busy and not prefetcher.has_gaps:
                self._speaker.connect()
                if prefetcher.is_lingering(now):
                    self._renderer.viewport.warm_up()
            prefetcher.work(now, self._due, lambda: waiting() or pygame.event.peek(PRESS_EVENTS))
            if prefetcher.has_gaps:
                self._due = 0
        prefetcher, done = self._renderer.prefetcher, now + time.monotonic() - began
        urgent = prefetcher and (prefetcher.in_a_hurry or prefetcher.has_gaps)
        return now if prefetcher and urgent and prefetcher.may_work(self._due - done) else self._due

    def screenshot(self, path: Path) -> None:
        assert self._window, "a script does not wait for a screen"
        try:
            with path.open("wb") as file:
                pygame.image.save(self._window.surface, file, "screen.png")
        except (OSError, ValueError, pygame.error) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"cannot save {path}: {cause}. Name a folder that exists.") from None

    def close(self) -> None:
        self._speaker.close()
        self._joysticks.close()
        if self._window:
            self._renderer.viewport.close()
            self._window.close()

    @property
    def _panel_height(self) -> float:
        """The height of what is drawn under the game: the mock panel, or buttons to touch."""
        screen = self._settings.screen
        if self._mock and screen.mock_panel:
            return mock_panel.HEIGHT
        wanted = (
            self._mock or self._touched if screen.touch_buttons is None else screen.touch_buttons
        )
        return touch_bar.HEIGHT if wanted else 0

    def _open_window(self) -> None:
        name, screen = self._settings.cabinet.name, self._settings.screen
        window = self._window = Window(name, screen, self._panel_height, self._scripted)
        # On a cabinet, whoever is at the keys is a player.
        self._locked = window.fullscreen and not self._mock and is_unattended()
        pygame.mouse.set_visible(self._mock or not window.fullscreen)
        self._fit_to(window)

    def _finds_a_screen(self, now: float) -> bool:
        if now >= self._next_look:
            self._next_look = now + RETRY_SECONDS
            with contextlib.suppress(InputError):
                self._open_window()
                self._emit(Mended(SCREEN))
                self._attract = self._attract and self._new_attract(now)
        return self._window is not None

    def _fit_to(self, window: Window) -> None:
        self._renderer.fit_to(window.surface, self._settings.screen)
        self._due = 0

    def _draw_frame(self, playback: Playback, clock: Clock, idle: float) -> None:
        renderer, faults = self._renderer, _faults_on_show(playback.view)
        starting = renderer.pen is None
        canvas = renderer.begin(clock, self._settings, faults, self._panel_height)
        if starting and self._attract:
            steps = [partial(part, canvas) for part in self._attract.title_parts]
            loading.run(renderer.viewport, canvas.theme, steps)
        if starting:
            disk_cache.drop_unused()
        shown = playback.shown(clock)
        has_gaps = False
        if self._attract:
            lit = self._attract.draw(canvas, shown.view)
        else:
            has_gaps = renderer.draw_scene(canvas, shown)
            lit = shown.view.lit
        dims_at = clock.now - idle + self._settings.cabinet.attract_after
        waiting = shown.view.in_round and not shown.view.page and not playback.busy
        self._dimmed = waiting and not shown.view.free_play and clock.reached(dims_at)
        if self._dimmed:
            notices.game_in_progress(canvas)
        if shown.view.asking is Asking.STILL_THERE and shown.view.notice:
            notices.countdown(canvas, shown.view.notice, clock.now - idle + COUNTDOWN_SECONDS)
        notices.faults(canvas, faults)
        if self._panel_height == mock_panel.HEIGHT:
            mock_panel.draw(canvas, lit, self._keyboard.held_down, self._coin_key)
        elif self._panel_height and not (self._attract and self._attract.dark):
            touch_bar.draw(canvas, shown.view)
        on_screen_at = clock.now + renderer.present(canvas)
        self.on_show = shown.view if lit is shown.view.lit else replace(shown.view, lit=lit)
        if self._attract and self._attract.dark and not shown.view.receipt:
            self.on_show = replace(self.on_show, blanked=True)
        hidden = shown.motion or self._dimmed or has_gaps
        playback.gate.presented(None if hidden else playback.view, on_screen_at)
        self._keyboard.targets, self._due = canvas.targets, clock.due
        renderer.plan_prefetch(canvas, shown, playback.view, self._attract, has_gaps)


def _faults_on_show(view: View) -> tuple[str, ...]:
    return () if view.page and isinstance(view.page.figure, Pattern) else view.faults
