"""The pages that set up a contest or Today's deal, and that show how it stands."""

from functools import partial
from random import Random

from msgspec.structs import replace

from kiosk.cabinet import coaching, practice
from kiosk.cabinet.actions import NO_KEY, KeyBinding
from kiosk.cabinet.coach_types import FINE, skill
from kiosk.cabinet.menu import boards, trainer
from kiosk.cabinet.menu.names import ChooseName
from kiosk.cabinet.menu.page import (
    BACK,
    PlayerMenuPage,
    go_back,
    lit_if,
    opening,
    turning_to,
    with_page,
    with_top_page,
)
from kiosk.cabinet.outcome import Outcome, clicked
from kiosk.cabinet.player import ContestScore
from kiosk.cabinet.player_page import InfoPanel, PlayerPage
from kiosk.cabinet.practice import CONTEST_DEALS, DAILY_DEALS, FEWEST_SEATS, MOST_SEATS
from kiosk.cabinet.practice_state import TITLES, Practice, PracticeKind
from kiosk.cabinet.records import Records
from kiosk.cabinet.state import Mode, Setup, State
from kiosk.money import CREDIT, credits_text, signed_credits
from kiosk.text import figure, joined, ngettext, tr

WHO = tr("Who Is Playing?")
GO_ON = tr("Go on")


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
            "Everyone gets the same {n} deals today, and one try. The board goes by skill, and then"
            " by winnings. No credits are at stake.",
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


class Standings(PlayerMenuPage, frozen=True):
    """How the contest, Today's deal or the drill in hand stands, or how it ended."""

    def content(self, setup: Setup, state: State, records: Records) -> PlayerPage:
        now = state.practice
        assert now
        done = min(seat.score.deals for seat in now.seats)
        title, text, panel = now.title, "", _scores(state, now)
        if now.kind is PracticeKind.DRILL:
            text = ngettext(
                "{right} of {n} right.", "{right} of {n} right.", done, right=now.seats[0].right
            )
            panel = trainer.costliest(setup, state.own_training, now.game)
        elif now.kind is PracticeKind.DAILY and now.over:
            text, panel = _own_result(now.seats[0].score), boards.daily_board(state)
        elif now.over:
            title, text = _verdict(state, now)
        subtitle = tr("Result") if now.over else tr("After {n} of {all}", n=done, all=now.deals)
        prompt = tr("Press Deal to finish") if now.over else tr("Press Deal to go on")
        return PlayerPage(title, subtitle, (text,) if text else (), (panel,), prompt=prompt)

    def keys(self, setup: Setup, state: State) -> list[KeyBinding]:
        now = state.practice
        assert now
        if now.over:
            again = KeyBinding(tr("Play again"), partial(_again, now))
            once = now.kind is PracticeKind.DAILY
            return [self.deal(setup, state), NO_KEY, NO_KEY if once else again]
        if now.kind is PracticeKind.DRILL:
            return [self.deal(setup, state), NO_KEY, KeyBinding(tr("End the drill"), _end)]
        keys = [self.deal(setup, state), NO_KEY, KeyBinding(tr("Finish later"), _pause)]
        if now.kind is PracticeKind.CONTEST:
            keys += [NO_KEY, KeyBinding(tr("End the contest"), _end)]
        return keys

    def deal(self, setup: Setup, state: State) -> KeyBinding:
        over = state.practice and state.practice.over
        return KeyBinding(tr("Finish"), _end) if over else KeyBinding(GO_ON, go_back)


def contest_key(setup: Setup, state: State) -> KeyBinding:
    """It leads to the contest that was left unfinished, or else to a new one."""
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


def _pause(setup: Setup, state: State, rng: Random) -> Outcome:
    return clicked(practice.paused(state).showing(Mode.PLAY))


def _end(setup: Setup, state: State, rng: Random) -> Outcome:
    return clicked(replace(state.showing(Mode.PLAY), practice=None, warned=False))


def _again(last: Practice, setup: Setup, state: State, rng: Random) -> Outcome:
    if last.kind is PracticeKind.DRILL:
        return practice.start_drill(setup, state, last.game, rng)
    players = tuple(seat.player for seat in last.seats)
    return practice.start_contest(state, last.game, players, last.deals, rng)


def _scores(state: State, now: Practice) -> InfoPanel:
    scores = zip(practice.names(state, now), (seat.score for seat in now.seats), strict=True)
    rows = tuple(
        (name, signed_credits(score.net), _luck(score), _cost(score), _skill(score))
        for name, score in sorted(scores, key=lambda each: -each[1].net)
    )
    luck, cost = tr("Of which luck"), tr("Mistakes cost")
    return InfoPanel(tr("Scores"), rows, (boards.PLAYER, boards.WINNINGS, luck, cost, boards.SKILL))


def _verdict(state: State, now: Practice) -> tuple[str, str]:
    """Who won most, and who played best."""
    names = practice.names(state, now)

    def leaders(figures: list[int]) -> list[str]:
        return [name for name, mine in zip(names, figures, strict=True) if mine == max(figures)]

    richest = leaders([seat.score.net for seat in now.seats])
    ablest = leaders([-(seat.score.cost // FINE) for seat in now.seats])
    won = tr("{name} wins!", name=richest[0]) if len(richest) == 1 else tr("A tie!")
    if len(ablest) == len(names):
        return won, tr("The play was equally good, so the rest is luck.")
    return won, tr("Luck aside, the best play was by {names}.", names=joined(", ", ablest))


def _own_result(score: ContestScore) -> str:
    return tr(
        "Your skill was {share}. Your winnings were {net}, of which {luck} was luck.",
        share=_skill(score),
        net=signed_credits(score.net),
        luck=_luck(score),
    )


def _skill(score: ContestScore) -> str:
    return coaching.share_text(skill(score.best, score.cost))


def _cost(score: ContestScore) -> str:
    return credits_text(score.cost // FINE)


def _luck(score: ContestScore) -> str:
    """What was won beyond what the choices were worth, in whole credits."""
    return signed_credits(round((score.net - score.expected // FINE) / CREDIT) * CREDIT)
