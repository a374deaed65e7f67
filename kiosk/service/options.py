"""The settings that an operator may change. Each is saved to the config as it is made."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from kiosk.cabinet.coach_types import CoachMode
from kiosk.cabinet.menu_page import Tone
from kiosk.cabinet.state import Speed
from kiosk.errors import InputError
from kiosk.fields import KeyPath
from kiosk.money import CREDIT, MOST_COIN_CREDITS
from kiosk.service import gate, pay_editor, pin, wizard
from kiosk.service.asking import Number, Question, Scale, finish, refuse_during_a_payout, worth
from kiosk.service.lists import Chooser, Item, opener
from kiosk.service.page_base import Changes, MenuContext, MenuPage

FREE_PLAY = ("cabinet", "free_play")
VOLUME = ("sound", "volume")
CREDIT_LIMIT = ("cabinet", "credit_limit")
HOPPER_LIMIT = ("hopper", "max_payout")
VOLUMES = Scale(0, 100, (10, 1))
CHANGE, SAVED = "Change", "Saved"


def sheet(desk: MenuContext) -> MenuPage:
    return Chooser(desk, "Settings", lambda: [*_play(desk), *_money(desk), *_set_up(desk)])


def _play(desk: MenuContext) -> Iterator[Item]:
    settings, cabinet = desk.settings, desk.settings.cabinet
    about = "Credits that were paid for are kept until it is turned off"
    yield Item("Free play", partial(_switch_free_play, desk), _on(cabinet.free_play), about, CHANGE)
    games = f"{len(settings.lobby)} of {len(settings.games)}"
    yield Item("Games", opener(desk, _games), games, "Which games the lobby offers")
    about = "Change a pay, and see the exact return"
    yield Item("Pay tables", opener(desk, pay_editor.tables), about=about)
    about = "Hints mark the best play. The trainer also says what a mistake cost."
    yield _cycle(desk, "Coach", "coach", list(CoachMode), settings.setup.coach, about)
    about = "How fast cards are dealt, until a player picks another"
    yield _cycle(desk, "Speed", "speed", list(Speed), cabinet.speed, about)
    yield _number(desk, "Volume", VOLUME, settings.sound.volume, VOLUMES, "0 is silent.")


def _money(desk: MenuContext) -> Iterator[Item]:
    yield _for_acceptors(desk, "Coin values", _coins, "What each coin is worth")
    limit = desk.settings.cabinet.credit_limit
    yield _limit(desk, "Credit limit", CREDIT_LIMIT, limit, "Money is refused above this.")
    if hopper := desk.settings.hopper:
        about = "A larger cash out goes to the attendant."
        yield _limit(desk, "Hopper limit", HOPPER_LIMIT, hopper.max_payout, about)


def _set_up(desk: MenuContext) -> Iterator[Item]:
    about = "Asked for whenever this menu is opened"
    yield Item("PIN", opener(desk, _pin), _on(bool(desk.settings.pin_hash)), about)
    about = "Press each button when asked, and name each lamp"
    yield Item("Learn the panel", opener(desk, _learn_panel), about=about)
    about = "Drop each coin, and say what it is worth"
    yield _for_acceptors(desk, "Learn coins", wizard.learn_coins, about)


def _for_acceptors(
    desk: MenuContext, label: str, page: Callable[[MenuContext], MenuPage], about: str
) -> Item:
    if not desk.settings.acceptors:
        return Item(label, None, about="There is no acceptor in the config")
    return Item(label, opener(desk, page), about=about)


def _learn_panel(desk: MenuContext) -> MenuPage:
    refuse_during_a_payout(desk)  # taking the pins closes the devices, which stops the hopper
    return wizard.learn_panel(desk)


def _on(value: bool) -> str:
    return "On" if value else "Off"


def _save(desk: MenuContext, changes: Changes) -> None:
    desk.save(changes)
    desk.say(SAVED)


def _cycle(
    desk: MenuContext, label: str, key: str, choices: Sequence[str], now: str, about: str
) -> Item:
    following = str(choices[(choices.index(now) + 1) % len(choices)])
    change = partial(_save, desk, {("cabinet", key): following})
    return Item(label, change, now.capitalize(), about, CHANGE)


def _number(
    desk: MenuContext,
    label: str,
    path: KeyPath,
    now: int,
    scale: Scale,
    about: str,
    written: Callable[[int], int | None] = lambda value: value,
) -> Item:
    def save(value: int) -> None:
        desk.save({path: written(value)})
        finish(desk, SAVED)

    def ask() -> None:
        desk.open(Number(desk, label, about, scale, now, save))

    return Item(label, ask, scale.words(now), about, CHANGE)


def _credits(desk: MenuContext, least: int) -> Scale:
    def words(credits: int) -> str:
        return worth(desk.settings, credits * CREDIT) if credits else "None"

    return Scale(least, MOST_COIN_CREDITS, words=words)


def _limit(desk: MenuContext, label: str, path: KeyPath, now: int | None, about: str) -> Item:
    return _number(desk, label, path, now or 0, _credits(desk, 0), about, lambda v: v or None)


def _switch_free_play(desk: MenuContext) -> None:
    was_free = desk.settings.cabinet.free_play
    if was_free and not desk.settings.pin_hash and not gate.has_a_service_button(desk):
        desk.open(gate.new_pin(desk, with_it={FREE_PLAY: False}))
        return
    _save(desk, {FREE_PLAY: not was_free})
    if desk.settings.cabinet.free_play == was_free:
        desk.say("Saved, but --free-play keeps it on for this run", Tone.PLAIN)


def _lobby_order(lobby: Sequence[str], games: Iterable[str]) -> list[str]:
    """Each game's place, so that one turned off and on again does not go to the back."""
    usual = list(games)
    rearranged = list(lobby) != sorted(lobby, key=usual.index)
    return [*lobby, *usual] if rearranged else usual


