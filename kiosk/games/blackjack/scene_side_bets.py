"""The side bets on the felt: for each, a ring with its chips, its printed odds and its result."""

from pygame import FRect

from kiosk.cabinet.view import View
from kiosk.engine.table import SideBet, Table
from kiosk.games.blackjack import wording
from kiosk.games.blackjack.scene_layout import SIDE_BET, TableLayout
from kiosk.games.blackjack.side_bets import LABELS, SideBetPays
from kiosk.games.blackjack.table_rules import Rules
from kiosk.money import credits_text
from kiosk.screen.art import felt
from kiosk.screen.art.image import Image
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, label, text
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.widgets import badges
from kiosk.text import tr

RING, RING_ZOOM = 124, 0.74
NAME, ROW, RESULT = 44, 30, 50  # heights
NAME_MIDDLE, MIDDLE = 18, NAME + 2.5 * ROW  # from the top; the second is of the ring and the odds


def draw(
    canvas: Canvas, layout: TableLayout, rules: Rules, view: View, landed: Table | None
) -> None:
    """The chips are the open round's, or else the next deal's. Results stay until that deal."""
    stakes = dict(view.side_bets or ())
    if view.in_round and view.table:
        stakes = {side.name: side.stake for side in view.table.side_bets}
    settled = {side.name: side for side in landed.side_bets if side.result} if landed else {}
    for number, pays in enumerate(rules.side_bets):
        box, side = layout.side_bet(number), settled.get(pays.name)
        stake = 0 if view.in_round and side and not side.won else stakes.get(pays.name, 0)
        _draw_one(canvas, box, pays, stake, side)


def _draw_one(
    canvas: Canvas, box: FRect, pays: SideBetPays, stake: int, side: SideBet | None
) -> None:
    pen, zoom = canvas.pen, box.width / SIDE_BET[0]
    printed = _printing(pen.times(zoom), pays, side.result if side else None)
    canvas.put(pen.adopt(printed), center=box.center)
    words, ink = LABELS[pays.name].upper(), pen.theme.felt_print
    name = label(pen, words, 38 * zoom, ink, Font.TITLE, 5 * zoom, box.width * 0.6)
    canvas.put(name, midleft=(box.left, box.top + NAME_MIDDLE * zoom))  # an accent rises above it
    chips = pen.adopt(felt.chip_stack(pen.times(zoom * RING_ZOOM), stake))
    canvas.put(chips, center=(box.left + RING / 2 * zoom, box.top + MIDDLE * zoom))
    if stake:
        bet = tr("BET {amount}", amount=credits_text(stake))
        figure = label(pen, bet, 30 * zoom, track=1, width=box.width * 0.35)
        canvas.put(figure, midright=(box.right, box.top + NAME_MIDDLE * zoom))
    if side:
        words, style = tr("No win"), badges.PLAIN
        if side.won:
            words = tr("{hand} wins {amount}", hand=side.caption, amount=credits_text(side.won))
            style = badges.BRIGHT
        result = badges.badge(pen, words, RESULT * zoom, style, box.width)
        canvas.put(result, center=(box.centerx, box.bottom - RESULT / 2 * zoom))


@cached
def _printing(pen: Pen, pays: SideBetPays, paid_row: str | None) -> Image:
    out, theme, (width, _) = pen.blank(SIDE_BET), pen.theme, SIDE_BET
    out.put(pen.block((width, 2), theme.felt_print + "B0"), midleft=(0, NAME - 4))
    for number, (row, odds) in enumerate(pays.odds):
        y = MIDDLE + (number - (len(pays.odds) - 1) / 2) * ROW
        ink = theme.on_highlight if row == paid_row else theme.felt_small_print
        if row == paid_row:
            out.put(
                pen.box((width - RING - 4, ROW - 4), 6).painted(theme.highlight),
                midright=(width, y),
            )
        pay = text(pen, wording.odds_to_one(odds), 25, ink, Font.HEAVY, width=width * 0.25)
        room = out.put(pay, midright=(width - 5, y)).left - RING - 18
        out.put(text(pen, pays.title(row), 25, ink, width=room), midleft=(RING + 10, y))
    return out
