"""The pages of settings that an operator may change. Each is saved to the config as it is made."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TypeVar

from kiosk.cabinet.coach_types import CoachMode
from kiosk.cabinet.page_content import Tone
from kiosk.cabinet.state import Speed
from kiosk.engine.game import Game
from kiosk.errors import InputError
from kiosk.fields import KeyPath
from kiosk.money import CREDIT, MOST_COIN_CREDITS
from kiosk.operator_actions import FREE_PLAY, LOCKED, VOLUME, refuse_during_a_payout
from kiosk.service import access, coin_values, language_page, pay_editor, theme_page, wizard
from kiosk.service.lists import CHANGE, Item, ListPage, link, out_of
from kiosk.service.menu_page import Changes, MenuContext, MenuPage
from kiosk.service.questions import NumberPage, NumberRange, back_saying, worth
from kiosk.text import pgettext, tr

Choice = TypeVar("Choice", CoachMode, Speed)

CREDIT_LIMIT = ("cabinet", "credit_limit")
HOPPER_LIMIT = ("hopper", "max_payout")
VOLUMES = NumberRange(0, 100, (10, 1))
SAVED = tr("Saved")
ON_OR_OFF = {True: tr("On"), False: tr("Off")}
COACH_MODES = dict(zip(CoachMode, (tr("Off"), tr("Hints"), tr("Trainer")), strict=True))
SPEEDS = dict(zip(Speed, (tr("Slow"), tr("Normal"), tr("Fast"), tr("Turbo")), strict=True))


def page(menu: MenuContext) -> MenuPage:
    return ListPage(menu, tr("Settings"), lambda: [*_play(menu), *_money(menu), *_set_up(menu)])


def _play(menu: MenuContext) -> Iterator[Item]:
    settings, cabinet = menu.settings, menu.settings.cabinet
    about = tr("Paid credits are kept for when free play is turned off")
    switch = partial(_switch_free_play, menu)
    yield Item(tr("Free play"), switch, ON_OR_OFF[cabinet.free_play], about, CHANGE)
    if settings.room or cabinet.locked:
        about = tr("Nothing is dealt and no money is taken. Credits can be cashed out.")
        switch = partial(_save, menu, {LOCKED: not cabinet.locked})
        yield Item(tr("Locked"), switch, ON_OR_OFF[cabinet.locked], about, CHANGE)
    games = out_of(len(settings.lobby), len(settings.games))
    yield link(menu, tr("Games"), _games, tr("Which games the lobby offers"), games)
    about = tr("Change a pay, and see the exact return")
    yield link(menu, tr("Pay tables"), pay_editor.tables, about)
    about = tr("Hints mark the best play. The trainer also says what a mistake cost.")
    yield _cycle(menu, tr("Coach"), "coach", COACH_MODES, settings.setup.coach, about)
    about = tr("How fast cards are dealt, until a player picks another")
    yield _cycle(menu, tr("Speed"), "speed", SPEEDS, cabinet.speed, about)
    yield _number(menu, tr("Volume"), VOLUME, settings.sound.volume, VOLUMES, tr("0 is silent."))
    yield theme_page.row(menu)


def _money(menu: MenuContext) -> Iterator[Item]:
    yield _for_acceptors(menu, tr("Coin values"), coin_values.page, tr("What each coin is worth"))
    limit = menu.settings.cabinet.credit_limit
    yield _limit(
        menu,
        tr("Credit limit"),
        CREDIT_LIMIT,
        limit,
        tr("Money is refused above this many credits."),
    )
    if hopper := menu.settings.hopper:
        about = tr("A larger cash out goes to the attendant.")
        yield _limit(menu, tr("Hopper limit"), HOPPER_LIMIT, hopper.max_payout, about)


def _set_up(menu: MenuContext) -> Iterator[Item]:
    about = tr("Asked for whenever this menu is opened")
    yield link(menu, tr("PIN"), access.change_pin, about, ON_OR_OFF[bool(menu.settings.pin_hash)])
    yield access.attendant_pin_row(menu)
    about = tr("Press each button when asked, and name each lamp")
    yield link(menu, tr("Learn the panel"), partial(_learn, wizard.Introduction), about)
    about = tr("Drop each coin, and say what it is worth")
    yield _for_acceptors(menu, tr("Learn coins"), wizard.CoinWizard, about)
    about = tr("A coin mech or a credit button, on a pin, an encoder or a key")
    yield link(menu, tr("Learn a coin switch"), partial(_learn, wizard.CoinSwitchWizard), about)
    yield language_page.row(menu)


def _for_acceptors(
    menu: MenuContext, label: str, page: Callable[[MenuContext], MenuPage], about: str
) -> Item:
    if not menu.settings.acceptors:
        return Item(label, None, about=tr("There is no acceptor in the config"))
    return link(menu, label, page, about)


def _learn(page: Callable[[MenuContext], MenuPage], menu: MenuContext) -> MenuPage:
    refuse_during_a_payout(menu.cabinet)  # taking the pins closes the devices, and so the hopper
    return page(menu)


def _save(menu: MenuContext, changes: Changes) -> None:
    menu.save(changes)
    menu.say(SAVED)


def _cycle(
    menu: MenuContext, label: str, key: str, names: Mapping[Choice, str], now: Choice, about: str
) -> Item:
    """A row that each press changes to the next of its choices."""
    choices = list(names)
    following = choices[(choices.index(now) + 1) % len(choices)]
    change = partial(_save, menu, {("cabinet", key): following.value})
    return Item(label, change, names[now], about, CHANGE)


def _number(
    menu: MenuContext,
    label: str,
    path: KeyPath,
    now: int,
    allowed: NumberRange,
    about: str,
    written: Callable[[int], int | None] = lambda value: value,
) -> Item:
    def save(value: int) -> None:
        menu.save({path: written(value)})
        back_saying(menu, SAVED)

    def ask() -> None:
        menu.open(NumberPage(menu, label, about, allowed, now, save))

    return Item(label, ask, allowed.value_text(now), about, CHANGE)


def _credits(menu: MenuContext) -> NumberRange:
    def text(credits: int) -> str:
        return worth(menu, credits * CREDIT) if credits else pgettext("limit", "None")

    return NumberRange(0, MOST_COIN_CREDITS, value_text=text)


def _limit(menu: MenuContext, label: str, path: KeyPath, now: int | None, about: str) -> Item:
    return _number(menu, label, path, now or 0, _credits(menu), about, lambda v: v or None)


def _switch_free_play(menu: MenuContext) -> None:
    was_free = menu.settings.cabinet.free_play
    if was_free and not menu.settings.pin_hash and not access.has_a_service_button(menu):
        menu.open(access.new_pin(menu, with_it={FREE_PLAY: False}))
        return
    _save(menu, {FREE_PLAY: not was_free})
    if menu.settings.cabinet.free_play == was_free:
        menu.say(tr("Saved, but --free-play keeps free play on for this run"), Tone.PLAIN)


def _lobby_order(lobby: Sequence[str], games: Iterable[str]) -> list[str]:
    """Each game's place, so that one turned off and on again does not go to the back."""
    usual = list(games)
    rearranged = list(lobby) != sorted(lobby, key=usual.index)
    return [*lobby, *usual] if rearranged else usual


