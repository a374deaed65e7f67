"""Blackjack: the felt, the shoe, the dealer's cards and up to four hands with their chips."""

from pygame import FRect

from kiosk.cards.card import Cards, parse_cards
from kiosk.engine.table import Hand, Result, Table
from kiosk.games.blackjack import scene_side_bets, wording
from kiosk.games.blackjack.position import insurance_on
from kiosk.games.blackjack.rules import Blackjack
from kiosk.games.blackjack.scene_layout import EDGE, PLACARD, ROOMY_SEATS, SHOE, SIDE, TableLayout
from kiosk.games.blackjack.totals import Aces
from kiosk.money import credits_text
from kiosk.screen.art import cards, felt
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import label
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.scenes.game_scene import Scene
from kiosk.screen.theme import Stops, Theme
from kiosk.screen.widgets import badges, card_row, dealing, header, message, riffle, signs
from kiosk.text import BULLET, joined, tr

USUAL_HEIGHT, PORTRAIT_HEIGHT, PORTRAIT_ZOOM = 834, 2500, 1.5
SHORT_PRINT_DEGREES = 12.6  # leaves room for the side bets
SEAT, SEAT_RISE, SMALL_CHIPS_FIT = 190, 190, 130
CHIPS_RISE, BET_RISE = 122, 14  # above the foot of the cards


class BlackjackScene(Scene[Blackjack]):
    def draw(self, canvas: Canvas, shown: Shown) -> list[FRect]:
        grid, view, game = canvas.grid, shown.view, self.game
        canvas.fill(felt.felt(canvas.pen, grid.size))
        canvas.put(felt.rail(canvas.pen, False), bottomleft=(0, grid.bottom_bar.top + 2))
        canvas.put(felt.rail(canvas.pen, True), bottomright=(grid.width, grid.bottom_bar.top + 2))
        line = message.box_above(canvas, grid.bottom_bar.top)
        area = FRect(grid.table.left, 0, grid.table.width, line.top)
        area = header.under_a_topper(canvas, area, game.title, PORTRAIT_HEIGHT, self.emblem())
        layout = TableLayout(area, min(grid.zoom**1.5, PORTRAIT_ZOOM, area.height / USUAL_HEIGHT))
        canvas.card_heights.add(layout.card_height)
        _draw_fixtures(canvas, layout, game)
        message.draw(canvas, line, shown)
        table = dealing.landed(canvas, shown)
        scene_side_bets.draw(canvas, layout, game.rules, view, table)
        hands = table.hands if table else (Hand((), stake=view.bet),)
        boxes = [layout.seat(n, len(hands), len(hand.cards)).box for n, hand in enumerate(hands)]
        if len(hands) == 1 and not game.rules.side_bets and not grid.portrait:
            _draw_empty_seats(canvas, layout)
        if not table:
            for spot in layout.dealers_places():
                canvas.put(card_row.outline(canvas.pen, spot.size), center=spot.center)
        rebet = not view.in_round and table is not None and table.bet != view.bet
        for number, (hand, box) in enumerate(zip(hands, boxes, strict=True)):
            if hand.active and not shown.motion:
                canvas.put(_lit_frame(canvas.pen, box.size), center=box.center)
            if not hand.cards:
                canvas.put(card_row.outline(canvas.pen, box.size), center=box.center)
            stake = view.bet * (number == 0) if rebet else hand.stake
            doubled = table is not None and not rebet and stake > table.bet
            bet = _bet_label(stake, doubled) if stake else ""
            if len(hands) > ROOMY_SEATS:
                _label_above(canvas, layout, hand, layout.slot(number, len(hands)), stake, bet)
            else:
                _label_beside(canvas, layout, hand, box, stake, bet)
        if table:
            _label_dealer(canvas, layout, table)
        if not game.rules.hole_card and table and table.dealer and len(table.dealer.cards) == 1:
            _outline_second_card(canvas, layout)
        dealing.draw(canvas, shown, layout.spots_on)
        for hand, box in zip(hands, boxes, strict=True):
            _mark_result(canvas, layout, hand, box)
        riffle.draw(canvas, shown, area.center, layout.card_height)
        return []

    def cloth(self, theme: Theme) -> Stops:
        rules = self.game.rules
        if rules.side_bets:
            return theme.side_bet_cloth
        return theme.table_cloth if rules.hole_card else theme.european_cloth

    def emblem(self) -> Cards:
        game = self.game
        if game.rules.side_bets:
            return parse_cards("7d 7c 7h")
        if not game.rules.hole_card:
            return parse_cards("Qd Ac")
        if game.rules.has_naturals:
            return parse_cards("As Jh" if game.rules.peeks else "Ah Ks")
        return parse_cards("Ac Th Qs" if game.rules.aces is Aces.LOW else "Ad 4c 6h")

    def features(self) -> tuple[str, ...]:
        rules = self.game.rules
        if rules.split_to > 1:
            plays = tr("Double and split") if rules.double else tr("Split")
        else:
            plays = tr("Double") if rules.double else tr("Hit or stay")
        special = (*wording.side_bet_names(rules), *wording.special_rules(rules))
        return (wording.headline(rules), *(special or (plays,)), wording.decks(rules))[:3]


def _bet_label(stake: int, doubled: bool) -> str:
    amount = credits_text(stake)
    return tr("DOUBLED {amount}", amount=amount) if doubled else tr("BET {amount}", amount=amount)


