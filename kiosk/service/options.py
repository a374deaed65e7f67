"""The settings that an operator may change. Each is saved to the config as it is made."""

from collections.abc import Callable, Sequence
from functools import partial

from hardware.coins import PulseAcceptor
from kiosk.buttons import Button
from kiosk.cabinet.lessons import Coach
from kiosk.cabinet.page import Tone
from kiosk.cabinet.state import Speed
from kiosk.errors import InputError
from kiosk.fields import KeyPath
from kiosk.money import CREDIT, MOST_COIN_CREDITS
from kiosk.service import gate, pay_editor, pin, wizard
from kiosk.service.asking import Number, Question, Scale, finish, worth
from kiosk.service.lists import Chooser, Item, opener
from kiosk.service.sheet import Changes, Desk, Sheet

FREE_PLAY = ("cabinet", "free_play")
SAVED = "Saved"


def sheet(desk: Desk) -> Sheet:
    def items() -> list[Item]:
        settings = desk.settings
        cabinet, hopper, acceptors = settings.cabinet, settings.hopper, settings.acceptors
        no_coins = "There is no acceptor in the config" * (not acceptors)
        games = f"{len(settings.lobby)} of {len(settings.games)}"
        return [
            Item(
                "Free play",
                partial(_switch_free_play, desk),
                _on(cabinet.free_play),
                "Credits that were paid for are kept until it is turned off",
                "Change",
            ),
            Item("Games", opener(desk, _games), games, "Which games the lobby offers"),
            Item(
                "Pay tables",
                opener(desk, pay_editor.tables),
                about="Change a pay, and see the exact return",
            ),
            _cycle(
                desk,
                "Coach",
                "coach",
                list(Coach),
                settings.setup.coach,
                "Hints mark the best play. The trainer also says what a mistake cost.",
            ),
            _cycle(
                desk,
                "Speed",
                "speed",
                list(Speed),
                cabinet.speed,
                "How fast cards are dealt, until a player picks another",
            ),
            _number(
                desk,
                "Volume",
                ("sound", "volume"),
                settings.sound.volume,
                Scale(0, 100, (10, 1)),
                "0 is silent.",
            ),
            Item(
                "Coin values",
                None if no_coins else opener(desk, _coins),
                about=no_coins or "What each coin is worth",
            ),
            _limit(
                desk,
                "Credit limit",
                ("cabinet", "credit_limit"),
                cabinet.credit_limit,
                "Money is refused above this.",
            ),
            *(
                [
                    _limit(
                        desk,
                        "Hopper limit",
                        ("hopper", "max_payout"),
                        hopper.max_payout,
                        "A larger cash out goes to the attendant.",
                    )
                ]
                if hopper
                else []
            ),
            Item(
                "PIN",
                opener(desk, _pin),
                _on(bool(settings.pin_hash)),
                "Asked for whenever this menu is opened",
            ),
            Item(
                "Learn the panel",
                opener(desk, wizard.learn_panel),
                about="Press each button when asked, and name each lamp",
            ),
            Item(
                "Learn coins",
                None if no_coins else opener(desk, wizard.learn_coins),
                about=no_coins or "Drop each coin, and say what it is worth",
            ),
        ]

    return Chooser(desk, "Settings", items)


def _on(value: bool) -> str:
    return "On" if value else "Off"


def _save(desk: Desk, changes: Changes) -> None:
    desk.save(changes)
    desk.say(SAVED)


def _cycle(desk: Desk, label: str, key: str, choices: Sequence[str], now: str, about: str) -> Item:
    following = str(choices[(choices.index(now) + 1) % len(choices)])
    change = partial(_save, desk, {("cabinet", key): following})
    return Item(label, change, now.capitalize(), about, "Change")


def _number(
    desk: Desk,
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

    return Item(label, ask, scale.words(now), about, "Change")


def _credits(desk: Desk, least: int) -> Scale:
    def words(credits: int) -> str:
        return worth(desk.settings, credits * CREDIT) if credits else "None"

    return Scale(least, MOST_COIN_CREDITS, words=words)


def _limit(desk: Desk, label: str, path: KeyPath, now: int | None, about: str) -> Item:
    return _number(desk, label, path, now or 0, _credits(desk, 0), about, lambda v: v or None)


def _locks_the_operator_out(desk: Desk) -> bool:
    """In coin mode with no PIN, only a wired service button opens the menu."""
    panel = desk.settings.panel
    on_a_pin = Button.SERVICE in desk.settings.setup.wired and Button.SERVICE in panel.buttons
    return not (on_a_pin or Button.SERVICE in panel.joystick)


def _switch_free_play(desk: Desk) -> None:
    was_free = desk.settings.cabinet.free_play
    if was_free and not desk.settings.pin_hash and _locks_the_operator_out(desk):
        desk.open(gate.new_pin(desk, with_it={FREE_PLAY: False}))
        return
    _save(desk, {FREE_PLAY: not was_free})
    if desk.settings.cabinet.free_play == was_free:
        desk.say("Saved, but --free-play keeps it on for this run", Tone.PLAIN)


def _games(desk: Desk) -> Sheet:
    def switch(name: str) -> None:
        lobby = list(desk.settings.lobby)
        if lobby == [name]:
            raise InputError("The lobby needs one game. Turn another on first.")
        if name in lobby:
            lobby.remove(name)
        else:
            lobby.append(name)
        _save(desk, {("cabinet", "games"): lobby})
        if name in lobby and not desk.settings.cabinet.free_play:
            desk.later(
                partial(pay_editor.verdict, desk.settings.games[name]), lambda v: desk.say(*v)
            )

    def items() -> list[Item]:
        lobby = desk.settings.lobby
        return [
            Item(
                game.title,
                partial(switch, name),
                _on(name in lobby),
                game.family,
                "Change",
                Tone.PLAIN if name in lobby else Tone.FAINT,
            )
            for name, game in desk.settings.games.items()
        ]

    return Chooser(desk, "Games", items)


def _coins(desk: Desk) -> Sheet:
    def items() -> list[Item]:
        found = []
        for place, acceptor in enumerate(desk.settings.acceptors):
            values: dict[KeyPath, tuple[str, int]]
            if isinstance(acceptor, PulseAcceptor):
                values = {("credits_per_pulse",): ("each pulse", acceptor.credits_per_pulse)}
            else:
                values = {("coins", str(c)): (f"code {c}", n) for c, n in acceptor.coins.items()}
            for key, (what, now) in values.items():
                label, path = f"Acceptor {place + 1}, {what}", ("acceptor", place, *key)
                found.append(_number(desk, label, path, now, _credits(desk, 1), "What it buys."))
        return found or [Item("No coins are known yet", None, about="Use Learn coins")]

    return Chooser(desk, "Coin Values", items)


def _pin(desk: Desk) -> Sheet:
    def remove() -> None:
        settings = desk.settings
        if _locks_the_operator_out(desk) and (settings.hopper or not settings.cabinet.free_play):
            raise InputError("With no service button, the PIN is the only way into this menu.")
        desk.save({pin.KEY: None})
        finish(desk, "The PIN is removed")

    if not desk.settings.pin_hash:
        return gate.new_pin(desk)
    answers = {"Change": lambda: desk.instead(gate.new_pin(desk)), "Remove": remove}
    return Question(desk, "PIN", ["A PIN is set."], answers)
