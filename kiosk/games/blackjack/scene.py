"""Blackjack: the felt, the shoe, the dealer's cards and up to four hands with their chips."""

from pygame import FRect

from kiosk.cards.card import Cards, parse_cards
from kiosk.engine.table import Hand, Result, Table
from kiosk.games.blackjack import wording
from kiosk.games.blackjack.rules import Blackjack
from kiosk.games.blackjack.scene_layout import (
    EDGE,
    PLACARD,
    ROOMY_SEATS,
    SHOE,
    SIDE,
    USUAL_HEIGHT,
    Layout,
)
from kiosk.games.blackjack.totals import Aces
from kiosk.money import credits_text
from kiosk.screen.art import cards, felt
from kiosk.screen.art.cache import cached
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.lettering import label
from kiosk.screen.art.palette import AMBER, EMERALD, GOLD
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.widgets import badges, card_row, dealing, glass, message, riffle, signs

CLOTH = EMERALD
PORTRAIT_HEIGHT, PORTRAIT_ZOOM = 1900, 1.5
CHIPS_RISE, BET_RISE = 122, 14  # above the foot of the cards


def draw(canvas: Canvas, shown: Shown) -> list[FRect]:
    grid, view = canvas.grid, shown.view
    game = view.game_on_table
    assert isinstance(game, Blackjack)
    canvas.fill(felt.felt(canvas.pen, grid.size))
    canvas.put(felt.rail(canvas.pen, False), bottomleft=(0, grid.console.top + 2))
    canvas.put(felt.rail(canvas.pen, True), bottomright=(grid.width, grid.console.top + 2))
    line = message.box_above(canvas, grid.console.top)
    area = FRect(grid.table.left, 0, grid.table.width, line.top)
    area = glass.under_a_topper(canvas, area, game.title, PORTRAIT_HEIGHT, emblem(game))
    layout = Layout(area, min(grid.zoom**1.5, PORTRAIT_ZOOM, area.height / USUAL_HEIGHT))
    canvas.card_heights.add(layout.card_height)
    _furnish(canvas, layout, game)
    message.draw(canvas, line, shown)
    table = dealing.landed(canvas, shown)
    hands = table.hands if table else (Hand((), stake=view.bet),)
    boxes = [layout.seat(n, len(hands), len(hand.cards)).box for n, hand in enumerate(hands)]
    rebet = not view.in_round and table is not None and table.bet != view.bet
    for number, (hand, box) in enumerate(zip(hands, boxes, strict=True)):
        if hand.active and not shown.motion:
            canvas.put(_lit_frame(canvas.pen, box.size), center=box.center)
        if not hand.cards:
            canvas.put(card_row.outline(canvas.pen, box.size), center=box.center)
        stake = view.bet * (number == 0) if rebet else hand.stake
        doubled = table is not None and not rebet and stake > table.bet
        bet = f"{'DOUBLED' if doubled else 'BET'} {credits_text(stake)}" if stake else ""
        if len(hands) > ROOMY_SEATS:
            _label_above(canvas, layout, hand, layout.berth(number, len(hands)), bet)
        else:
            _label_beside(canvas, layout, hand, box, stake, bet)
    if table:
        _label_dealer(canvas, layout, table)
    dealing.draw(canvas, shown, layout.spots_on)
    for hand, box in zip(hands, boxes, strict=True):
        _mark_result(canvas, layout, hand, box)
    riffle.draw(canvas, shown, area.center, layout.card_height)
    return []


def emblem(game: Blackjack) -> Cards:
    if game.rules.has_naturals:
        return parse_cards("As Jh" if game.rules.peeks else "Ah Ks")
    return parse_cards("Ac Th Qs" if game.rules.aces is Aces.LOW else "Ad 4c 6h")


def features(game: Blackjack) -> tuple[str, ...]:
    rules = game.rules
    options = ["double"] * rules.double + ["split"] * (rules.split_to > 1)
    plays = " and ".join(options).capitalize() or "Hit or stay"
    return wording.headline(rules), plays, wording.decks(rules)


