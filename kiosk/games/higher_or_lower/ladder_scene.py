"""The ladder: its rungs, the prize so far, and what each call would win."""

from pygame import FRect

from kiosk.buttons import HOLDS
from kiosk.cards.card import Card, Cards, parse_cards
from kiosk.engine.table import Result
from kiosk.games.higher_or_lower.ladder import COLLECT, Ladder, at_bet
from kiosk.games.higher_or_lower.rules import HIGHER, LOWER
from kiosk.games.higher_or_lower.scene import GAP, HigherOrLowerScene, Run, draw_ranks_left
from kiosk.money import credits_text
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, text
from kiosk.screen.art.ornaments import CROSS, stroke
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.theme import Stops, Theme
from kiosk.screen.widgets import badges
from kiosk.text import ngettext, tr

LADDER_WIDTH, LADDER_HEIGHT, PLAQUES_HEIGHT = 0.23, 0.52, 0.54  # shares
LEAST_ASPECT = 1.6  # of an area that has the ladder beside the rest, and not above it
RAIL, EDGE = 12, 16
NOTHING = "–"
HEADINGS = {HIGHER.name: tr("Higher wins"), LOWER.name: tr("Lower wins"), COLLECT.name: tr("Prize")}


class LadderScene(HigherOrLowerScene):
    game: Ladder
    portrait_height = 1620

    def draw_panels(self, canvas: Canvas, area: FRect, run: Run, bet: int) -> None:
        game, lost = self.game, run.result is Result.LOSE
        row = run.seen[: run.right + 1]
        prizes = tuple(at_bet(prize, run.bet) for prize in game.prizes.climbed(row)[1:])
        rungs, plaques, ranks = _boxes(area)
        canvas.put(_ladder(canvas.pen, rungs.size, game.calls, prizes, lost), center=rungs.center)
        draw_ranks_left(canvas, ranks, game, run.seen)
        calling = row and row == run.seen and not run.result
        offers = game.offers(row) if calling else {}
        amounts = {name: at_bet(offer.prize, run.bet) for name, offer in offers.items()}
        if prizes and not lost:
            amounts[COLLECT.name] = prizes[-1]
        for (move, heading), box, key in zip(HEADINGS.items(), plaques, HOLDS, strict=False):
            words = credits_text(amounts[move]) if move in amounts else NOTHING
            lit = move == COLLECT.name and move in amounts
            canvas.put(badges.plaque(canvas.pen, box.size, heading, words, lit), center=box.center)
            if calling:
                canvas.touchable(box, key)

    def backdrop(self, theme: Theme) -> Stops:
        return theme.ladder_backdrop

    def cloth(self, theme: Theme) -> Stops:
        return theme.ladder_cloth

    def emblem(self) -> Cards:
        if (last := self.game.numbers) is None:
            return parse_cards("2c 6d Ts Ah")
        return tuple(Card(1 + (last - 1) * step // 3, None) for step in range(4))

    def features(self) -> tuple[str, ...]:
        rungs = ngettext("{n} prize", "{n} rising prizes", self.game.calls)
        return self.game.about_the_deck[0], rungs, tr("Collect or call again")


def _boxes(area: FRect) -> tuple[FRect, list[FRect], FRect]:
    """For the ladder, for a plaque in the order of each soft key, and for the ranks."""
    if area.width >= LEAST_ASPECT * area.height:
        rungs = FRect(area.topleft, (area.width * LADDER_WIDTH, area.height))
        rest = FRect(rungs.right + GAP, area.top, area.width - rungs.width - GAP, area.height)
    else:
        rungs = FRect(area.topleft, (area.width, area.height * LADDER_HEIGHT))
        rungs.inflate_ip(-area.width / 2, 0)
        rest = FRect(area.left, rungs.bottom + GAP, area.width, area.height - rungs.height - GAP)
    pitch, height = (rest.width + GAP) / len(HEADINGS), rest.height * PLAQUES_HEIGHT
    plaques = [FRect(rest.x + n * pitch, rest.y, pitch - GAP, height) for n in range(len(HEADINGS))]
    return rungs, plaques, FRect(rest.x, rest.y + height + GAP, rest.w, rest.h - height - GAP)


@cached
def _ladder(pen: Pen, size: Size, calls: int, prizes: tuple[int, ...], lost: bool) -> Image:
    """A rung for each call, lowest first. Those that are climbed show their prizes."""
    (width, height), theme = size, pen.theme
    out, pitch = pen.plate(size, line=4), (height - 2 * EDGE) / calls
    rung = width - 4 * EDGE - RAIL, pitch * 0.8
    lettering = min(rung[1] * 0.78, width * 0.24)
    for number in range(calls):
        if number < len(prizes):
            latest = number == len(prizes) - 1 and not lost
            fill = theme.pale_highlight if latest else theme.panel if lost else theme.ladder_cloth
            ink = theme.on_highlight if latest else theme.disabled if lost else theme.text
            mark = text(
                pen, credits_text(prizes[number]), lettering, ink, Font.HEAVY, 0, rung[0] - 40
            )
        elif lost and number == len(prizes):
            fill, mark = theme.hot, stroke(pen, min(rung), CROSS, theme.text)
        else:
            name = tr("Call {n}", n=number + 1).upper()
            fill, mark = (
                theme.panel,
                text(pen, name, lettering * 0.66, theme.disabled, width=rung[0] - 40),
            )
        plate = pen.plate(rung, fill, radius=4)
        plate.put(mark)
        out.put(plate, center=(width / 2, height - EDGE - (number + 0.5) * pitch))
    rail = pen.box((RAIL, height - 1.5 * EDGE), RAIL / 2).painted(theme.highlight)
    for side in (-1, 1):
        out.put(rail, center=(width / 2 + side * rung[0] / 2, height / 2))
    return pen.raised(out)
