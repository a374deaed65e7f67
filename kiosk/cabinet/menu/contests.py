"""The pages that set up a contest or Today's deal."""

from functools import partial
from random import Random

from msgspec.structs import replace

from kiosk.cabinet import coaching, practice
from kiosk.cabinet.actions import NO_KEY, KeyBinding
from kiosk.cabinet.menu import boards
from kiosk.cabinet.menu.names import ChooseName
from kiosk.cabinet.menu.page import (
    BACK,
    PlayerMenuPage,
    lit_if,
    opening,
    turning_to,
    with_page,
    with_top_page,
)
from kiosk.cabinet.menu.standings import GO_ON, Standings
from kiosk.cabinet.outcome import Outcome, clicked
from kiosk.cabinet.player_page import InfoPanel, PlayerPage
from kiosk.cabinet.practice import CONTEST_DEALS, DAILY_DEALS, FEWEST_SEATS, MOST_SEATS
from kiosk.cabinet.practice_state import TITLES, Practice, PracticeKind
from kiosk.cabinet.records import Records
from kiosk.cabinet.state import Setup, State
from kiosk.text import figure, tr

WHO = tr("Who Is Playing?")


class ContestSetup(PlayerMenuPage, frozen=True):
    seats: tuple[int, ...]  # 0 is a guest
    deals: int = CONTEST_DEALS[0]

    def content(self, setup: Setup, state: State, records: Records) -> PlayerPage:
        game = setup.games[state.game]
        about = tr(
            "Two to four players take turns on the same {n} deals of {game}. Each gets them in"
            " another order and other suits, and draws from a fresh shuffle. No credits are at"
            " stake.",
            n=self.deals,
            game=game.title,
        )
        names = (practice.seat_name(state, self.seats, n) for n in range(len(self.seats)))
        rows = tuple((figure(place), name) for place, name in enumerate(names, 1))
        panel = InfoPanel(tr("Players"), rows, wide=2, empty=tr("Nobody yet"))
        prompt = tr("Press Deal to start") if self._ready else tr("Add at least two players")
        return PlayerPage(
            TITLES[PracticeKind.CONTEST], game.title, (about,), (panel,), prompt=prompt
        )

    def keys(self, setup: Setup, state: State) -> list[KeyBinding]:
        chooser = ChooseName(tr("Who Else?") if self.seats else WHO, self.seats)
        deals = CONTEST_DEALS[(CONTEST_DEALS.index(self.deals) + 1) % len(CONTEST_DEALS)]
        return [
            BACK,
            lit_if(len(self.seats) < MOST_SEATS, tr("Add player"), opening(chooser)),
            lit_if(self.seats, tr("Remove last"), turning_to(replace(self, seats=self.seats[:-1]))),
            KeyBinding(tr("Deals: {n}", n=self.deals), turning_to(replace(self, deals=deals))),
            self.deal(setup, state),
        ]

    def deal(self, setup: Setup, state: State) -> KeyBinding:
        return lit_if(self._ready, tr("Start"), self._start)

    def player_chosen(self, setup: Setup, state: State, player: int) -> Outcome:
        seats = self.seats if player and player in self.seats else (*self.seats, player)
        return clicked(with_top_page(state, replace(self, seats=seats)))

    @property
    def _ready(self) -> bool:
        return len(self.seats) >= FEWEST_SEATS

    def _start(self, setup: Setup, state: State, rng: Random) -> Outcome:
        return practice.start_contest(state, state.game, self.seats, self.deals, rng)


class DailyDeal(PlayerMenuPage, frozen=True):
    def content(self, setup: Setup, state: State, records: Records) -> PlayerPage:
        game = practice.daily_game(setup)
        title = game.title if game else ""
        about = tr(
            "Everyone gets the same {n} deals today, and one try. The board goes by accuracy, and"
            " then by winnings. No credits are at stake.",
            n=DAILY_DEALS,
        )
        prompt = tr("Press Deal to play")
        if not state.player:
            prompt = tr("Press Deal to sign in")
        elif self.deal(setup, state) is BACK:
            prompt = tr("You have had today's try. Press Deal to go back")
        board = boards.daily_board(state)
        return PlayerPage(TITLES[PracticeKind.DAILY], title, (about,), (board,), prompt=prompt)

    def keys(self, setup: Setup, state: State) -> list[KeyBinding]:
        main = self.deal(setup, state)
        return [BACK] if main is BACK else [BACK, NO_KEY, NO_KEY, NO_KEY, main]

    def deal(self, setup: Setup, state: State) -> KeyBinding:
        player, game = state.signed_in, practice.daily_game(setup)
        if not player:
            return KeyBinding(tr("Sign in"), opening(ChooseName(WHO)))
        if begun := practice.kept(state, PracticeKind.DAILY):
            return KeyBinding(GO_ON, partial(go_on, begun))
        if not game or state.calendar.day in dict(player.daily):
            return BACK
        return KeyBinding(tr("Play"), lambda _, state, rng: practice.start_daily(state, game, rng))

    def player_chosen(self, setup: Setup, state: State, player: int) -> Outcome:
        outcome = super().player_chosen(setup, state, player)
        if outcome.state.open_play:
            return outcome
        return replace(outcome, state=with_page(outcome.state, self))


def contest_key(setup: Setup, state: State) -> KeyBinding:
    """The key that leads to the contest that was left unfinished, or else to a new one."""
    title = TITLES[PracticeKind.CONTEST]
    if begun := practice.kept(state, PracticeKind.CONTEST):
        return KeyBinding(title, partial(_look_at, begun))
    setting_up = ContestSetup((state.player,) if state.player else ())
    return lit_if(coaching.can_coach(setup.games[state.game]), title, opening(setting_up))


def go_on(begun: Practice, setup: Setup, state: State, rng: Random) -> Outcome:
    return practice.continued(setup, state, begun)


def _look_at(begun: Practice, setup: Setup, state: State, rng: Random) -> Outcome:
    outcome = practice.continued(setup, state, begun)
    state = outcome.state
    return replace(outcome, state=with_page(state, Standings()) if state.practice else state)
