"""Attract mode's sequence: the title page, slides, demos, pay tables and boards, then darkness."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace
from pygame import FRect

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.view import Update, View
from kiosk.engine.game import Game
from kiosk.screen.art.disk_cache import disk_cache
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, text
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas, DrawStep
from kiosk.screen.playback import Playback, Shown
from kiosk.screen.scenes import title_page
from kiosk.screen.widgets import bottom_bar
from kiosk.text import BULLET, joined, tr

if TYPE_CHECKING:
    from kiosk.screen.scenes.slide import Slide

TITLE_SECONDS, PAYS_SECONDS, RESULT_SECONDS, THINKING_SECONDS = 14.0, 7.0, 2.5, 0.6
DEMO_ROUNDS, BOARDS, SLIDES = 2, 3, 3  # in each showing
PLAN_DEMOS_AFTER = 2.0  # seconds of the title page, so that starting up has the processor
LAMP_SECONDS = 0.28
CHASE = (*HOLDS, Button.DEAL, Button.STAY, Button.HIT, Button.MAX_BET, Button.BET, Button.CASH_OUT)

Script = list[Update]
Segment = Callable[[Canvas, View], bool]  # draws one frame, unless it is over


class Attract:
    def __init__(
        self, now: float, sound: Callable[[str], None], cache: Path | None, seed: int | None
    ) -> None:
        self.title_parts = [partial(_with_disk_cache, cache, p) for p in title_page.SLOW_PARTS]
        self.dark = self._demos_over = False
        self._sound, self._seed = sound, seed
        self._began = self._segment_began = now
        self._games: list[Game] = []  # those still to have a turn
        self._demo_job: Future[list[Script]] | None = None
        self._slide: Slide | None = None
        self._sequence = self._segments()
        self._segment = next(self._sequence)

    @property
    def progress(self) -> tuple[Segment, bool]:
        """A value that changes when `prefetch_steps` would."""
        return self._segment, bool(self.scripts)

    @property
    def scripts(self) -> list[Script]:
        """The next demos, once they have been worked out."""
        job = self._demo_job
        if not job or not job.done() or job.cancelled() or job.exception():
            return []
        return job.result()

    def prefetch_steps(self, view: View) -> Iterator[DrawStep]:
        """Draw the segments that come next."""
        if self._demos_over:
            yield from self.title_parts
            return
        for script in self.scripts:
            for update in script:
                yield partial(_draw_demo, shown=Shown(update.view), real=view)
        if self.scripts:
            yield self._pay_table

    def draw(self, canvas: Canvas, view: View) -> tuple[Button, ...]:
        """Draws one frame, and returns the lamps to light."""
        clock, blank_after = canvas.clock, canvas.settings.screen.blank_after
        self.dark = bool(blank_after and clock.reached(self._began + blank_after))
        if view.receipt:
            from kiosk.screen.scenes import cash_out

            cash_out.draw(canvas, view.receipt)
            bottom_bar.draw(canvas, view)
        elif not self.dark:
            while not self._segment(canvas, view):
                self._segment, self._segment_began = next(self._sequence), clock.now
        canvas.touchable(FRect((0, 0), canvas.grid.size), Button.DEAL)
        if canvas.calm:
            return (Button.DEAL,)
        step = clock.beat(LAMP_SECONDS)
        return tuple(button for place, button in enumerate(CHASE) if (place - step) % 4 == 0)

    def _segments(self) -> Iterator[Segment]:
        for showing in count():
            yield partial(self._title_page, showing)
            for turn in range(SLIDES):
                yield partial(self._own_slide, turn, showing * SLIDES + turn)
            for script in self._ready_scripts():
                yield Demo(script, self._sound).draw
            self._demos_over = True
            yield self._pays
            yield self._high_scores
            for turn in range(BOARDS):
                yield partial(self._board, turn, showing * BOARDS + turn)
            self._games.pop()
            self._demo_job, self._demos_over = None, False

    def _game(self, canvas: Canvas) -> Game:
        if not self._games:
            self._games = list(canvas.settings.setup.games.values())
            Random(self._seed).shuffle(self._games)
        return self._games[-1]

    def _ready_scripts(self) -> list[Script]:
        """The demos to show now. Those that are late, or went wrong, are left out."""
        job = self._demo_job
        over = job and not job.cancel() and job.done()
        if job and over and (error := job.exception()):
            print(f"kiosk: a demo was left out: {error!r}", file=sys.stderr)
        return self.scripts

    def _title_page(self, showing: int, canvas: Canvas, view: View) -> bool:
        if not self._demo_job and canvas.clock.reached(self._segment_began + PLAN_DEMOS_AFTER):
            from kiosk import coach

            self._demo_job = coach.executor.submit(_play_demos, self._game(canvas), self._seed)
        if canvas.clock.reached(self._segment_began + TITLE_SECONDS):
            return False
        title_page.draw(canvas, view, showing, self._segment_began)
        return True

    def _own_slide(self, turn: int, number: int, canvas: Canvas, view: View) -> bool:
        slides = canvas.theme.slides
        if turn >= len(slides) or canvas.clock.reached(self._segment_began + PAYS_SECONDS):
            self._slide = None
            return False
        from kiosk.screen.scenes.slide import Slide

        path = slides[number % len(slides) if len(slides) > SLIDES else turn]
        if not self._slide or self._slide.path != path:
            self._slide = Slide(path)
        self._slide.draw(canvas, view)
        return True

    def _pays(self, canvas: Canvas, view: View) -> bool:
        from kiosk.screen.widgets import message

        self._game(canvas)  # it has had its turn, even if no frame of this is drawn
        if canvas.clock.reached(self._segment_began + PAYS_SECONDS):
            return False
        message.put(canvas, self._pay_table(canvas), view.prompt)
        bottom_bar.draw(canvas, replace(view, win=0))
        return True

    def _pay_table(self, canvas: Canvas) -> FRect:
        from kiosk.screen.scenes import help_pages

        return help_pages.page(canvas, self._game(canvas), help_pages.PAYS_PAGE)

    def _high_scores(self, canvas: Canvas, view: View) -> bool:
        from kiosk.screen.scenes import game_over

        if not view.scores or canvas.clock.reached(self._segment_began + PAYS_SECONDS):
            return False
        game_over.high_scores(canvas, view.scores, view.prompt)
        bottom_bar.draw(canvas, replace(view, win=0))
        return True

    def _board(self, turn: int, number: int, canvas: Canvas, view: View) -> bool:
        from kiosk.screen.scenes import player_pages

        if turn >= len(view.boards) or canvas.clock.reached(self._segment_began + PAYS_SECONDS):
            return False
        player_pages.draw(canvas, view.boards[number % len(view.boards)], view.prompt)
        bottom_bar.draw(canvas, replace(view, win=0))
        return True


def _with_disk_cache(cache: Path | None, part: DrawStep, canvas: Canvas) -> None:
    with disk_cache.opened(cache):
        part(canvas)


def _play_demos(game: Game, seed: int | None) -> list[Script]:
    """Plays the demo rounds, on the coach's thread: best play can take seconds to work out."""
    from kiosk import coach
    from kiosk.cabinet.demo import demo_round

    rng = Random(seed)
    return [list(demo_round(game, rng, coach.advise)) for _ in range(DEMO_ROUNDS)]


