"""Video poker: the pay table, the message line and five cards, with any other hands above."""

from collections import Counter

from msgspec.structs import replace
from pygame import FRect

from kiosk.cards.card import Cards
from kiosk.engine.game import BETS
from kiosk.engine.holding import EMPTY
from kiosk.engine.table import Hand, Table
from kiosk.games.video_poker import extra_hands_grid, lobby_tile, pay_table_widget
from kiosk.games.video_poker.extra_hands_grid import SmallHands
from kiosk.games.video_poker.progressive import WINNING_BET
from kiosk.games.video_poker.rules import VideoPoker
from kiosk.money import credits_text
from kiosk.screen.art import cards
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.scenes.game_scene import Scene
from kiosk.screen.theme import Stops, Theme
from kiosk.screen.widgets import dealing, header, jackpot_meter, message, signs, tiny_hands
from kiosk.screen.widgets.card_row import CardRow
from kiosk.text import ngettext, tr

USUAL_ROWS, ROOM_FOR_A_ROW, SHORTEST_CARD = 9, 18, 320  # a long pay table takes from the cards
LOWEST_ROW = 29  # a pay table whose rows would be lower goes on two panels
CARD_UNDER_FEW, CARD_UNDER_MANY, WAGER_LINE = 240, 200, 42
NARROW_BOARD, PORTRAIT_ROW, NAME_PLATE, GAP, EDGE = 500, 76, 76, 12, 20


