"""Higher or lower: the row of cards, the run so far, and which ranks are still to come."""

from collections import Counter

from pygame import FRect

from kiosk.cards.card import Card, Cards, parse_cards
from kiosk.engine.table import Result, Table, face_up
from kiosk.games.higher_or_lower.rules import HigherOrLower
from kiosk.money import credits_text
from kiosk.screen.art import cards
from kiosk.screen.art.cache import cached
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.lettering import Face, text
from kiosk.screen.art.ornaments import CROSS, TICK, backdrop, stroke
from kiosk.screen.art.palette import (
    AMETHYST,
    CRIMSON,
    DIM,
    GLASS,
    GOLD,
    INK,
    IVORY,
    MIST,
    NIGHT,
    SAPPHIRE,
)
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.widgets import badges, dealing, glass, message
from kiosk.screen.widgets.card_row import CardRow

CLOTH = AMETHYST
GAP, PANELS_HEIGHT, PRIZE_SHARE, RUN_SHARE = 20, 860, 0.3, 0.52
MOST_RANKS_IN_A_LINE = 25


def draw(canvas: Canvas, shown: Shown) -> list[FRect]:
    pen, grid, view = canvas.pen, canvas.grid, shown.view
    game = view.game_on_table
    assert isinstance(game, HigherOrLower)
    canvas.fill(backdrop(pen, grid.size, ("#6A28B0", "#431478", "#240A48", NIGHT)))
    row = _row(canvas, game.calls + 1)
    area, line = glass.above(canvas, row)
    area = glass.beside_a_placard(
        canvas, area, "Call the cards", game.title, CLOTH, PANELS_HEIGHT, emblem(game)
    )
    table = dealing.landed(canvas, shown)
    seen = face_up(table.hands[0]) if table else ()
    result = table.hands[0].result if table else None
    unjudged = result is Result.LOSE or (shown.motion is not None and table is view.table)
    right = max(0, len(seen) - 1 - unjudged)
    _panels(canvas, area, game, seen, right, result is Result.LOSE, view.bet)
    message.draw(canvas, line, shown)
    pictures = canvas.settings.card_pictures.get(game.name, ())

    def spots_on(table: Table | None) -> list[dealing.Spot]:
        return row.spots(table.hands[0] if table else None, pictures=pictures)

    if result is Result.WIN:
        row.glow(canvas)
    elif seen and not result:
        row.glow(canvas, [len(seen) - 1])
    dealing.draw(canvas, shown, spots_on)
    return row.boxes


def emblem(game: HigherOrLower) -> Cards:
    if game.numbers is None:
        return parse_cards("3c 8d Ks")
    middle, top = Card((game.numbers + 1) // 2, None), Card(game.numbers, None)
    return Card(1, None), top if game.repeats else middle, top


def features(game: HigherOrLower) -> tuple[str, ...]:
    return *game.about_the_deck, f"{game.calls} right pays {game.prize}"


def _row(canvas: Canvas, count: int) -> CardRow:
    table = canvas.grid.table
    pitch = (table.width + GAP) / count
    height = min(cards.HEIGHT, (pitch - GAP) * cards.HEIGHT / cards.WIDTH)
    canvas.card_heights.add(height)
    y = table.bottom - GAP * canvas.grid.zoom**2 - height / 2
    return CardRow(
        tuple((table.left + (n + 0.5) * pitch - GAP / 2, y) for n in range(count)), height
    )


def _panels(
    canvas: Canvas, area: FRect, game: HigherOrLower, seen: Cards, right: int, lost: bool, bet: int
) -> None:
    pen, height = canvas.pen, area.height * RUN_SHARE
    prize = FRect(0, area.top, area.width * PRIZE_SHARE, height)
    prize.right = area.right
    figure = credits_text(game.prize * bet)
    canvas.put(badges.plaque(pen, prize.size, "Prize", figure, lit=True), center=prize.center)
    run = FRect(area.left, area.top, prize.left - GAP - area.left, height)
    ranks = FRect(area.left, run.bottom + GAP, area.width, area.bottom - run.bottom - GAP)
    for box in (run, ranks):
        canvas.put(_panel(pen, box.size), center=box.center)
    canvas.put(_run(pen, run.size, game.calls, right, lost), center=run.center)
    canvas.put(_ranks_left(pen, ranks.size, game, seen), center=ranks.center)


@cached
def _panel(pen: Pen, size: Size) -> Image:
    return pen.plate(size, line=4).shadowed()


@cached
def _run(pen: Pen, size: Size, calls: int, right: int, lost: bool) -> Image:
    """A lamp for each call."""
    width, height = size
    out = pen.blank(size)
    heading = f"{calls} RIGHT CALL{'S WIN' if calls > 1 else ' WINS'}"
    words = text(pen, heading, badges.heading_size(height), MIST, track=4)
    out.put(words, center=(width / 2, height * 0.23))
    pitch = min(height * 0.8, (width - 40) / calls)
    side = min(height * 0.52, pitch - 10)
    for call in range(calls):
        wrong = lost and call == right
        fill = GOLD if call < right else CRIMSON if wrong else GLASS
        lamp = pen.plate((side, side), fill, radius=side)
        if call < right or wrong:
            lamp.put(stroke(pen, side, *((CROSS, IVORY) if wrong else (TICK, INK))))
        else:
            lamp.put(text(pen, str(call + 1), side * 0.6, DIM, Face.BLACK))
        out.put(lamp, center=(width / 2 + (call - (calls - 1) / 2) * pitch, height * 0.64))
    return out


@cached
def _ranks_left(pen: Pen, size: Size, game: HigherOrLower, seen: Cards) -> Image:
    """Every rank in order, with the number of cards that lie below and above the one on show."""
    width, height = size
    left = Counter(card.rank for card in game.deck)
    left.subtract(() if game.repeats else (card.rank for card in seen))
    now = seen[-1].rank if seen else None
    out, lettering = pen.blank(size), badges.heading_size(height)
    if now is None:
        words = "  •  ".join(game.about_the_deck).upper()
        about = text(pen, words, lettering, MIST, track=4, width=width - 56)
        out.put(about, center=(width / 2, height * 0.24))
    else:
        lower = sum(count for rank, count in left.items() if rank < now)
        higher = sum(count for rank, count in left.items() if rank > now)
        out.put(text(pen, f"{lower} LOWER", lettering, MIST, track=4), midleft=(28, height * 0.24))
        above = text(pen, f"{higher} HIGHER", lettering, MIST, track=4)
        out.put(above, midright=(width - 28, height * 0.24))
    pitch = (width - 44) / len(left)
    tile = pitch - min(6, pitch / 6), min(height * 0.44, 120)
    figures = min(tile[1] * 0.62, tile[0] * 0.72)  # two digits fit, so all are one size
    for place, (rank, count) in enumerate(sorted(left.items())):
        to_come = CRIMSON if now and rank > now else SAPPHIRE
        square = pen.plate(tile, GOLD if rank == now else to_come if count else GLASS, DIM, 8, 1.5)
        if len(left) <= MOST_RANKS_IN_A_LINE:
            name = str(rank) if game.numbers else cards.index_of(rank)
            ink = INK if rank == now else IVORY if count else DIM
            square.put(text(pen, name, figures, ink, Face.BLACK, width=tile[0] - 8))
        out.put(square, center=(22 + (place + 0.5) * pitch, height * 0.66))
    return out