def _draw_fixtures(canvas: Canvas, layout: TableLayout, game: Blackjack) -> None:
    pen, area, rules = canvas.pen, layout.area, game.rules
    band = tr("Insurance pays 2 to 1") if rules.insures else wording.TIES[rules.ties]
    special = [*wording.special_rules(rules)][: 1 if rules.side_bets else None]
    lines = wording.headline(rules), joined(BULLET, (wording.dealer_rule(rules), *special)), band
    printing = felt.printing(
        pen, *lines, SHORT_PRINT_DEGREES if rules.side_bets else felt.BAND_DEGREES
    )
    canvas.put(printing, center=(area.centerx, area.centery - 2))
    bets, decks = signs.bets_of(game), wording.decks(rules)
    if canvas.grid.portrait:  # the title is in lights above
        placard = signs.name_plate(pen, PLACARD, bets, decks)
    else:
        placard = signs.name_plate(pen, PLACARD, game.title, joined(BULLET, (decks, bets)))
    canvas.put(placard, center=(area.left + PLACARD[0] / 2, area.top + EDGE + PLACARD[1] / 2))
    canvas.put(_shoe(pen, 4 + 5 * min(rules.decks, 2)), center=layout.shoe)


def _label_dealer(canvas: Canvas, layout: TableLayout, table: Table) -> None:
    pen, height, theme = canvas.pen, layout.badge_height, canvas.theme
    if table.dealer and table.dealer.caption:
        box = layout.dealer(len(table.dealer.cards)).box
        x = box.right + SIDE / 2 - 10
        name = label(pen, tr("Dealer").upper(), height * 0.47, theme.felt_small_print, track=3)
        canvas.put(name, center=(x, box.centery - height))
        total = badges.badge(pen, table.dealer.caption, height, badges.PLAIN, SIDE - 40)
        canvas.put(total, center=(x, box.centery))
    if insurance := insurance_on(table):
        words = tr("Insured {amount}", amount=credits_text(insurance))
        x, y = layout.area.left + PLACARD[0] / 2, layout.area.top + PLACARD[1] + EDGE
        insured = badges.badge(pen, words, height, badges.PLAIN, PLACARD[0])
        canvas.put(insured, center=(x, y + height * 0.75))


def _outline_second_card(canvas: Canvas, layout: TableLayout) -> None:
    box = layout.dealer(1).box
    canvas.put(card_row.outline(canvas.pen, cards.card_size(box.height)), midright=box.midright)


def _label_above(
    canvas: Canvas, layout: TableLayout, hand: Hand, slot: FRect, stake: int, bet: str
) -> None:
    pen, height = canvas.pen, layout.badge_height
    style, y = badges.BRIGHT if hand.active else badges.PLAIN, slot.top - height * 0.55
    chips = pen.adopt(felt.chip_stack(pen.times(height / SMALL_CHIPS_FIT), stake))
    words = joined(BULLET, (hand.caption, bet))
    total = badges.badge(pen, words, height * 0.8, style, slot.width - chips.width)
    left = canvas.put(total, center=(slot.centerx + chips.width / 2, y)).left
    canvas.put(chips, midright=(left + EDGE / 3, y - height * 0.1))


def _draw_empty_seats(canvas: Canvas, layout: TableLayout) -> None:
    """The other players' places, printed faintly on the felt."""
    area, zoom = layout.area, layout.zoom
    for side in (-1, 1):
        centre = area.centerx + side * area.width * 0.35, area.bottom - EDGE - SEAT_RISE * zoom
        canvas.put(felt.empty_seat(canvas.pen, SEAT * zoom), center=centre)


def _label_beside(
    canvas: Canvas, layout: TableLayout, hand: Hand, box: FRect, stake: int, bet: str
) -> None:
    pen, zoom, height = canvas.pen, layout.zoom, layout.badge_height
    x, bottom = box.left - SIDE * zoom / 2, layout.area.bottom - EDGE
    if stake:
        chips = pen.adopt(felt.chip_stack(pen.times(zoom), stake))
        canvas.put(chips, center=(x, bottom - CHIPS_RISE * zoom))
        words = label(pen, bet, 30 * zoom, track=1, width=SIDE * zoom - EDGE)
        canvas.put(words, center=(x, bottom - BET_RISE * zoom))
    if hand.caption:
        style = badges.BRIGHT if hand.active else badges.PLAIN
        total = badges.badge(pen, hand.caption, height, style, SIDE * zoom - 1.5 * EDGE)
        canvas.put(total, center=(x, bottom - layout.card_height + height * 0.42))


def _mark_result(canvas: Canvas, layout: TableLayout, hand: Hand, box: FRect) -> None:
    if hand.result:
        height, ahead = layout.badge_height, hand.result in (Result.WIN, Result.BLACKJACK)
        style = badges.BRIGHT if ahead else badges.PLAIN if hand.won else badges.BAD
        words = Result(hand.result).caption
        if ahead:
            words = tr("{result} {amount}", result=words, amount=credits_text(hand.won))
        clear_of_the_suits = box.top + box.height * 0.55 + height / 2
        centre = box.centerx, max(box.bottom - height / 2, clear_of_the_suits)
        canvas.put(badges.badge(canvas.pen, words, height, style, box.width + EDGE), center=centre)


@cached
def _lit_frame(pen: Pen, size: Size) -> Image:
    theme = pen.theme
    return pen.box((size[0] + 14, size[1] + 14), 20).painted(theme.highlight).glowing(theme.accent)


@cached
def _shoe(pen: Pen, backs: int) -> Image:
    out = pen.plate(SHOE, pen.theme.shoe, radius=18, line=4)
    back = cards.card_image(pen, None, SHOE[1] - 40, False, None)
    for number in range(backs):
        right = SHOE[0] / 2 + back.width / 2 + 10 * ((backs - 1) / 2 - number)
        out.lay(back, 1, midright=(right, SHOE[1] / 2))
    return out.shadowed()
