"""The pages that choose a player's name, or spell a new one."""

from collections.abc import Sequence
from functools import partial
from itertools import dropwhile
from math import ceil
from random import Random

from msgspec.structs import replace

from kiosk.buttons import HOLDS
from kiosk.cabinet import bankrolls
from kiosk.cabinet.actions import NO_KEY, KeyBinding, MenuAction
from kiosk.cabinet.inputs import BACKSPACE, DOWN, LEFT, RETURN, RIGHT, Typed
from kiosk.cabinet.menu.page import (
    BACK,
    PlayerMenuPage,
    lit_if,
    opening,
    top_page,
    with_top_page,
)
from kiosk.cabinet.name_entry import NameEntry
from kiosk.cabinet.outcome import Outcome, clicked
from kiosk.cabinet.player import FULL, GUEST, MOST_PLAYERS, Player, in_order
from kiosk.cabinet.player_page import KeyTile, PlayerPage
from kiosk.cabinet.records import Records
from kiosk.cabinet.state import Setup, State
from kiosk.errors import InputError
from kiosk.money import credits_phrase
from kiosk.text import ngettext, tr

MOST_LISTED = 8  # names on one tile
NAME_KEYS = len(HOLDS) - 2  # beside New player and Guest
HAND_WAITING = tr("A hand is waiting")
SPELLING_KEYS = {tr("Left"): LEFT, tr("Right"): RIGHT, tr("Down"): DOWN}

Choice = tuple[KeyTile | None, KeyBinding]


class ChooseName(PlayerMenuPage, frozen=True):
    """The latest player, and the rest by the alphabet. Of 200, any is four presses away."""

    title: str
    taken: tuple[int, ...] = ()  # players who cannot be chosen
    among: tuple[int, ...] = ()  # a run of names, on a page under the first

    def content(self, setup: Setup, state: State, records: Records) -> PlayerPage:
        full = len(state.players) >= MOST_PLAYERS and not self.among
        return PlayerPage(
            self.title,
            text=(FULL,) if full else (),
            tiles=tuple(tile for tile, _ in self._choices(state)),
            prompt=tr("Choose a name, or press Deal to go back"),
        )

    def keys(self, setup: Setup, state: State) -> list[KeyBinding]:
        return [key for _, key in self._choices(state)]

    def _choices(self, state: State) -> list[Choice]:
        players = [player for player in state.players if player.id not in self.taken]
        if self.among:
            return self._runs([player for player in players if player.id in self.among], len(HOLDS))
        latest = latest_first(players)
        if len(latest) <= NAME_KEYS:
            names = list(map(name_choice, in_order(latest)))
        else:
            names = [name_choice(latest[0]), *self._runs(latest[1:], NAME_KEYS - 1)]
        choices = [*names, new_player_choice(state)]
        guest = KeyTile(GUEST, (tr("Plays without a name"),)), KeyBinding(GUEST, choosing(0))
        return with_last_key(choices, guest)

    def _runs(self, players: Sequence[Player], count: int) -> list[Choice]:
        rest = in_order(players)
        choices: list[Choice] = []
        while rest:
            size = ceil(len(rest) / (count - len(choices)))
            run, rest = rest[:size], rest[size:]
            choices.append(self._run_choice(run) if size > 1 else name_choice(run[0]))
        return choices

    def _run_choice(self, run: Sequence[Player]) -> Choice:
        label = tr("{first} to {last}", first=run[0].name, last=run[-1].name)
        names: list[str] = [player.name for player in run]
        if (more := len(names) - MOST_LISTED + 1) > 1:
            names[MOST_LISTED - 1 :] = [ngettext("and {n} more", "and {n} more", more)]
        inside = replace(self, among=tuple(player.id for player in run))
        return KeyTile(label, tuple(names)), KeyBinding(label, opening(inside))


class SpellName(PlayerMenuPage, frozen=True):
    entry: NameEntry = NameEntry()
    refusal: str = ""

    def content(self, setup: Setup, state: State, records: Records) -> PlayerPage:
        how = tr("Pick a letter and press Deal, or type it")
        prompt = self.refusal or (tr("Press Enter when it is done") if self.entry.typed else how)
        return PlayerPage(tr("Your Name"), letters=self.entry.grid, prompt=prompt)

    def keys(self, setup: Setup, state: State) -> list[KeyBinding]:
        moves = [KeyBinding(label, self._typing(key)) for label, key in SPELLING_KEYS.items()]
        erase = KeyBinding(tr("Erase"), self._typing(BACKSPACE)) if self.entry.text else BACK
        done = lit_if(self.entry.text, tr("Done"), lambda *given: self._done(*given[:2]))
        return [*moves, erase, done]

    def deal(self, setup: Setup, state: State) -> KeyBinding:
        return KeyBinding(tr("Add letter"), self._typing(RETURN))

    @property
    def focus(self) -> object:
        return bool(self.entry.text)

    def typed(self, setup: Setup, state: State, key: Typed) -> Outcome:
        if self.entry.ends_with(key):
            return self._done(setup, state)
        return clicked(with_top_page(state, SpellName(self.entry.after(key))))

    def _typing(self, key: str) -> MenuAction:
        page = SpellName(replace(self.entry, typed=False))
        return lambda setup, state, rng: page.typed(setup, state, Typed(key))

    def _done(self, setup: Setup, state: State) -> Outcome:
        try:
            state, player = bankrolls.with_new_player(state, self.entry.text)
        except InputError as error:
            return clicked(with_top_page(state, replace(self, refusal=error.text)))
        return _chosen(player.id, setup, state)


def with_last_key(choices: list[Choice], last: Choice) -> list[Choice]:
    """The choices from the left, and `last` on the last Hold."""
    return [*choices, *[(None, NO_KEY)] * (len(HOLDS) - 1 - len(choices)), last]


def latest_first(players: Sequence[Player]) -> list[Player]:
    return sorted(players, key=lambda player: -player.last_seen)


def new_player_choice(state: State) -> Choice:
    label, room = tr("New player"), len(state.players) < MOST_PLAYERS
    tile = KeyTile(label, (tr("Keep a bankroll and a record"),))
    return tile, lit_if(room, label, opening(SpellName()))


def name_choice(player: Player) -> Choice:
    lines: list[str] = [credits_phrase(player.bankroll)] if player.credits else []
    if player.saved.play:
        lines.append(HAND_WAITING)
    return KeyTile(player.name, tuple(lines)), KeyBinding(player.name, choosing(player.id))


def choosing(player: int) -> MenuAction:
    return partial(_chosen, player)


def _chosen(player: int, setup: Setup, state: State, rng: Random | None = None) -> Outcome:
    """Closes these pages, and gives the player to the page that opened them."""
    under = dropwhile(lambda page: isinstance(page, ChooseName | SpellName), state.menu[::-1])
    state = replace(state, menu=tuple(under)[::-1])
    return (top_page(state) or PlayerMenuPage()).player_chosen(setup, state, player)
