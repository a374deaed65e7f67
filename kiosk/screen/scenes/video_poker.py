"""Video poker: the pay table, the message line and five cards."""

from pygame import FRect

from kiosk.cards.card import Cards, parse_cards
from kiosk.cards.pay_hands import PayHand
from kiosk.cards.poker import Wild
from kiosk.games.pay_table import BETS
from kiosk.games.table import Table
from kiosk.games.video_poker import VideoPoker
from kiosk.money import credits_text
from kiosk.screen.art import cards
from kiosk.screen.art.ornaments import backdrop
from kiosk.screen.art.palette import VELVET
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.widgets import card_row, dealing, message, pay_board, signs
from kiosk.screen.widgets.card_row import CardRow

CLOTH = VELVET
GAP = 12
USUAL_ROWS, ROOM_FOR_A_ROW, SHORTEST_CARD = 9, 18, 320  # a long pay table takes from the cards
TOPPER_HEIGHT = 900
ROYAL = parse_cards("Ts Js Qs Ks As")


def draw(canvas: Canvas, shown: Shown) -> list[FRect]:
    view, grid = shown.view, canvas.grid
    game = view.game
    assert isinstance(game, VideoPoker)
    canvas.fill(backdrop(canvas.pen, grid.size))
    extra_rows = max(0, len(game.pays.rows) - USUAL_ROWS)
    height = max(SHORTEST_CARD, cards.HEIGHT - ROOM_FOR_A_ROW * extra_rows)
    row = CardRow.over_the_keys(canvas, height)
    line = message.box_above(canvas, row.top - card_row.GAP_ABOVE * grid.zoom**2)
    top = 1.5 * GAP * grid.zoom
    glass = FRect(grid.table.left, top, grid.table.width, line.top - top - GAP * grid.zoom**2)
    # A result belongs to the bet that earned it, so it goes when the bet changes.
    table = view.table if view.table and view.table.bet == view.bet else None
    made = [hand.made for hand in table.hands] if table else []
    paid_at = None if view.in_round else shown.settled_at
    pay_board.draw(canvas, _titled(canvas, glass, game), game.pays, view.bet, made, paid_at)
    message.draw(canvas, line, shown)

    def spots_on(table: Table | None) -> list[dealing.Spot]:
        return row.spots(table.hands[0] if table else None, game.pays.wild.rank)

    if shown.cheer:
        row.glow(canvas)
    dealing.draw(canvas, shown, spots_on)
    row.mark_holds(canvas, shown)
    return row.boxes


def emblem(game: VideoPoker) -> Cards:
    hands = {row.hand for row in game.pays.rows}
    if game.pays.wild is not Wild.NONE:
        return parse_cards("2c 2h 2s" if game.pays.wild is Wild.DEUCES else "Ks Ah Jk")
    if PayHand.FOUR_ACES_KICKER in hands:
        return parse_cards("3d Ac Ah")
    return parse_cards("Ad Ac Ah" if PayHand.FOUR_ACES in hands else "Kc Qh Js")


def features(game: VideoPoker) -> tuple[str, ...]:
    pays = {row.hand: credits_text(row.totals[0]) for row in game.pays.rows}
    notable = (
        *(PayHand.FOUR_DEUCES, PayHand.FIVE_OF_A_KIND, PayHand.FOUR_ACES_KICKER),
        *(PayHand.FOUR_ACES, PayHand.FULL_HOUSE, PayHand.FLUSH),
    )
    lines = [f"{hand.caption} pays {pays[hand]}" for hand in notable if hand in pays]
    top = max((row.pays(BETS[-1]) for row in game.pays.rows), default=0)
    return (*lines[:2], f"Top prize {credits_text(top)}")


def _titled(canvas: Canvas, glass: FRect, game: VideoPoker) -> FRect:
    """Puts the game's name in the space, and returns what is left for the pay table."""
    grid, rest = canvas.grid, glass.copy()
    if grid.portrait:
        table_height = len(game.pays.rows) * pay_board.TALLEST_ROW + 2 * pay_board.PADDING
        rest.height = min(glass.height - TOPPER_HEIGHT, max(table_height, TOPPER_HEIGHT))
        rest.bottom = glass.bottom
        centre = grid.middle, (rest.top + signs.FAN_RISE) / 2
        signs.marquee(canvas, game.title, ROYAL, centre, chasing=False)
        return rest
    title = signs.placard(canvas.pen, (grid.span(), glass.height), game.family, game.title)
    canvas.put(title, center=(grid.column(0), glass.centery))
    rest.width = grid.span(4)
    rest.right = glass.right
    return rest
