"""Three Cards: two hands, on a felt printed with the pays and three betting circles."""

from dataclasses import replace

from pygame import FRect

from kiosk.cabinet.view import View
from kiosk.cards.card import Cards, parse_cards
from kiosk.engine.table import Result, Table, face_up
from kiosk.games.three_card.hands import HAND_SIZE, HandClass, strength_of
from kiosk.games.three_card.rules import PAIR, Pays, ThreeCard
from kiosk.games.three_card.scene_layout import FeltLayout
from kiosk.games.three_card.wording import to_one
from kiosk.money import credits_text
from kiosk.screen.art import cards, felt
from kiosk.screen.art.image import Image, Point, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, label, text
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.scenes.game_scene import Scene
from kiosk.screen.theme import Stops, Theme
from kiosk.screen.widgets import badges, dealing, header, message, signs
from kiosk.screen.widgets.card_row import CardRow
from kiosk.text import pgettext, tr

PORTRAIT_HEIGHT = 2500
CARD, CARD_GAP, DECK_CARD, BADGE, CIRCLE = 262, 16, 190, 54, 176
NAME_PLATE: Size = (440, 150)
BAND: Size = (760, 124)
PAYS_WIDTH, PAYS_HEADING, PAYS_ROW = 440, 66, 44

Mark = tuple[str, int]  # what is said of a settled bet, and its badge's style


class ThreeCardScene(Scene[ThreeCard]):
    def draw(self, canvas: Canvas, shown: Shown) -> list[FRect]:
        pen, grid = canvas.pen, canvas.grid
        canvas.fill(felt.felt(pen, grid.size, canvas.theme.three_card_felt))
        canvas.put(felt.rail(pen, False), bottomleft=(0, grid.bottom_bar.top + 2))
        canvas.put(felt.rail(pen, True), bottomright=(grid.width, grid.bottom_bar.top + 2))
        line = message.box_above(canvas, grid.bottom_bar.top)
        area = FRect(grid.table.left, 0, grid.table.width, line.top)
        area = header.under_a_topper(canvas, area, self.game.title, PORTRAIT_HEIGHT, self.emblem())
        layout, table = FeltLayout(area), dealing.landed(canvas, shown)
        theirs, mine = _row(layout, layout.plan.dealer), _row(layout, layout.plan.player)
        canvas.card_heights.add(mine.height)
        _draw_printing(canvas, layout, self.game, table)
        _draw_bets(canvas, layout, shown.view, table)
        message.draw(canvas, line, shown)
        for row in (theirs, mine):
            row.outline(canvas)
        result = table.hands[0].result if table and table.dealer and table.dealer.caption else None
        if result in (Result.WIN, Result.LOSE):
            (mine if result is Result.WIN else theirs).glow(canvas)

        def spots_on(table: Table | None) -> list[dealing.Spot]:
            if not table:
                return []
            spots = theirs.spots(table.dealer, backs=False) + mine.spots(
                table.hands[0], backs=False
            )
            return [replace(spot, comes_from=layout.at(layout.plan.deck)) for spot in spots]

        _name_hands(canvas, layout, table)
        dealing.draw(canvas, shown, spots_on)
        return mine.boxes

    def cloth(self, theme: Theme) -> Stops:
        return theme.three_card_cloth

    def emblem(self) -> Cards:
        return parse_cards("Qh Kh Ah")

    def features(self) -> tuple[str, ...]:
        top = tr("Pair bet pays up to {odds}", odds=to_one(max(dict(self.game.pair_odds).values())))
        return tr("Play or fold"), tr("Dealer needs queen high"), top


def _row(layout: FeltLayout, centre: Point) -> CardRow:
    pitch = CARD * cards.ASPECT + CARD_GAP
    return CardRow(tuple(layout.at(centre, n * pitch) for n in (-1, 0, 1)), CARD * layout.zoom)


def _draw_printing(
    canvas: Canvas, layout: FeltLayout, game: ThreeCard, table: Table | None
) -> None:
    """The fixed parts. A row of the pays is lit once the player's hand has earned it."""
    plan, pen = layout.plan, canvas.pen.times(layout.zoom)
    seen = face_up(table.hands[0]) if table else ()
    hand = strength_of(seen).hand if len(seen) == HAND_SIZE else None
    folded = table and table.hands[0].result and table.hands[0].stake == table.bet
    parts = {
        plan.band: _band(pen),
        plan.deck: _deck(pen),
        plan.pair_pays: _pays(
            pen, tr("Pair bet"), game.pair_odds, hand if table and table.side_bets else None
        ),
    }
    if bonus := tuple((paid, antes) for paid, antes in game.ante_bonus if antes):
        parts[plan.bonus_pays] = _pays(pen, tr("Ante bonus"), bonus, None if folded else hand)
    if plan.name_plate and not canvas.grid.portrait:  # where the title is in lights above
        parts[plan.name_plate] = signs.name_plate(pen, NAME_PLATE, game.title, signs.bets_of(game))
    for place, image in parts.items():
        canvas.put(canvas.pen.adopt(image), center=layout.at(place))


