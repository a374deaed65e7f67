"""A view as lines of text. It is laid out for 80 columns by 24 lines."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.controls import HELP_PAGES
from kiosk.cabinet.scores import INITIALS
from kiosk.cabinet.state import Mode
from kiosk.cabinet.view import View
from kiosk.games.table import Dealt, Hand, Table
from kiosk.money import credits_phrase, credits_text
from kiosk.settings.model import COIN_KEY, QUIT_KEY, Settings
from kiosk.terminal.style import Ink, Style, width_of

LABEL_WIDTH, CARD_WIDTH = 8, 5
MOST_BOXED_HANDS, MOST_BOXED_CARDS = 2, 7


@dataclass(frozen=True)
class Page:
    settings: Settings
    style: Style
    coin_key: bool
    width: int = 80
    height: int | None = None  # None is a scroll of plain lines, which repeats no pay table

    def lines(self, view: View) -> list[str]:
        head = [self._heading(view), *self._faults(view)]
        foot = [*self._message(view), self._meters(view), *self._keys(view)]
        body = list(self._body(view))
        if self.height is not None:
            spare = self.height - len(head + body + foot)
            pays = (
                self._pay_table(view) if view.mode is Mode.PLAY and view.help_page is None else []
            )
            if len(pays) <= spare:
                body, spare = pays + body, spare - len(pays)
            body = ["", *body, ""] if spare >= 2 else body[: len(body) + min(0, spare)]
        return [self.style.finished(line) for line in head + body + foot]

    def _heading(self, view: View) -> str:
        name = self.settings.cabinet.name
        title = view.game_on_table.title if view.mode is Mode.PLAY else name
        return self.style.paint(f"== {title} ==", Ink.GOLD) + "  free play" * view.free_play

    def _faults(self, view: View) -> list[str]:
        return [
            self.style.paint(line, Ink.ALARM) for f in view.faults for line in self._wrap(f"! {f}")
        ]

    def _body(self, view: View) -> Iterator[str]:
        if receipt := view.receipt:
            currency = self.settings.cabinet.currency
            money = f" ({currency.text(receipt.amount)})" if currency else ""
            yield f"{receipt.title}: {credits_phrase(receipt.amount)}{money}"
            yield from (line for note in receipt.notes for line in self._wrap(note))
        elif view.mode is Mode.LOBBY:
            for number, tile in enumerate(view.tiles, 1):
                inside = "" if tile.game else ": " + ", ".join(game.title for game in tile.games)
                yield textwrap.shorten(
                    f"{number}. {tile.label}{inside}", self.width, placeholder="..."
                )
        elif view.mode is Mode.ATTRACT:
            families = dict.fromkeys(game.family for game in self.settings.setup.games.values())
            yield from self._wrap("  •  ".join(families))
            yield from self._scores(view)
        elif view.mode is Mode.GAME_OVER:
            yield from self._table(view.table, boxed=False) if view.table else ()
            yield f"Game over. Your score is {credits_text(view.peak)}."
            if signing := view.signing:
                blanks = "_" * (INITIALS - len(signing.entered) - 1)
                yield f"A high score! Your initials: {signing.entered}[{signing.letter}]{blanks}"
            yield from self._scores(view)
        elif view.help_page is not None:
            yield from self._help(view)
        elif view.table:
            yield from self._table(view.table, boxed=self.height is not None)

    def _help(self, view: View) -> Iterator[str]:
        guide = view.game.help()
        if view.help_page == HELP_PAGES.index("Pays"):
            lines = [f"{hand}: {pay}. {meaning}." for hand, meaning, pay in guide.pays]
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
        half = max(len(hand) + len(pay) + 3 for hand, pay in [*rows, ("", "")])
        cells = []
        for hand, pay in rows:
            cell = (">" if hand in made else " ") + hand + pay.rjust(half - len(hand) - 1)
            cells.append(self.style.paint(cell, Ink.GOLD) if hand in made else cell)
        down = -(-len(cells) // (2 if 2 * half + 2 <= self.width else 1))
        return ["  ".join(cells[row::down]) for row in range(down)]

    def _table(self, table: Table, boxed: bool) -> Iterator[str]:
        several = len(table.hands) > 1
        hands = [(f"Hand {n}" if several else "You", hand) for n, hand in enumerate(table.hands, 1)]
        hands = [("Dealer", table.dealer), *hands] if table.dealer else hands
        longest = max(len(hand.cards) for _, hand in hands)
        boxed = boxed and len(hands) <= MOST_BOXED_HANDS and longest <= MOST_BOXED_CARDS
        for name, hand in hands:
            label = (">" * hand.active + name).ljust(LABEL_WIDTH)
            cards = [(dealt, place in hand.held) for place, dealt in enumerate(hand.cards) if dealt]
            if boxed:
                yield from self._boxes(label, cards, _remarks(hand))
            else:
                names = (self._card(dealt, 3) + "* "[not held] for dealt, held in cards)
                yield from self._flow([label, *names, _remarks(hand)], gap=" ")

    def _boxes(self, label: str, cards: list[tuple[Dealt, bool]], remarks: str) -> Iterator[str]:
        indent, edge = " " * LABEL_WIDTH, "─" * CARD_WIDTH
        yield indent + " ".join(f"┌{edge}┐" for _ in cards)
        faces = " ".join(f"│{self._card(dealt, CARD_WIDTH)}│" for dealt, _ in cards)
        yield f"{label}{faces}  {remarks}"
        yield indent + " ".join(f"└{'HELD─' if held else edge}┘" for _, held in cards)

    def _card(self, dealt: Dealt, width: int) -> str:
        return self.style.paint(
            self.style.name_of(dealt.card).center(width), self.style.ink_of(dealt.card)
        )

    def _message(self, view: View) -> list[str]:
        over = view.mode is Mode.PLAY and view.help_page is None and not view.in_round
        words = f"{view.table.message or 'No win'}. " if over and view.table else ""
        return [self.style.paint(line, Ink.STRONG) for line in self._wrap(words + view.prompt)]

    def _meters(self, view: View) -> str:
        figures = {"Win": view.win, "Bet": view.stake, "Credits": view.credits}
        line = "   ".join(f"{name} {credits_text(amount)}" for name, amount in figures.items())
        if view.coins_waiting:
            line += f"   ({credits_phrase(view.coins_waiting)} paid for, and kept)"
        elif (currency := self.settings.cabinet.currency) and not view.free_play:
            line += f" ({currency.text(view.credits)})"
        return self.style.paint(line, Ink.GOLD)

    def _keys(self, view: View) -> Iterator[str]:
        """Only those that act now."""
        labels: dict[str, str] = {
            b: k.label for b, k in zip(HOLDS, view.keys, strict=True) if k.lit
        }
        yield from self._flow([self._key(name, label) for name, label in labels.items()])
        others = {
            name: name.replace("_", " ").capitalize() for name in view.lit if name not in HOLDS
        }
        if Button.DEAL in others and view.in_round:
            others[Button.DEAL] = "Draw"
        entries = [self._key(name, label) for name, label in others.items()]
        entries += [self._key(COIN_KEY, "Coin")] * (self.coin_key and not view.free_play)
        taken = QUIT_KEY in self.settings.keys.values()
        yield from self._flow([*entries, f"[{'ctrl-c' if taken else QUIT_KEY}] Quit"])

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
        return textwrap.wrap(words, self.width - 1, subsequent_indent="  ")


def _remarks(hand: Hand) -> str:
    remarks = [hand.caption, f"bet {credits_text(hand.stake)}" * bool(hand.stake)]
    if hand.result and not hand.made:
        remarks.append(hand.result)
    if hand.won:
        remarks.append(f"pays {credits_text(hand.won)}")
    return ", ".join(filter(None, remarks))
