"""Attract mode's programme: the marquee, demo rounds and pay tables, and at last a dark screen."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

from msgspec.structs import replace
from pygame import FRect

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.view import Update, View
from kiosk.engine.game import Game
from kiosk.screen.art.album import album
from kiosk.screen.art.cache import cached
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.lettering import Face, text
from kiosk.screen.art.palette import BRIGHT_GOLD, GOLD, INK
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas, Sketch
from kiosk.screen.playback import Playback, Shown
from kiosk.screen.scenes import front
from kiosk.screen.widgets import console

FRONT_SECONDS, PAYS_SECONDS, RESULT_SECONDS, THINKING_SECONDS = 14.0, 7.0, 2.5, 0.6
DEMO_ROUNDS = 2
REHEARSAL_AFTER = 2.0  # seconds of the front page, so that starting up has the processor
LAMP_SECONDS = 0.28
CHASE = (*HOLDS, Button.DEAL, Button.STAY, Button.HIT, Button.MAX_BET, Button.BET, Button.CASH_OUT)

Script = list[Update]
Act = Callable[[Canvas, View], bool]  # draws one frame, unless it is over


class Attract:
    def __init__(self, now: float, sound: Callable[[str], None], cache: Path | None) -> None:
        self.front_parts = [partial(_by_the_album, cache, part) for part in front.SLOW_PARTS]
        self._demos_over = False
        self._sound = sound
        self._began = self._act_began = now
        self._games: list[Game] = []  # those still to have a turn
        self._rehearsal: Future[list[Script]] | None = None
        self._programme = self._acts()
        self._act = next(self._programme)

    @property
    def stage(self) -> tuple[Act, bool]:
        """It changes when `sketches` would."""
        return self._act, bool(self.scripts)

    @property
    def scripts(self) -> list[Script]:
        """The next demos, once they have been worked out."""
        rehearsal = self._rehearsal
        if not rehearsal or not rehearsal.done() or rehearsal.cancelled() or rehearsal.exception():
            return []
        return rehearsal.result()

    def sketches(self, view: View) -> Iterator[Sketch]:
        """Of the acts that come next."""
        if self._demos_over:
            yield from self.front_parts
            return
        for script in self.scripts:
            for update in script:
                yield partial(_draw_demo, shown=Shown(update.view), real=view)
        if self.scripts:
            yield self._pay_table

    def draw(self, canvas: Canvas, view: View) -> tuple[Button, ...]:
        """Returns the lamps to light."""
        clock, blank_after = canvas.clock, canvas.settings.screen.blank_after
        if view.receipt:
            from kiosk.screen.scenes import cash_out

            cash_out.draw(canvas, view.receipt)
            console.draw(canvas, view)
        elif not (blank_after and clock.reached(self._began + blank_after)):
            while not self._act(canvas, view):
                self._act, self._act_began = next(self._programme), clock.now
        canvas.touchable(FRect((0, 0), canvas.grid.size), Button.DEAL)
        if canvas.calm:
            return (Button.DEAL,)
        step = clock.beat(LAMP_SECONDS)
        return tuple(button for place, button in enumerate(CHASE) if (place - step) % 4 == 0)

    def _acts(self) -> Iterator[Act]:
        for showing in count():
            yield partial(self._front, showing)
            for script in self._rehearsed():
                yield Demo(script, self._sound).draw
            self._demos_over = True
            yield self._pays
            yield self._high_scores
            self._games.pop()
            self._rehearsal, self._demos_over = None, False

    def _game(self, canvas: Canvas) -> Game:
        if not self._games:
            self._games = list(canvas.settings.setup.games.values())
            Random().shuffle(self._games)
        return self._games[-1]

    def _rehearsed(self) -> list[Script]:
        """Demos that are late, or went wrong, are left out."""
        rehearsal = self._rehearsal
        over = rehearsal and not rehearsal.cancel() and rehearsal.done()
        if rehearsal and over and (error := rehearsal.exception()):
            print(f"kiosk: a demo was left out: {error!r}", file=sys.stderr)
        return self.scripts

    def _front(self, showing: int, canvas: Canvas, view: View) -> bool:
        if not self._rehearsal and canvas.clock.reached(self._act_began + REHEARSAL_AFTER):
            from kiosk import coach

            self._rehearsal = coach.executor.submit(_rehearse, self._game(canvas))
        if canvas.clock.reached(self._act_began + FRONT_SECONDS):
            return False
        front.draw(canvas, view, showing)
        return True

    def _pays(self, canvas: Canvas, view: View) -> bool:
        from kiosk.screen.widgets import message

        self._game(canvas)  # it has had its turn, even if no frame of this is drawn
        if canvas.clock.reached(self._act_began + PAYS_SECONDS):
            return False
        message.say(canvas, self._pay_table(canvas), view.prompt)
        console.draw(canvas, replace(view, win=0))
        return True

    def _pay_table(self, canvas: Canvas) -> FRect:
        from kiosk.screen.scenes import help_pages

        return help_pages.page(canvas, self._game(canvas), help_pages.PAYS_PAGE)

    def _high_scores(self, canvas: Canvas, view: View) -> bool:
        from kiosk.screen.scenes import game_over

        if not view.scores or canvas.clock.reached(self._act_began + PAYS_SECONDS):
            return False
        game_over.high_scores(canvas, view.scores, view.prompt)
        console.draw(canvas, replace(view, win=0))
        return True


def _by_the_album(cache: Path | None, part: Sketch, canvas: Canvas) -> None:
    with album.opened(cache):
        part(canvas)


def _rehearse(game: Game) -> list[Script]:
    """On the adviser's thread, since best play can take seconds to work out."""
    from kiosk import coach
    from kiosk.cabinet.demo import demo_round

    rng = Random()
    return [list(demo_round(game, rng, coach.advise)) for _ in range(DEMO_ROUNDS)]


class Demo:
    """One round by the real rules. The credits on show stay the real ones."""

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
    from kiosk.screen.scenes.games import scene_of

    prompt = shown.view.prompt if shown.view.in_round else real.prompt
    view = replace(shown.view, credits=real.credits, prompt=prompt)
    view = replace(view, free_play=real.free_play, coins_waiting=real.coins_waiting)
    scene_of(view.game).draw(canvas, replace(shown, view=view))
    console.meters(canvas, view)
    row = console.key_row(canvas)
    canvas.put(_demo_sign(canvas.pen, row.size, real.prompt.upper()), midtop=row.midtop)


@cached
def _demo_sign(pen: Pen, size: Size, prompt: str) -> Image:
    out = pen.plate((size[0], size[1] - 8), BRIGHT_GOLD, GOLD)
    out.put(text(pen, f"DEMO  •  {prompt}", size[1] * 0.66, INK, Face.BLACK, 8, size[0] - 60))
    return out
