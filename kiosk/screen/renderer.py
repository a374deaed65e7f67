"""The way of one frame: a blank canvas, its scene, and the display. It keeps a slow board quick."""

import time
from collections.abc import Callable, Hashable

from pygame import Surface

from kiosk.cabinet.view import View
from kiosk.plugin_errors import is_plugin
from kiosk.screen.art.image_cache import image_cache
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.clock import Clock
from kiosk.screen.compositor import Compositor
from kiosk.screen.frame_rate import FrameRate
from kiosk.screen.grid import Grid, scale_to_fit
from kiosk.screen.playback import Shown
from kiosk.screen.prefetcher import Prefetcher
from kiosk.screen.scenes import current_scene
from kiosk.screen.scenes.attract import Attract
from kiosk.screen.viewport import Viewport
from kiosk.screen.widgets import notices
from kiosk.settings.model import Settings
from kiosk.settings.screen import ScreenSettings

MAKING_SECONDS = 0.008  # for a new scene's pictures; the rest are filled in after its first frame


class Renderer:
    def __init__(self, new_pen: Callable[[float], Pen], adapts: bool) -> None:
        """If it `adapts`, it leaves things out in order to keep up."""
        self._new_pen, self._adapts = new_pen, adapts
        self.pen: Pen | None = None  # of the latest frame
        self.prefetcher: Prefetcher | None = None
        self._prefetch_key: object = None
        self._scene: object = None
        self._frame_rate = FrameRate()
        self._kept: dict[Hashable, object] = {}
        self._began = 0.0

    def fit_to(self, display: Surface, screen: ScreenSettings) -> None:
        self.viewport = Viewport(display, screen.rotation, screen.margin)
        self._compositor = Compositor(self.viewport.surface)

    def begin(
        self, clock: Clock, settings: Settings, faults: tuple[str, ...], panel_height: float
    ) -> Canvas:
        """A blank frame. Faults and the panel take room from the game, so cover none of it."""
        self._began = time.monotonic()
        across, down = self.viewport.surface.size
        above = notices.faults_height(faults, upright=down > across)
        pen = self._new_pen(scale := scale_to_fit((across, down), above + panel_height))
        if not self.pen or pen != self.pen:  # else the old one, as keys match it the quicker
            self.pen = pen
            image_cache.reset(across * down)
        grid = Grid(across / scale, down / scale - above - panel_height)
        canvas = Canvas(self.pen, grid, clock, settings, above, effects=self._frame_rate.effects)
        canvas.flying = [] if self.viewport.has_gpu else None
        return canvas

    def draw_scene(self, canvas: Canvas, shown: Shown) -> bool:
        """Returns whether it left pictures out, so that a slow board answers a press at once."""
        if animated := shown.motion or shown.count:
            canvas.kept = self._kept
        else:  # this frame may have blanks, and the next animation may be hours away
            self._kept.clear()
        view = shown.view
        scene = view.mode, view.game_on_table.name, view.help_page, view.tiles
        is_new, self._scene = scene != self._scene, scene
        is_new &= not is_plugin(type(view.game_on_table))  # its scene may not expect a blank
        filling = self.prefetcher and self.prefetcher.still_filling
        if not self._adapts or animated or not (is_new or filling):
            current_scene.draw(canvas, shown)
            return False
        with image_cache.by(self._began + MAKING_SECONDS * is_new) as deadline:
            current_scene.draw(canvas, shown)
        return deadline.missed

    def present(self, canvas: Canvas) -> float:
        """Puts the frame on show, and returns the seconds that it took since `begin`."""
        patches = self._compositor.present(canvas.sprites)
        self.viewport.send(patches, canvas.flying or (), canvas.window_area)
        taken = time.monotonic() - self._began
        if self._adapts:
            self._frame_rate.note(taken, canvas.clock)
        return taken

    def plan_prefetch(
        self, canvas: Canvas, shown: Shown, view: View, attract: Attract | None, has_gaps: bool
    ) -> None:
        """Starts prefetching afresh whenever something else may come next."""
        dealing, last = shown.motion is not None, self.prefetcher
        key = canvas.pen, view, dealing, shown.count, attract and attract.progress
        if not last or key != self._prefetch_key or has_gaps or last.has_gaps:
            demo = attract.prefetch_steps(view) if attract else iter(())
            self._prefetch_key = key
            self.prefetcher = Prefetcher(canvas, shown, view, demo, has_gaps)
        elif not (dealing or shown.count or attract):
            last.keep(canvas)  # a still table blinks, and needs both its pictures