class Demo:
    """One round by the real rules. The credits and the jackpot on show stay the real ones."""

    def __init__(self, script: Script, sound: Callable[[str], None]) -> None:
        self._updates = iter(script)
        self._audible = False
        self._playback = Playback(
            next(self._updates).view, lambda name: sound(name) if self._audible else None
        )
        self._still_since: float | None = None

    def draw(self, canvas: Canvas, real: View) -> bool:
        clock, playback = canvas.clock, self._playback
        self._audible = canvas.settings.sound.in_attract
        shown = playback.shown(clock)
        if not playback.busy:
            self._still_since = self._still_since or clock.now
            over = playback.view.table and not playback.view.in_round
            if clock.reached(self._still_since + (RESULT_SECONDS if over else THINKING_SECONDS)):
                if (update := next(self._updates, None)) is None:
                    return False
                playback.show(update, clock.now)
                self._still_since = None
                return self.draw(canvas, real)
        _draw_demo(canvas, shown, real)
        return True


def _draw_demo(canvas: Canvas, shown: Shown, real: View) -> None:
    from kiosk.screen.scenes.scene_loader import draw_table

    prompt = shown.view.prompt if shown.view.in_round else real.prompt
    pool = next((pool for game, pool in real.jackpots if game.name == shown.view.game.name), None)
    view = replace(shown.view, credits=real.credits, prompt=prompt, pool=pool)
    view = replace(view, free_play=real.free_play, coins_waiting=real.coins_waiting)
    draw_table(canvas, replace(shown, view=view))
    bottom_bar.meters(canvas, view)
    row = bottom_bar.key_row(canvas)
    canvas.put(_demo_sign(canvas.pen, row.size, real.prompt.upper()), midtop=row.midtop)


@cached
def _demo_sign(pen: Pen, size: Size, prompt: str) -> Image:
    out = pen.plate((size[0], size[1] - 8), pen.theme.pale_highlight, pen.theme.highlight)
    words = joined(BULLET, (tr("DEMO"), prompt))
    out.put(text(pen, words, size[1] * 0.66, pen.theme.on_highlight, Font.HEAVY, 8, size[0] - 60))
    return out
