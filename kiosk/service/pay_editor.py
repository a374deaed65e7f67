"""Changing a video poker pay table, with its exact return beside each change."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial

from msgspec.structs import replace

from kiosk.cabinet.menu_page import Page, Tone
from kiosk.engine.game import BETS, Game
from kiosk.games.video_poker.pay_hands import PayHand
from kiosk.games.video_poker.rules import VideoPoker
from kiosk.money import CREDIT, credits_text
from kiosk.service.asking import Number, Question, Scale, finish
from kiosk.service.lists import Chooser, Item, opener
from kiosk.service.page_base import Key, MenuContext, MenuPage

MOST_PAY = 1_000_000 * CREDIT
STEPS = (CREDIT, 10 * CREDIT, 100 * CREDIT, CREDIT // 10)

Verdict = tuple[str, Tone]
Pays = dict[PayHand, tuple[int, ...]]  # the total for each bet


def tables(desk: MenuContext) -> MenuPage:
    def items() -> list[Item]:
        games = (g for g in desk.settings.games.values() if isinstance(g, VideoPoker))
        return [Item(game.title, opener(desk, partial(PayEditor, game))) for game in games]

    return Chooser(desk, "Pay Tables", items)


def verdict(game: Game) -> Verdict:
    """Slow, the first time."""
    from kiosk.odds.cautions import cautions, returns_by_bet

    returns = [par for _, par in returns_by_bet(game)]
    if not returns:
        return "Its return is not known", Tone.PLAIN
    words = f"Best play returns {returns[-1].value:.4%}"
    if len(returns) > 1:
        words += f" at the top bet, and {returns[0].value:.4%} at the lowest"
    if any(cautions(game)):
        return f"{words}: it can be beaten", Tone.BAD
    return words, Tone.PLAIN


class Appraiser:
    """Works on one table at a time, so that a key held down cannot pile up work."""

    def __init__(self, desk: MenuContext) -> None:
        self._desk = desk
        self._known: dict[Game, Verdict] = {}
        self._working = False

    def ask(self, game: Game) -> None:
        if game not in self._known and not self._working:
            self._working = True
            self._desk.later(partial(self._work, game), lambda _: None)

    def on(self, page: Page, game: Game) -> Page:
        words, tone = self._known.get(game, ("Working out the return", Tone.FAINT))
        return replace(page, message=words, tone=tone)

    def _work(self, game: Game) -> None:
        try:
            self._known[game] = verdict(game)
        except Exception as error:
            self._known[game] = f"The return cannot be worked out ({error})", Tone.BAD
        self._working = False


class PayEditor(Chooser):
    """Nothing is saved until Save, so players never meet a table that is half changed."""

    def __init__(self, game: VideoPoker, desk: MenuContext) -> None:
        self._game = game
        self._saved: Pays = {row.hand: row.totals for row in game.pays.rows}
        self._pays = dict(self._saved)
        self._by_bet = {hand for hand, totals in self._saved.items() if not _even(totals)}
        self._appraiser = Appraiser(desk)
        super().__init__(desk, game.title, self._rows)

    def page(self) -> Page:
        return self._appraiser.on(super().page(), self._game_with(self._pays))

    def keys(self) -> Sequence[Key]:
        back, up, down, _, change = super().keys()
        if self._pays == self._saved:
            return [back, up, down, Key("Save"), change]
        return [Key("Cancel", self._cancel), up, down, Key("Save", self._save), change]

    def tick(self) -> None:
        self._appraiser.ask(self._game_with(self._pays))

    def _game_with(self, pays: Pays) -> VideoPoker:
        return self._game.with_pays({hand.value: totals for hand, totals in pays.items()})

    def _rows(self) -> list[Item]:
        items = []
        for hand, totals in self._pays.items():
            for place in range(len(BETS)) if hand in self._by_bet else (None,):
                label = hand.caption + (
                    "" if place is None else f", bet {credits_text(BETS[place])}"
                )
                now, was = totals[place or 0], self._saved[hand][place or 0]
                value = credits_text(now) + f" (was {credits_text(was)})" * (now != was)
                change = partial(self._change, label, hand, place)
                tone = Tone.PLAIN if now == was else Tone.GOOD
                items.append(Item(label, change, value, verb="Change", tone=tone))
        return items or [Item("This game pays for nothing", None)]

    def _change(self, label: str, hand: PayHand, place: int | None) -> None:
        def pays_with(value: int) -> Pays:
            totals = [value * bet // CREDIT for bet in BETS]
            if place is not None:
                totals = [value if at == place else was for at, was in enumerate(self._pays[hand])]
            return self._pays | {hand: tuple(totals)}

        def keep(value: int) -> None:
            self._pays = pays_with(value)
            self._desk.back()

        about = "The pay for each credit bet." if place is None else "The whole pay at this bet."
        now = self._pays[hand][place or 0]
        scale = Scale(0, max(now, MOST_PAY), STEPS, credits_text, credits_text)
        number = PayNumber(self._desk, label, about, scale, now, keep, "Keep")
        number.appraise(self._appraiser, lambda value: self._game_with(pays_with(value)))
        self._desk.open(number)

    def _cancel(self) -> None:
        def discard() -> None:
            self._desk.back()
            self._desk.back()

        text = ["The changes have not been saved."]
        self._desk.open(Question(self._desk, self._game.title, text, {"Discard": discard}))

    def _save(self) -> None:
        changed = {
            hand: totals for hand, totals in self._pays.items() if totals != self._saved[hand]
        }
        path = ("games", self._game.name, "pays")
        self._desk.save({(*path, hand.value): _written(totals) for hand, totals in changed.items()})
        finish(self._desk, "Saved. It applies from the next round.")


class PayNumber(Number):
    def appraise(self, appraiser: Appraiser, game_with: Callable[[int], Game]) -> None:
        self._appraiser, self._game_with = appraiser, game_with

    def page(self) -> Page:
        return self._appraiser.on(super().page(), self._game_with(self.value))

    def tick(self) -> None:
        self._appraiser.ask(self._game_with(self.value))


def _even(totals: Sequence[int]) -> bool:
    return all(total == totals[0] * bet // CREDIT for total, bet in zip(totals, BETS, strict=True))


def _written(totals: Sequence[int]) -> object:
    numbers = [t // CREDIT if t % CREDIT == 0 else Decimal(credits_text(t)) for t in totals]
    return numbers[0] if _even(totals) else numbers
