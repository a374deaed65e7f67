"""What one of the player's pages is, and the ways from one to another."""

from random import Random

from msgspec.structs import replace

from kiosk.cabinet import free_play
from kiosk.cabinet.actions import Action, KeyBinding, MenuAction
from kiosk.cabinet.inputs import Typed
from kiosk.cabinet.outcome import Outcome, clicked
from kiosk.cabinet.player_page import PlayerPage
from kiosk.cabinet.records import Records
from kiosk.cabinet.state import OpenPage, Setup, State
from kiosk.text import tr

DEAL_GOES_BACK = tr("Press Deal to go back")


class PlayerMenuPage(OpenPage, frozen=True):
    """One page as a value. Its fields are all that it remembers."""

    def content(self, setup: Setup, state: State, records: Records) -> PlayerPage:
        raise NotImplementedError

    def keys(self, setup: Setup, state: State) -> list[KeyBinding]:
        return [BACK]

    def deal(self, setup: Setup, state: State) -> KeyBinding:
        """What the Deal button does."""
        return BACK

    @property
    def focus(self) -> object:
        """What its keys act on. A press counts only once this has been on show for a moment."""
        return self

    def typed(self, setup: Setup, state: State, key: Typed) -> Outcome:
        return Outcome(state)

    def player_chosen(self, setup: Setup, state: State, player: int) -> Outcome:
        """What comes of choosing a name on a page that this one opened. 0 is a guest."""
        return clicked(state).then(free_play.sign_in(setup, state, player))


def top_page(state: State) -> PlayerMenuPage | None:
    page = state.menu[-1] if state.menu else None
    return page if isinstance(page, PlayerMenuPage) else None


def with_page(state: State, page: PlayerMenuPage) -> State:
    return replace(state, menu=(*state.menu, page))


def with_top_page(state: State, page: PlayerMenuPage) -> State:
    return replace(state, menu=(*state.menu[:-1], page))


def opening(page: PlayerMenuPage) -> MenuAction:
    return lambda setup, state, rng: clicked(with_page(state, page))


def turning_to(page: PlayerMenuPage) -> MenuAction:
    """The action that puts this page in place of the top one."""
    return lambda setup, state, rng: clicked(with_top_page(state, page))


def lit_if(condition: object, label: str, action: Action) -> KeyBinding:
    return KeyBinding(label, action if condition else None)


def go_back(setup: Setup, state: State, rng: Random) -> Outcome:
    return clicked(replace(state, menu=state.menu[:-1]))


BACK = KeyBinding(tr("Back"), go_back)