class VideoPokerScene(Scene[VideoPoker]):
    def draw(self, canvas: Canvas, shown: Shown) -> list[FRect]:
        view = shown.view
        canvas.backdrop()
        count = view.hands
        if played := _table_being_played(shown):
            count = len(played.hands)
        elif view.table and len(view.table.hands) != count:
            shown = Shown(replace(view, table=None))  # ready for the hands that were just chosen
        if count == 1:
            row, others = self._one_hand(canvas, shown), None
        else:
            row, others = self._several_hands(canvas, shown, count)

        def spots_on(table: Table | None) -> list[dealing.Spot]:
            first, *rest = _hands_on(table, count)
            small = others.spots(rest, self.game.is_wild_card) if others else []
            return small + row.spots(first, self.game.pays.wild)

        celebrated = bool(shown.win_tier and shown.table and shown.table.hands[0].won)
        if celebrated:
            row.glow(canvas)
        dealing.draw(canvas, shown, spots_on)
        row.mark_holds(canvas, shown)
        return row.boxes if celebrated else []

    def cloth(self, theme: Theme) -> Stops:
        return theme.main_cloth

    def emblem(self) -> Cards:
        return lobby_tile.emblem(self.game)

    def features(self) -> tuple[str, ...]:
        return lobby_tile.features(self.game)

    def _one_hand(self, canvas: Canvas, shown: Shown) -> CardRow:
        """Draws all but the cards, and returns their places."""
        game, view, rows = self.game, shown.view, len(self.game.pays.rows)
        meter = jackpot_meter.HEIGHT + GAP if game.progressive else 0
        taken = ROOM_FOR_A_ROW * max(0, rows - USUAL_ROWS) + meter
        row = CardRow.over_the_keys(canvas, max(SHORTEST_CARD, cards.HEIGHT - taken))
        area, line = header.above_cards(canvas, row)
        wanted = max(USUAL_ROWS, rows) * pay_table_widget.ROOMY_ROW + 2 * (GAP + meter)
        cloth = self.cloth(canvas.theme)
        area = header.beside_a_placard(canvas, area, game.family, game.title, cloth, wanted)
        area = self._under_the_jackpot(canvas, shown, area)
        # A result belongs to the bet that earned it, so its mark goes when the bet changes.
        hands = view.table.hands if view.table and view.table.bet == view.bet else ()
        panels = 1 if area.height >= LOWEST_ROW * rows else 2
        columns = BETS if panels == 1 else (view.bet,)
        boards = pay_table_widget.boards(game.pays, area, panels, view.bet, columns)
        pay_table_widget.draw(canvas, boards, [hand.made for hand in hands], _paid_at(shown))
        message.draw(canvas, line, shown)
        return row

    def _several_hands(
        self, canvas: Canvas, shown: Shown, count: int
    ) -> tuple[CardRow, SmallHands | None]:
        """Draws all but the cards that move, and returns their places."""
        grid, many = canvas.grid, count > tiny_hands.MOST_IN_FULL
        height = CARD_UNDER_MANY if many else CARD_UNDER_FEW
        row = CardRow.over_the_keys(canvas, cards.HEIGHT if grid.portrait else height)
        area, line = header.above_cards(canvas, row, WAGER_LINE * grid.zoom)
        area.inflate_ip(2 * min(area.left - EDGE, 100), 0)
        board, area = self._share_out(canvas, shown, area)
        hands = _turned_so_far(canvas, shown, count)
        self._pays_and_hits(canvas, shown, board, hands)
        message.draw(canvas, line, shown)
        _wager_and_first_win(
            canvas, shown, FRect(line.x, line.bottom, line.w, row.top - line.bottom), hands[0]
        )
        if many:
            tiny_hands.draw(canvas, area, hands[1:], self.game)
            return row, None
        others = SmallHands.within(canvas, area, count - 1, row.height)
        others.draw_trays(canvas, hands[1:])
        return row, others

    def _share_out(self, canvas: Canvas, shown: Shown, area: FRect) -> tuple[FRect, FRect]:
        """Draws the title and the jackpot. Returns the room for the pays, and for the hands."""
        grid, rows = canvas.grid, len(self.game.pays.rows)
        if grid.portrait:
            area = self._under_the_jackpot(canvas, shown, self._under_the_title(canvas, area))
            return _cut_from_the_top(area, PORTRAIT_ROW * min(rows // 2 + 1, USUAL_ROWS))
        board = FRect(area.topleft, (NARROW_BOARD, area.height))
        rest = FRect(board.right + GAP, area.top, area.width - board.width - GAP, area.height)
        if board.height - NAME_PLATE - GAP >= LOWEST_ROW * rows:
            board = self._under_the_title(canvas, board)
        return board, self._under_the_jackpot(canvas, shown, rest)

    def _under_the_title(self, canvas: Canvas, area: FRect) -> FRect:
        box, rest = _cut_from_the_top(area, NAME_PLATE * canvas.grid.zoom)
        canvas.put(signs.name_plate(canvas.pen, box.size, self.game.title), center=box.center)
        return rest

    def _under_the_jackpot(self, canvas: Canvas, shown: Shown, area: FRect) -> FRect:
        jackpot = self.game.progressive
        if not jackpot or not (row := jackpot.row_in(self.game.pays)):
            return area
        box, rest = _cut_from_the_top(area, jackpot_meter.HEIGHT * canvas.grid.zoom)
        terms = tr("{hand} at bet {bet}", hand=row.hand.caption, bet=credits_text(WINNING_BET))
        jackpot_meter.draw(canvas, box, shown.view.pool or 0, terms)
        return rest

    def _pays_and_hits(
        self, canvas: Canvas, shown: Shown, box: FRect, hands: tuple[Hand, ...]
    ) -> None:
        table = shown.table
        bet = table.bet if table and shown.just_played else shown.view.bet
        if table and table.bet != bet:
            hands = ()
        panels = 2 if canvas.grid.portrait else 1
        boards = pay_table_widget.boards(self.game.pays, box, panels, bet, (bet,), hits=True)
        hits = Counter(hand.made for hand in hands if hand.won)
        pay_table_widget.draw(canvas, boards, {hand.made for hand in hands}, _paid_at(shown), hits)


def _wager_and_first_win(canvas: Canvas, shown: Shown, line: FRect, first: Hand) -> None:
    """The line just above the player's own hand."""
    view, grid = shown.view, canvas.grid
    count, each, stake = view.hands, view.bet, view.stake
    if played := _table_being_played(shown):
        count, each, stake = len(played.hands), played.bet, played.staked
    bet, total = credits_text(each), credits_text(stake)
    words = ngettext(
        "{n} hand × bet {bet} = {total}",
        "{n} hands × bet {bet} = {total}",
        count,
        bet=bet,
        total=total,
    )
    height, third = WAGER_LINE * grid.zoom, line.width / 3
    canvas.write(
        words.upper(), 0.8 * height, canvas.theme.subtitle, third - GAP, midleft=line.midleft
    )
    extra_hands_grid.mark_win(canvas, first, line.inflate(-2 * third, height - line.height))


def _table_being_played(shown: Shown) -> Table | None:
    """The open or just finished round's. Its wager shows, though the credits may now buy less."""
    return shown.table if shown.view.in_round or shown.just_played else None


def _hands_on(table: Table | None, count: int) -> tuple[Hand, ...]:
    return table.hands if table and len(table.hands) == count else (Hand(EMPTY),) * count


def _turned_so_far(canvas: Canvas, shown: Shown, count: int) -> tuple[Hand, ...]:
    """The hands, with those that this beat draws coming one after another as it plays."""
    hands, motion = _hands_on(shown.table, count), shown.motion
    if not motion or canvas.calm:
        return hands
    before = _hands_on(motion.before, count)
    had, has = (sum(bool(hand.result) for hand in each) for each in (before, hands))
    if has <= had:
        return hands
    turned = had + int((has - had) * canvas.clock.progress(motion.start, motion.seconds))
    return hands[:turned] + before[turned:]


def _paid_at(shown: Shown) -> float | None:
    return None if shown.view.in_round else shown.settled_at


def _cut_from_the_top(area: FRect, height: float) -> tuple[FRect, FRect]:
    rest = FRect(area.x, area.y + height + GAP, area.w, area.h - height - GAP)
    return FRect(area.topleft, (area.w, height)), rest