def _games(menu: MenuContext) -> MenuPage:
    order = _lobby_order(menu.settings.lobby, menu.settings.games)

    def switch(name: str) -> None:
        lobby = list(menu.settings.lobby)
        if lobby == [name]:
            raise InputError(tr("The lobby needs one game. Turn another on first."))
        if name in lobby:
            lobby.remove(name)
        else:
            lobby.append(name)
            lobby.sort(key=[*order, *lobby].index)  # a save may bring in games added by hand
        _save(menu, {("cabinet", "games"): lobby})
        if name in lobby and not menu.settings.cabinet.free_play:
            game = menu.settings.games[name]
            menu.in_background(partial(pay_editor.return_summary, game), partial(tell, game.title))

    def tell(title: str, summary: pay_editor.ReturnSummary) -> None:
        words, tone = summary  # the game is named, as by now another row may be chosen
        menu.say(tr("{game}. {summary}", game=title, summary=words), tone)

    def item(name: str, game: Game) -> Item:
        on = name in menu.settings.lobby
        tone = Tone.PLAIN if on else Tone.FAINT
        return Item(game.title, partial(switch, name), ON_OR_OFF[on], game.family, CHANGE, tone)

    return ListPage(menu, tr("Games"), lambda: [item(*g) for g in menu.settings.games.items()])
