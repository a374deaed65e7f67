"""Higher or lower: the row of cards, the run so far, and which ranks are still to come."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from pygame import FRect

from kiosk.cards.card import Card, Cards, parse_cards
from kiosk.engine.table import Cue, Result, Table, face_up
from kiosk.games.higher_or_lower.rules import HigherOrLower
from kiosk.money import credits_text
from kiosk.screen.art import cards
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, text
from kiosk.screen.art.ornaments import CROSS, TICK, stroke
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.scenes.game_scene import Scene
from kiosk.screen.theme import Stops, Theme
from kiosk.screen.widgets import badges, dealing, header, message
from kiosk.screen.widgets.card_row import CardRow
from kiosk.text import BULLET, joined, ngettext, tr

GAP, PRIZE_SHARE, RUN_SHARE = 20, 0.3, 0.52
MOST_RANKS_IN_A_LINE = 25


class Run(NamedTuple):
    """The calls so far, as far as the screen has shown them."""

    seen: Cards
    right: int
    result: str | None
    bet: int  # that the cards were played for


class HigherOrLowerScene(Scene[HigherOrLower]):
    portrait_height = 860  # of its panels

    def draw(self, canvas: Canvas, shown: Shown) -> list[FRect]:
        view, game = shown.view, self.game
        canvas.backdrop(self.backdrop(canvas.theme))
        row = _row(canvas, game.calls + 1)
        area, line = header.above_cards(canvas, row)
        heading, cloth = tr("Call the cards"), self.cloth(canvas.theme)
        area = header.beside_a_placard(
            canvas, area, heading, game.title, cloth, self.portrait_height, self.emblem()
        )
        pausing = shown.motion and shown.motion.cue is Cue.PAUSE  # on a round that is judged
        table = view.table if pausing else dealing.landed(canvas, shown)
        seen = face_up(table.hands[0]) if table else ()
        result = table.hands[0].result if table else None
        unjudged = result is Result.LOSE or (shown.motion is not None and table is view.table)
        right = max(0, len(seen) - 1 - unjudged)
        run = Run(seen, right, result, table.bet if table else view.bet)
        self.draw_panels(canvas, area, run, view.bet)
        message.draw(canvas, line, shown)
        pictures = canvas.settings.card_pictures.get(game.name, ())

        def spots_on(table: Table | None) -> list[dealing.Spot]:
            return row.spots(table.hands[0] if table else None, pictures=pictures)

        if result is Result.WIN:
            row.glow(canvas, range(len(seen)))
        elif seen and not result:
            row.glow(canvas, [len(seen) - 1])
        dealing.draw(canvas, shown, spots_on)
        return row.boxes[: len(seen)]

    def draw_panels(self, canvas: Canvas, area: FRect, run: Run, bet: int) -> None:
        """Draws all that is above the message line, but for the title."""
        pen, game, height = canvas.pen, self.game, area.height * RUN_SHARE
        prize = FRect(0, area.top, area.width * PRIZE_SHARE, height)
        prize.right = area.right
        plaque = badges.plaque(pen, prize.size, tr("Prize"), credits_text(game.prize * bet), True)
        canvas.put(plaque, center=prize.center)
        lamps = FRect(area.left, area.top, prize.left - GAP - area.left, height)
        canvas.put(_panel(pen, lamps.size), center=lamps.center)
        lost = run.result is Result.LOSE
        canvas.put(_run(pen, lamps.size, game.calls, run.right, lost), center=lamps.center)
        ranks = FRect(area.left, lamps.bottom + GAP, area.width, area.height - height - GAP)
        draw_ranks_left(canvas, ranks, game, run.seen)

    def backdrop(self, theme: Theme) -> Stops:
        return theme.novelty_backdrop

    def cloth(self, theme: Theme) -> Stops:
        return theme.novelty_cloth

    def emblem(self) -> Cards:
        game = self.game
        if game.numbers is None:
            return parse_cards("3c 8d Ks")
        middle, top = Card((game.numbers + 1) // 2, None), Card(game.numbers, None)
        return Card(1, None), top if game.repeats else middle, top

    def features(self) -> tuple[str, ...]:
        calls, prize = self.game.calls, self.game.prize
        pays = ngettext("{n} right pays {prize}", "{n} right pays {prize}", calls, prize=prize)
        return *self.game.about_the_deck, pays


def _row(canvas: Canvas, count: int) -> CardRow:
    table = canvas.grid.table
    pitch = (table.width + GAP) / count
    height = min(cards.HEIGHT, (pitch - GAP) * cards.HEIGHT / cards.WIDTH)
    canvas.card_heights.add(height)
    y = table.bottom - GAP * canvas.grid.zoom**2 - height / 2
    return CardRow(
        tuple((table.left + (n + 0.5) * pitch - GAP / 2, y) for n in range(count)), height
    )


def draw_ranks_left(canvas: Canvas, box: FRect, game: HigherOrLower, seen: Cards) -> None:
    canvas.put(_panel(canvas.pen, box.size), center=box.center)
    canvas.put(_ranks_left(canvas.pen, box.size, game, seen), center=box.center)


@cached
def _panel(pen: Pen, size: Size) -> Image:
    return pen.raised(pen.plate(size, line=4))


@cached
def _run(pen: Pen, size: Size, calls: int, right: int, lost: bool) -> Image:
    """A lamp for each call."""
    (width, height), theme = size, pen.theme
    out = pen.blank(size)
    heading = ngettext("{n} RIGHT CALL WINS", "{n} RIGHT CALLS WIN", calls)
    words = text(
        pen, heading, badges.heading_size(height), theme.muted, track=4, width=width - 2 * GAP
    )
    out.put(words, center=(width / 2, height * 0.23))
    pitch = min(height * 0.8, (width - 40) / calls)
    side = min(height * 0.52, pitch - 10)
    for call in range(calls):
        wrong = lost and call == right
        fill = theme.highlight if call < right else theme.hot if wrong else theme.panel
        lamp = pen.plate((side, side), fill, radius=side)
        if call < right or wrong:
            path, ink = (CROSS, theme.text) if wrong else (TICK, theme.on_highlight)
            lamp.put(stroke(pen, side, path, ink))
        else:
            lamp.put(text(pen, str(call + 1), side * 0.6, theme.disabled, Font.HEAVY))
        out.put(lamp, center=(width / 2 + (call - (calls - 1) / 2) * pitch, height * 0.64))
    return out


@cached
def _ranks_left(pen: Pen, size: Size, game: HigherOrLower, seen: Cards) -> Image:
    """Every rank in order, with the number of cards that lie below and above the one on show."""
    (width, height), theme = size, pen.theme
    left = Counter(card.rank for card in game.deck)
    left.subtract(() if game.repeats else (card.rank for card in seen))
    now = seen[-1].rank if seen else None
    out, lettering = pen.blank(size), badges.heading_size(height)
    if now is None:
        words = joined(BULLET, game.about_the_deck).upper()
        about = text(pen, words, lettering, theme.muted, track=4, width=width - 56)
        out.put(about, center=(width / 2, height * 0.24))
    else:
        lower = sum(count for rank, count in left.items() if rank < now)
        higher = sum(count for rank, count in left.items() if rank > now)
        write = partial(text, pen, size=lettering, fill=theme.muted, track=4)
        below = write(ngettext("{n} LOWER", "{n} LOWER", lower))
        above = write(ngettext("{n} HIGHER", "{n} HIGHER", higher))
        out.put(below, midleft=(28, height * 0.24))
        out.put(above, midright=(width - 28, height * 0.24))
    pitch = (width - 44) / len(left)
    tile = pitch - min(6, pitch / 6), min(height * 0.44, 120)
    figures = min(tile[1] * 0.62, tile[0] * 0.72)  # two digits fit, so all are one size
    for place, (rank, count) in enumerate(sorted(left.items())):
        to_come = theme.hot if now and rank > now else theme.cool
        fill = theme.highlight if rank == now else to_come if count else theme.panel
        square = pen.plate(tile, fill, theme.disabled, 8, 1.5)
        if len(left) <= MOST_RANKS_IN_A_LINE:
            name = str(rank) if game.numbers else cards.index_of(rank)
            ink = theme.on_highlight if rank == now else theme.text if count else theme.disabled
            square.put(text(pen, name, figures, ink, Font.HEAVY, width=tile[0] - 8))
        out.put(square, center=(22 + (place + 0.5) * pitch, height * 0.66))
    return out