def _games(desk: MenuContext) -> MenuPage:
    order = _lobby_order(desk.settings.lobby, desk.settings.games)

    def switch(name: str) -> None:
        lobby = list(desk.settings.lobby)
        if lobby == [name]:
            raise InputError("The lobby needs one game. Turn another on first.")
        if name in lobby:
            lobby.remove(name)
        else:
            lobby.append(name)
            lobby.sort(key=[*order, *lobby].index)  # a save may bring in games added by hand
        _save(desk, {("cabinet", "games"): lobby})
        if name in lobby and not desk.settings.cabinet.free_play:
            game = desk.settings.games[name]
            desk.later(partial(pay_editor.verdict, game), partial(tell, game.title))

    def tell(title: str, verdict: pay_editor.Verdict) -> None:
        words, tone = verdict
        desk.say(f"{title}. {words}", tone)  # by now another row may be chosen

    def items() -> list[Item]:
        lobby = desk.settings.lobby
        return [
            Item(
                game.title,
                partial(switch, name),
                _on(name in lobby),
                game.family,
                CHANGE,
                Tone.PLAIN if name in lobby else Tone.FAINT,
            )
            for name, game in desk.settings.games.items()
        ]

    return Chooser(desk, "Games", items)


def _coins(desk: MenuContext) -> MenuPage:
    def items() -> list[Item]:
        found = []
        for place, acceptor in enumerate(desk.settings.acceptors):
            for coin in acceptor.coin_values():
                key, what, now = coin.key, coin.label, coin.credits
                label, path = f"Acceptor {place + 1}, {what}", ("acceptor", place, *key)
                found.append(_number(desk, label, path, now, _credits(desk, 1), "What it buys."))
        return found or [Item("No coins are known yet", None, about="Use Learn coins")]

    return Chooser(desk, "Coin Values", items)


def _pin(desk: MenuContext) -> MenuPage:
    def remove() -> None:
        if gate.guards_money(desk.settings) and not gate.has_a_service_button(desk):
            raise InputError("Without the service button, the PIN is the only way into this menu.")
        desk.save({pin.KEY: None})
        finish(desk, "The PIN is removed")

    if not desk.settings.pin_hash:
        return gate.new_pin(desk)
    answers = {"Change": lambda: desk.instead(gate.new_pin(desk)), "Remove": remove}
    return Question(desk, "PIN", ["A PIN is set."], answers)
