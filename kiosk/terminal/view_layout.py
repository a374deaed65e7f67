"""A view as lines of text. It is laid out for 80 columns by 24 lines."""

import math
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from msgspec import Struct
from msgspec.structs import replace as revised

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.page_content import Page, RecalledRound
from kiosk.cabinet.scores import INITIALS
from kiosk.cabinet.state import Mode
from kiosk.cabinet.view import View
from kiosk.cards.card import parse_card
from kiosk.engine.table import Dealt, Hand, SideBet, Table
from kiosk.money import credits_phrase, credits_text, with_money
from kiosk.settings.model import COIN_KEY, QUIT_KEY, Settings
from kiosk.terminal.menu_layout import MenuLayout
from kiosk.terminal.page_layout import PageLayout
from kiosk.terminal.style import Ink, Style, one_line, width_of

LABEL_WIDTH, CARD_WIDTH, USUAL_HEIGHT = 8, 5, 24
CARD_NAME = re.compile(r"\b[2-9TJQKA][cdhs]\b")
PAYS_PAGE = 1  # of the help
MOST_BOXED_HANDS, MOST_WRAPPED_HANDS, MOST_LISTED_HANDS = 2, 5, 10


class ViewLayout(Struct, frozen=True):
    settings: Settings
    style: Style
    coin_key: bool
    width: int = 80
    height: int | None = None  # None is a scroll of plain lines, which repeats no pay table

    def lines(self, view: View) -> list[str]:
        if view.page:
            return [self.style.finished(line) for line in self._service(view, view.page)]
        head = [self._heading(view), *self._faults(view)]
        meters = [] if view.menu else self._meters(view)
        foot = [*self._notice(view), *self._message(view), *meters, *self._keys(view)]
        if self.height is None:
            body = list(self._body(view, roomy=not _at_the_table(view)))
        else:
            body = self._fitted_body(view, max(0, self.height - len(head) - len(foot)))
        return [self.style.finished(line) for line in head + body + foot]

    def _service(self, view: View, page: Page) -> list[str]:
        """A page of the menu. If rows run short, faults give way first and the keys last."""
        menu = MenuLayout(self.style, self.width - 1)
        foot = [*menu.message(page), *self._keys(view)]
        room = (self.height or USUAL_HEIGHT) - len(foot) - 1
        figure = self._recalled(page.figure) if isinstance(page.figure, RecalledRound) else []
        body = menu.body(page, figure, room)
        faults = self._faults(view)[: room - len(body)]
        gap = [""] if len(faults) + len(body) + 2 <= room else []
        return [menu.heading(page), *faults, *gap, *body, *gap, *foot]

    def _recalled(self, recalled: RecalledRound) -> list[str]:
        dealt = recalled.dealt.hands[:1] if recalled.dealt else ()
        before = [line for hand in dealt for line in self._hands([("Dealt", hand)], boxed=False)]
        return [*before, *self._table(recalled.hands, boxed=False, player="Player")]

    def _fitted_body(self, view: View, rows: int) -> list[str]:
        """The body in so many rows. Blank lines give way first, then the pays, then the boxes."""
        body = list(self._body(view, roomy=True))
        if not self._fits(body, rows):
            body = list(self._body(view, roomy=False))
        if _at_the_table(view) and self._fits(with_pays := self._pay_table(view) + body, rows):
            body = with_pays
        return ["", *body, ""] if len(body) + 2 <= rows else body[:rows]

    def _fits(self, lines: list[str], rows: int) -> bool:
        return len(lines) <= rows and all(width_of(line) < self.width for line in lines)

    def _heading(self, view: View) -> str:
        name = self.settings.cabinet.name
        title = view.game_on_table.title if view.mode is Mode.PLAY else name
        heading = self.style.paint(
            f"== {one_line(view.menu.title) if view.menu else title} ==", Ink.GOLD
        )
        if view.menu:
            return f"{heading}  {one_line(view.menu.subtitle)}"
        return f"{heading}  free play  {one_line(view.player)}" if view.free_play else heading

    def _notice(self, view: View) -> list[str]:
        if not (notice := view.notice):
            return []
        said = map(self._with_suit_signs, notice.lines) if notice.names_cards else notice.lines
        lines = (line for words in (notice.title, *said) for line in self._wrap(words))
        return [self.style.paint(line, Ink.GOLD) for line in lines]

    def _with_suit_signs(self, words: str) -> str:
        return CARD_NAME.sub(lambda name: self.style.name_of(parse_card(name[0])), words)

    def _faults(self, view: View) -> list[str]:
        return [
            self.style.paint(line, Ink.ALARM) for f in view.faults for line in self._wrap(f"! {f}")
        ]

    def _body(self, view: View, roomy: bool) -> Iterator[str]:
        pages = PageLayout(self.style, self.width - 1)
        if view.menu:
            yield from pages.body(view.menu, roomy)
        elif receipt := view.receipt:
            amount, currency = receipt.amount, self.settings.cabinet.currency
            yield from self._wrap(
                f"{receipt.title}: {with_money(credits_phrase(amount), currency, amount)}"
            )
            yield from (line for note in receipt.notes for line in self._wrap(note))
            yield from pages.panels((view.mistakes,)) if view.mistakes else ()
        elif view.mode is Mode.LOBBY:
            for number, tile in enumerate(view.tiles, 1):
                inside = "" if tile.game else ": " + ", ".join(game.title for game in tile.games)
                if tile.game and (said := dict(view.returns).get(tile.game.name)):
                    inside = f": {said}"
                yield textwrap.shorten(
                    f"{number}. {tile.label}{inside}", self.width - 1, placeholder="..."
                )
        elif view.mode is Mode.ATTRACT:
            families = dict.fromkeys(game.family for game in self.settings.setup.games.values())
            yield from self._wrap("  •  ".join(families))
            yield from (f"{g.title} jackpot: {credits_text(pool)}" for g, pool in view.jackpots)
            yield from self._scores(view)
            for board in view.boards[:2]:
                yield one_line(", ".join(filter(None, (board.title, board.subtitle))))
                yield from pages.panels(tuple(revised(p, rows=p.rows[:3]) for p in board.panels))
        elif view.mode is Mode.GAME_OVER:
            yield from self._table(view.table, boxed=False) if view.table else ()
            yield f"Game over. Your score is {credits_text(view.peak)}."
            if signing := view.signing:
                blanks = "_" * (INITIALS - len(signing.entered) - 1)
                yield f"A high score! Your initials: {signing.entered}[{signing.letter}]{blanks}"
            yield from self._scores(view)
            yield from pages.panels((view.mistakes,)) if view.mistakes and not signing else ()
        elif view.help_page is not None:
            yield from self._help(view, roomy)
        elif view.table:
            yield from self._table(view.table, boxed=roomy)

    def _help(self, view: View, roomy: bool) -> Iterator[str]:
        guide = view.game.help()
        if view.help_page == PAYS_PAGE:
            lines = [
                f"{hand}: {pay}. {meaning}." if roomy else f"{hand}: {pay}."
                for hand, meaning, pay in guide.pays
            ]
        else:
            lines = list(guide.rules)
        return (row for line in lines for row in self._wrap(f"- {line}"))

    def _scores(self, view: View) -> Iterator[str]:
        entries = (
            f"{n}. {s.initials} {credits_text(s.peak)}" for n, s in enumerate(view.scores, 1)
        )
        yield from self._flow(["High scores:", *entries] if view.scores else [])

    def _pay_table(self, view: View) -> list[str]:
        rows = [(hand, pay.replace(" / ", "/")) for hand, _, pay in view.game_on_table.help().pays]
        made = {hand.caption for hand in view.table.hands} if view.table else set()
        half = 3 + max((len(hand) + len(pay) for hand, pay in rows), default=0)
        cells = []
        for hand, pay in rows:
            cell = (">" if hand in made else " ") + hand + pay.rjust(half - len(hand) - 1)
            cells.append(self.style.paint(cell, Ink.GOLD) if hand in made else cell)
        down = math.ceil(len(cells) / (2 if 2 * half + 2 < self.width else 1))
        return ["  ".join(cells[row::down]) for row in range(down)]

    def _table(self, table: Table, boxed: bool, player: str = "You") -> Iterator[str]:
        several = len(table.hands) > 1
        hands = [
            (f"Hand {n}" if several else player, hand) for n, hand in enumerate(table.hands, 1)
        ]
        listed = hands if len(hands) <= MOST_LISTED_HANDS else hands[:1]
        yield from self._hands(
            [("Dealer", table.dealer), *listed] if table.dealer else listed, boxed
        )
        if len(listed) < len(hands):
            yield from self._flow([f"All {len(hands)} hands:", *_tally(table)], gap="   ")
        yield from self._flow([_side_bet(side) for side in table.side_bets], gap="   ")

    def _hands(self, hands: list[tuple[str, Hand]], boxed: bool) -> Iterator[str]:
        boxed = boxed and len(hands) <= MOST_BOXED_HANDS
        for name, hand in hands:
            label = (f">{name}" if hand.active else name).ljust(LABEL_WIDTH)
            cards = [(dealt, place in hand.held) for place, dealt in enumerate(hand.cards) if dealt]
            if boxed:
                yield from self._boxes(label, cards, _remarks(hand))
            else:
                names = [self._card(dealt, 3) + ("*" if held else " ") for dealt, held in cards]
                rows = self._flow([label, *names, _remarks(hand)], gap=" ")
                if len(rows) > 1 and len(hands) > MOST_WRAPPED_HANDS:
                    rows = self._flow([label, *names, _remarks(replace(hand, caption=""))], gap=" ")
                yield from rows

    def _boxes(self, label: str, cards: list[tuple[Dealt, bool]], remarks: str) -> Iterator[str]:
        indent, edge = " " * LABEL_WIDTH, "─" * CARD_WIDTH
        yield indent + " ".join(f"┌{edge}┐" for _ in cards)
        faces = " ".join(f"│{self._card(dealt, CARD_WIDTH)}│" for dealt, _ in cards)
        beside = width_of(f"{label}{faces}  {remarks}") < self.width
        yield f"{label}{faces}  {remarks}" if beside else label + faces
        yield indent + " ".join(f"└{'HELD─' if held else edge}┘" for _, held in cards)
        if not beside:
            yield indent + remarks

    def _card(self, dealt: Dealt, width: int) -> str:
        return self.style.paint(
            self.style.name_of(dealt.card).center(width), self.style.ink_of(dealt.card)
        )

    def _message(self, view: View) -> list[str]:
        over = _at_the_table(view) and not view.in_round
        words = f"{view.table.message or 'No win'}. " if over and view.table else ""
        if over and view.table and view.table.pool_won:
            words += f"Jackpot of {credits_phrase(view.table.pool_won)} won! "
        remark = view.remark if view.chips_of else self._with_suit_signs(view.remark)
        coach = self._wrap(remark or view.game_return or view.accuracy)
        return [
            *(self.style.paint(line, Ink.GOOD) for line in coach),
            *(self.style.paint(line, Ink.STRONG) for line in self._wrap(words + view.prompt)),
        ]

    def _meters(self, view: View) -> list[str]:
        credits = f"{one_line(view.chips_of)}'s chips" if view.chips_of else "Credits"
        figures = {"Win": view.win, "Bet": view.stake, credits: view.credits}
        entries = [f"{name} {credits_text(amount)}" for name, amount in figures.items()]
        if view.hands > 1 and view.stake == view.hands * view.bet:
            entries[1] += f" ({view.hands} hands of {credits_text(view.bet)})"
        if view.pool is not None and view.game.pool_rate() and view.mode is not Mode.ATTRACT:
            entries.insert(0, f"Jackpot {credits_text(view.pool)}")
        if view.coins_waiting:
            entries.append(f"({credits_phrase(view.coins_waiting)} paid for, and kept)")
        elif not (view.free_play or view.chips_of):
            entries[-1] = with_money(entries[-1], self.settings.cabinet.currency, view.credits)
        return [self.style.paint(line, Ink.GOLD) for line in self._flow(entries, gap="   ")]

    def _keys(self, view: View) -> Iterator[str]:
        """The keys that act now."""
        keys = zip(HOLDS, view.keys, strict=True)
        soft = {b: f"{key.label} (best)" if key.best else key.label for b, key in keys if key.lit}
        others = dict(view.button_names)
        if Button.HIT in others and Button.MAX_BET in others and HOLDS[0] in soft:
            any_button = soft[HOLDS[0]]  # what every button does, unless its key says otherwise
            soft = {button: label for button, label in soft.items() if label != any_button}
            others = {Button.DEAL: any_button}
        yield from self._flow([self._key(button, label) for button, label in soft.items()])
        entries = [self._key(button, label) for button, label in others.items()]
        if self.coin_key and not view.free_play:
            entries.append(self._key(COIN_KEY, "Coin"))
        taken = view.letters or QUIT_KEY in self.settings.keys.values()
        quit_key = "ctrl-c" if taken else QUIT_KEY
        yield from self._flow([*entries, f"[{quit_key}] Quit"])

    def _key(self, action: str, label: str) -> str:
        return f"[{self.settings.keys.get(action, ' ')}] {label}"

    def _flow(self, entries: list[str], gap: str = "  ") -> list[str]:
        lines: list[str] = []
        for entry in filter(None, entries):
            if lines and width_of(lines[-1] + gap + entry) < self.width:
                lines[-1] += gap + entry
            else:
                lines.append(entry)
        return lines

    def _wrap(self, words: str) -> list[str]:
        return textwrap.wrap(one_line(words), self.width - 1, subsequent_indent="  ")


def _at_the_table(view: View) -> bool:
    return view.mode is Mode.PLAY and view.help_page is None


def _tally(table: Table) -> list[str]:
    """How often each paying hand was made, the best first."""
    if not table.hands[0].result:
        return ["the same cards and holds"]
    winners = sorted((hand for hand in table.hands if hand.won), key=lambda hand: -hand.won)
    hits = Counter(hand.caption for hand in winners)
    return [f"{caption} × {times}" for caption, times in hits.items()] or ["no win"]


def _side_bet(side: SideBet) -> str:
    pays = f"pays {credits_text(side.won)}" if side.won else ""
    remarks = (f"bet {credits_text(side.stake)}", side.caption or side.result, pays)
    return f"{side.name.capitalize()}: {', '.join(filter(None, remarks))}"


def _remarks(hand: Hand) -> str:
    remarks = [hand.caption, f"bet {credits_text(hand.stake)}" if hand.stake else ""]
    if hand.result and not hand.made:
        remarks.append(hand.result)
    if hand.won:
        remarks.append(f"pays {credits_text(hand.won)}")
    return ", ".join(filter(None, remarks))
