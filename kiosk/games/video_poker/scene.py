"""Video poker: the pay table, the message line and five cards, with any other hands above."""

from pygame import FRect

from kiosk.cards.card import Cards
from kiosk.engine.game import BETS
from kiosk.engine.table import Table
from kiosk.games.video_poker import extra_hands_grid, lobby_tile, pay_table_widget
from kiosk.games.video_poker.extra_hands_grid import SmallHands
from kiosk.games.video_poker.pay_table_widget import PayBoard
from kiosk.games.video_poker.rules import VideoPoker
from kiosk.screen.art import cards
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.scenes.game_scene import Scene
from kiosk.screen.theme import Stops, Theme
from kiosk.screen.widgets import dealing, header, message, signs
from kiosk.screen.widgets.card_row import CardRow

USUAL_ROWS, ROOM_FOR_A_ROW, SHORTEST_CARD = 9, 18, 320  # a long pay table takes from the cards
MULTI_HAND_CARD, NARROW_BOARD, NAME_PLATE, GAP = 290, 470, 84, 24


class VideoPokerScene(Scene[VideoPoker]):
    def draw(self, canvas: Canvas, shown: Shown) -> list[FRect]:
        view, game = shown.view, self.game
        canvas.backdrop()
        row = CardRow.over_the_keys(canvas, _card_height(game))
        area, line = header.above_cards(canvas, row)
        if game.hands == 1:
            wanted = max(USUAL_ROWS, len(game.pays.rows)) * pay_table_widget.TALLEST_ROW + GAP
            cloth = self.cloth(canvas.theme)
            board = header.beside_a_placard(canvas, area, game.family, game.title, cloth, wanted)
            others = SmallHands((), 0)
        else:
            board, others = _share_with_other_hands(canvas, area, game, row.height)
        # A result belongs to the bet that earned it, so its mark goes when the bet changes.
        hands = view.table.hands if view.table and view.table.bet == view.bet else ()
        columns = BETS if game.hands == 1 else (view.bet,)
        paid_at = None if view.in_round else shown.settled_at
        made = [hand.made for hand in hands]
        pays = PayBoard(game.pays, board.size, view.bet, columns)
        pay_table_widget.draw(canvas, board, pays, made, paid_at)
        message.draw(canvas, line, shown)

        def spots_on(table: Table | None) -> list[dealing.Spot]:
            first, *rest = table.hands if table else (None,)
            wild = game.pays.wild
            return others.spots([hand for hand in rest if hand], wild) + row.spots(first, wild)

        celebrated = bool(shown.win_tier and view.table and view.table.hands[0].won)
        if celebrated:
            row.glow(canvas)
        dealing.draw(canvas, shown, spots_on)
        row.mark_holds(canvas, shown)
        if game.hands > 1 and (landed := dealing.landed(canvas, shown)):
            others.mark_wins(canvas, landed.hands[1:])
            centre = canvas.grid.middle, row.top + row.height * 0.6
            extra_hands_grid.mark_win(canvas, landed.hands[0], centre, row.height, area.width)
        return row.boxes if celebrated else []

    def cloth(self, theme: Theme) -> Stops:
        return lobby_tile.cloth(self.game, theme)

    def emblem(self) -> Cards:
        return lobby_tile.emblem(self.game)

    def features(self) -> tuple[str, ...]:
        return lobby_tile.features(self.game)


def _card_height(game: VideoPoker) -> float:
    if game.hands > 1:
        return MULTI_HAND_CARD
    extra_rows = max(0, len(game.pays.rows) - USUAL_ROWS)
    return max(SHORTEST_CARD, cards.HEIGHT - ROOM_FOR_A_ROW * extra_rows)


def _share_with_other_hands(
    canvas: Canvas, area: FRect, game: VideoPoker, tallest: float
) -> tuple[FRect, SmallHands]:
    """A pay table of one column goes down the left."""
    grid = canvas.grid
    area = header.under_a_topper(canvas, area, game.title, wanted=grid.width * 0.75)
    board = FRect(area.topleft, (NARROW_BOARD * grid.zoom**0.5, area.height))
    if not grid.portrait:
        plate = signs.name_plate(canvas.pen, (board.width, NAME_PLATE), game.title)
        canvas.put(plate, center=(board.centerx, board.top + NAME_PLATE / 2))
        board = FRect(board.x, board.y + NAME_PLATE + 8, board.w, board.h - NAME_PLATE - 8)
    rest = FRect(board.right + GAP, area.top, area.right - board.right - GAP, area.height)
    return board, SmallHands.within(canvas, rest, game.hands - 1, tallest)