def _furnish(canvas: Canvas, layout: Layout, game: Blackjack) -> None:
    pen, area, rules = canvas.pen, layout.area, game.rules
    band = "Insurance pays 2 to 1" if rules.insures else wording.TIES[rules.ties]
    lines = (
        line.upper().replace("17S", "17s")
        for line in (wording.headline(rules), wording.dealer_rule(rules), band)
    )
    canvas.put(felt.printing(pen, *lines), center=(area.centerx, area.centery - 2))
    bets, decks = signs.bets_of(game), wording.decks(rules)
    if canvas.grid.portrait:  # the title is in lights above
        placard = signs.name_plate(pen, PLACARD, bets, decks)
    else:
        placard = signs.name_plate(pen, PLACARD, game.title, f"{decks}  •  {bets}")
    canvas.put(placard, center=(area.left + PLACARD[0] / 2, area.top + EDGE + PLACARD[1] / 2))
    canvas.put(_shoe(pen, 4 + 5 * min(rules.decks, 2)), center=layout.shoe)


def _label_dealer(canvas: Canvas, layout: Layout, table: Table) -> None:
    pen, height = canvas.pen, layout.badge_height
    if table.dealer and table.dealer.caption:
        box = layout.dealer(len(table.dealer.cards)).box
        x = box.right + SIDE / 2 - 10
        canvas.put(
            label(pen, "DEALER", height * 0.47, felt.PALE_INK, track=3),
            center=(x, box.centery - height),
        )
        total = badges.badge(pen, table.dealer.caption, height, badges.PLAIN, SIDE - 40)
        canvas.put(total, center=(x, box.centery))
    if insurance := table.staked - sum(hand.stake for hand in table.hands):
        words = f"Insured {credits_text(insurance)}"
        under_the_placard = (
            layout.area.left + PLACARD[0] / 2,
            layout.area.top + PLACARD[1] + EDGE + height * 0.75,
        )
        canvas.put(
            badges.badge(pen, words, height, badges.PLAIN, PLACARD[0]), center=under_the_placard
        )


def _label_above(canvas: Canvas, layout: Layout, hand: Hand, berth: FRect, bet: str) -> None:
    height, fill = layout.badge_height, badges.BRIGHT if hand.active else badges.PLAIN
    words = "  •  ".join(filter(None, (hand.caption, bet)))
    total = badges.badge(canvas.pen, words, height * 0.8, fill, berth.width)
    canvas.put(total, center=(berth.centerx, berth.top - height * 0.55))


def _label_beside(
    canvas: Canvas, layout: Layout, hand: Hand, box: FRect, stake: int, bet: str
) -> None:
    pen, zoom, height = canvas.pen, layout.zoom, layout.badge_height
    x, bottom = box.left - SIDE * zoom / 2, layout.area.bottom - EDGE
    if stake:
        chips = pen.adopt(felt.wager(pen.times(zoom), stake))
        canvas.put(chips, center=(x, bottom - CHIPS_RISE * zoom))
        words = label(pen, bet, 30 * zoom, track=1, width=SIDE * zoom - EDGE)
        canvas.put(words, center=(x, bottom - BET_RISE * zoom))
    if hand.caption:
        fill = badges.BRIGHT if hand.active else badges.PLAIN
        total = badges.badge(pen, hand.caption, height, fill, SIDE * zoom - 1.5 * EDGE)
        canvas.put(total, center=(x, bottom - layout.card_height + height * 0.42))


def _mark_result(canvas: Canvas, layout: Layout, hand: Hand, box: FRect) -> None:
    if hand.result:
        height, ahead = layout.badge_height, hand.result in (Result.WIN, Result.BLACKJACK)
        fill = badges.BRIGHT if ahead else badges.PLAIN if hand.won else badges.BAD
        words = f"{hand.result} {credits_text(hand.won)}" if ahead else hand.result
        clear_of_the_suits = box.top + box.height * 0.55 + height / 2
        centre = box.centerx, max(box.bottom - height / 2, clear_of_the_suits)
        canvas.put(badges.badge(canvas.pen, words, height, fill, box.width + EDGE), center=centre)


@cached
def _lit_frame(pen: Pen, size: Size) -> Image:
    return pen.box((size[0] + 14, size[1] + 14), 20).painted(GOLD).glowing(AMBER)


@cached
def _shoe(pen: Pen, backs: int) -> Image:
    out = pen.plate(SHOE, ("#1C1410", "#070403"), radius=18, line=4)
    back = cards.card_image(pen, None, SHOE[1] - 40, False, None)
    for number in range(backs):
        right = SHOE[0] / 2 + back.width / 2 + 10 * ((backs - 1) / 2 - number)
        out.lay(back, 1, midright=(right, SHOE[1] / 2))
    return out.shadowed()
