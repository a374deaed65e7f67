"""The pages that change a game's pay table, with its exact return beside each change."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial

from msgspec.structs import replace

from kiosk.cabinet.page_content import Page, Tone
from kiosk.engine.game import BETS, EditablePay, Game
from kiosk.money import CREDIT, credits_text
from kiosk.service.lists import CHANGE, Item, ListPage, link
from kiosk.service.menu_page import CANCEL, SAVE, Key, MenuContext, MenuPage
from kiosk.service.questions import NumberPage, NumberRange, Question, back_saying
from kiosk.text import figure, tr

MOST_PAY = 1_000_000 * CREDIT
WHOLE_STEPS = (CREDIT, 10 * CREDIT, 100 * CREDIT)
STEPS = (*WHOLE_STEPS, CREDIT // 10)
EACH_CREDIT, WHOLE_PAY = tr("The pay for each credit bet."), tr("The whole pay at this bet.")
TO_ONE = tr("The odds to 1.")
NOT_IN_LOBBY = tr("This game is not in the lobby")

ReturnSummary = tuple[str, Tone]
Pays = dict[str, tuple[int, ...]]  # the total for each bet, by the row's key


def tables(menu: MenuContext) -> MenuPage:
    def items() -> list[Item]:
        lobby, games = menu.settings.lobby, menu.settings.games
        return [
            link(menu, game.title, partial(PayEditor, game), "" if name in lobby else NOT_IN_LOBBY)
            for name in dict.fromkeys((*lobby, *games))
            if (game := games[name]).editable_pays() is not None
        ]

    return ListPage(menu, tr("Pay Tables"), items)


def return_summary(game: Game) -> ReturnSummary:
    """What best play returns, and whether that beats the house. Slow, the first time."""
    from kiosk.odds.cautions import cautions, returns_by_bet
    from kiosk.odds.game_odds import odds_of

    returns = [figure(par.value, ".4%") for _, par in returns_by_bet(game)]
    if not returns:
        return tr("This game's return is not known"), Tone.PLAIN
    top, low = returns[-1], returns[0]
    words = tr("Best play returns {top}", top=top)
    if len(returns) > 1:
        words = tr(
            "Best play returns {top} at the top bet, and {low} at the lowest", top=top, low=low
        )
    for name, side_bet in odds.side_bets().items() if (odds := odds_of(game)) else ():
        label, share = game.side_bet_label(name), figure(side_bet.value, ".4%")
        words = tr("{summary}; {side_bet} {share}", summary=words, side_bet=label, share=share)
    if any(cautions(game)):
        return tr("{summary}: players can profit", summary=words), Tone.BAD
    return words, Tone.PLAIN


class ReturnCalculator:
    """Works out returns in the background, one at a time, so a held key cannot pile up work."""

    def __init__(self, menu: MenuContext) -> None:
        self._menu = menu
        self._known: dict[Game, ReturnSummary] = {}
        self._working = False

    def request(self, game: Game) -> None:
        if game not in self._known and not self._working:
            self._working = True
            self._menu.in_background(partial(self._work, game), lambda _: None)

    def with_return(self, page: Page, game: Game) -> Page:
        words, tone = self._known.get(game, (tr("Working out the return"), Tone.FAINT))
        return replace(page, message=words, tone=tone)

    def _work(self, game: Game) -> None:
        try:
            self._known[game] = return_summary(game)
        except Exception as error:
            words = tr("The return cannot be worked out ({error})", error=str(error))
            self._known[game] = words, Tone.BAD
        self._working = False


class PayEditor(ListPage):
    """A game's pays. Nothing is saved until Save, so players never meet a half changed table."""

    def __init__(self, game: Game, menu: MenuContext) -> None:
        self._game = game
        self._rows = game.editable_pays() or ()
        self._saved: Pays = {row.key: row.totals for row in self._rows}
        self._pays = dict(self._saved)
        self._calculator = ReturnCalculator(menu)
        super().__init__(menu, game.title, self._pay_items)

    def content(self) -> Page:
        return self._calculator.with_return(super().content(), self._game.with_pays(self._pays))

    def keys(self) -> Sequence[Key]:
        back, up, down, _, change = super().keys()
        if self._pays == self._saved:
            return [back, up, down, Key(SAVE), change]
        return [Key(CANCEL, self._cancel), up, down, Key(SAVE, self._save), change]

    def tick(self) -> None:
        self._calculator.request(self._game.with_pays(self._pays))

    def _pay_items(self) -> list[Item]:
        items = [
            self._item(row, place)
            for row in self._rows
            for place in ([None] if _in_proportion(row.totals) else range(len(BETS)))
        ]
        return items or [Item(tr("This game has no pays to change"), None)]

    def _item(self, row: EditablePay, place: int | None) -> Item:
        """The pay at one place in BETS, or with None for each credit of any bet."""
        label, now, was = row.label, self._pays[row.key][place or 0], row.totals[place or 0]
        if place is not None:
            label = tr("{hand}, bet {bet}", hand=label, bet=credits_text(BETS[place]))
        value, tone = credits_text(now), Tone.PLAIN
        if now != was:
            value, tone = tr("{pay} (was {old})", pay=value, old=credits_text(was)), Tone.GOOD
        change = partial(self._change, label, row, place)
        return Item(label, change, value, verb=CHANGE, tone=tone)

    def _change(self, label: str, row: EditablePay, place: int | None) -> None:
        key = row.key

        def pays_with(value: int) -> Pays:
            totals = [value * bet // CREDIT for bet in BETS]
            if place is not None:
                totals = [value if at == place else was for at, was in enumerate(self._pays[key])]
            return self._pays | {key: tuple(totals)}

        def keep(value: int) -> None:
            self._pays = pays_with(value)
            self.menu.back()

        about, now = EACH_CREDIT if place is None else WHOLE_PAY, self._pays[key][place or 0]
        allowed = NumberRange(0, max(now, MOST_PAY), STEPS, credits_text, credits_text)
        if row.odds:
            least, most = row.odds[0] * CREDIT, row.odds[-1] * CREDIT
            about, allowed = (
                TO_ONE,
                NumberRange(least, most, WHOLE_STEPS, credits_text, credits_text),
            )
        page = PayNumberPage(self.menu, label, about, allowed, now, keep, tr("Keep"))
        page.show_return(self._calculator, lambda value: self._game.with_pays(pays_with(value)))
        self.menu.open(page)

    def _cancel(self) -> None:
        def discard() -> None:
            self.menu.back()
            self.menu.back()

        text = [tr("The changes have not been saved.")]
        self.menu.open(Question(self.menu, self._game.title, text, Key(tr("Discard"), discard)))

    def _save(self) -> None:
        changed = (row for row in self._rows if self._pays[row.key] != row.totals)
        game = "games", self._game.name
        self.menu.save({(*game, *_path(row)): _written(self._pays[row.key]) for row in changed})
        back_saying(self.menu, tr("Saved. It applies from the next round."))


class PayNumberPage(NumberPage):
    """Asks for one pay, and shows the return that the game would have with it."""

    def show_return(self, calculator: ReturnCalculator, game_with: Callable[[int], Game]) -> None:
        self._calculator, self._game_with = calculator, game_with

    def content(self) -> Page:
        return self._calculator.with_return(super().content(), self._game_with(self.value))

    def tick(self) -> None:
        self._calculator.request(self._game_with(self.value))


def _path(row: EditablePay) -> Sequence[str]:
    return row.key.split(".") if row.odds else ("pays", row.key)


def _in_proportion(totals: Sequence[int]) -> bool:
    return all(total == totals[0] * bet // CREDIT for total, bet in zip(totals, BETS, strict=True))


def _written(totals: Sequence[int]) -> object:
    numbers = [t // CREDIT if t % CREDIT == 0 else Decimal(t) / CREDIT for t in totals]
    return numbers[0] if _in_proportion(totals) else numbers