def _name_hands(canvas: Canvas, layout: FeltLayout, table: Table | None) -> None:
    if not table or not table.dealer:
        return
    plan, zoom, result = layout.plan, layout.zoom, table.hands[0].result
    for hand, place, side, wins in (
        (table.dealer, plan.dealer, 1, result is Result.LOSE),
        (table.hands[0], plan.player, -1, result is Result.WIN),
    ):
        if hand.caption:
            style = badges.BRIGHT if wins else badges.PLAIN
            name = badges.badge(canvas.pen, hand.caption, BADGE * zoom, style, BAND[0] * zoom)
            canvas.put(name, center=layout.at(place, down=side * (CARD / 2 + BADGE * 0.68)))


def _draw_bets(canvas: Canvas, layout: FeltLayout, view: View, table: Table | None) -> None:
    """The round's bets, until the player changes those of the next one."""
    plan = layout.plan
    ante, play, pair = view.bet, 0, dict(view.side_bets or ()).get(PAIR, 0)
    marks: dict[Point, Mark] = {}
    if table:
        on_pair = sum(side_bet.stake for side_bet in table.side_bets)
        if view.in_round or (ante, pair) == (table.bet, on_pair):
            ante, play, pair = table.bet, table.hands[0].stake - table.bet, on_pair
            marks = _marks(layout, table)
    for name, place, stake in (
        (tr("Pair"), plan.pair, pair),
        (tr("Ante"), plan.ante, ante),
        (pgettext("a bet", "Play"), plan.play, play),
    ):
        _draw_circle(canvas, layout, name, place, stake, marks.get(place))


def _marks(layout: FeltLayout, table: Table) -> dict[Point, Mark]:
    """What became of each bet that is settled, by its circle."""
    plan, hand = layout.plan, table.hands[0]
    marks = {}
    for side_bet in table.side_bets:
        if side_bet.result:
            marks[plan.pair] = _mark(side_bet.stake, side_bet.won)
    if hand.result and table.dealer:
        play_won = 0
        if seen := face_up(table.dealer):
            result = Result(hand.result) if strength_of(seen).qualifies else Result.PUSH
            play_won = result.at_evens(table.bet)
            marks[plan.play] = _mark(table.bet, play_won)
        marks[plan.ante] = _mark(table.bet, hand.won - play_won)  # with its bonus
    return marks


def _mark(stake: int, won: int) -> Mark:
    if won > stake:
        return tr("Win {amount}", amount=credits_text(won)), badges.BRIGHT
    return (Result.PUSH.caption, badges.PLAIN) if won else (Result.LOSE.caption, badges.BAD)


def _draw_circle(
    canvas: Canvas, layout: FeltLayout, name: str, place: Point, stake: int, mark: Mark | None
) -> None:
    pen, zoom = canvas.pen, layout.zoom
    canvas.put(pen.adopt(felt.chip_stack(pen.times(zoom), stake)), center=layout.at(place))
    words = tr("{bet} {amount}", bet=name, amount=credits_text(stake)) if stake else name
    below = label(pen, words.upper(), 36 * zoom, pen.theme.felt_print, track=2, width=CIRCLE * zoom)
    canvas.put(below, center=layout.at(place, down=CIRCLE / 2 + 20))
    if mark:
        words, style = mark
        badge = badges.badge(pen, words, BADGE * 0.9 * zoom, style, CIRCLE * zoom)
        canvas.put(badge, center=layout.at(place, down=-CIRCLE / 2 - 10))


def _outlined(pen: Pen, size: Size, radius: float) -> Image:
    return pen.plate(size, pen.theme.shadow + "30", pen.theme.felt_print + "CC", radius)


@cached
def _deck(pen: Pen) -> Image:
    back = cards.card_image(pen, None, DECK_CARD, False, None)
    out = pen.blank((back.width + 40, back.height + 40))
    for shift in range(-8, 9, 4):
        out.lay(back, 1, center=(out.width / 2 - shift, out.height / 2 - shift))
    return out


@cached
def _band(pen: Pen) -> Image:
    (width, height), theme = BAND, pen.theme
    out, room = _outlined(pen, BAND, height / 2), width - height * 0.7
    rule = text(
        pen, tr("Dealer needs queen high").upper(), 50, theme.felt_print, Font.TITLE, 3, room
    )
    out.put(rule, center=(width / 2, height * 0.38))
    pays = tr("Ante and play pay 1 to 1").upper()
    small = text(pen, pays, 28, theme.felt_small_print, track=4, width=room)
    out.put(small, center=(width / 2, height * 0.76))
    return out


@cached
def _pays(pen: Pen, heading: str, pays: Pays, lit: HandClass | None) -> Image:
    theme, width = pen.theme, PAYS_WIDTH
    out = _outlined(pen, (width, PAYS_HEADING + PAYS_ROW * len(pays) + 12), 18)
    title = text(pen, heading.upper(), 40, theme.felt_print, Font.TITLE, 2, width - 40)
    out.put(title, center=(width / 2, PAYS_HEADING * 0.55))
    for number, (hand, odds) in enumerate(pays):
        y = PAYS_HEADING + PAYS_ROW * (number + 0.5)
        inks = theme.felt_small_print, theme.felt_print
        if hand is lit:
            inks = theme.on_highlight, theme.on_highlight
            bar = pen.box((width - 20, PAYS_ROW), 10).painted(theme.pale_highlight)
            out.put(bar, center=(width / 2, y))
        out.put(text(pen, hand.title.upper(), 32, inks[0], width=width * 0.56), midleft=(24, y))
        figure = text(pen, to_one(odds), 34, inks[1], Font.HEAVY, width=width * 0.3)
        out.put(figure, midright=(width - 24, y))
    return out
