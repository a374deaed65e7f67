"""How a contest, Today's deal or a drill stands, or how it ended."""

from functools import partial
from random import Random

from msgspec.structs import replace

from kiosk.cabinet import coaching, practice
from kiosk.cabinet.actions import NO_KEY, KeyBinding
from kiosk.cabinet.coach_types import FINE, Mistake, skill
from kiosk.cabinet.menu import boards, trainer
from kiosk.cabinet.menu.page import DEAL_GOES_BACK, PlayerMenuPage, go_back, lit_if, opening
from kiosk.cabinet.outcome import Outcome, clicked
from kiosk.cabinet.player import ContestScore
from kiosk.cabinet.player_page import MOST_PANEL_ROWS, Cell, InfoPanel, PlayerPage
from kiosk.cabinet.practice_state import Practice, PracticeKind
from kiosk.cabinet.records import Records
from kiosk.cabinet.state import Mode, Setup, State
from kiosk.cards.card import parse_cards
from kiosk.money import CREDIT, credits_text, signed_credits
from kiosk.text import joined, ngettext, sentence, tr

GO_ON, MISTAKES = tr("Go on"), tr("Mistakes")
TENTH = CREDIT // 10


class Standings(PlayerMenuPage, frozen=True):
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
            made = any(seat.mistakes for seat in now.seats)
            review = lit_if(made, MISTAKES, opening(MistakesMade()))
            return [self.deal(setup, state), NO_KEY, NO_KEY if once else again, NO_KEY, review]
        if now.kind is PracticeKind.DRILL:
            return [self.deal(setup, state), NO_KEY, KeyBinding(tr("End the drill"), _end)]
        keys = [self.deal(setup, state), NO_KEY, KeyBinding(tr("Finish later"), _pause)]
        if now.kind is PracticeKind.CONTEST:
            keys += [NO_KEY, KeyBinding(tr("End the contest"), _end)]
        return keys

    def deal(self, setup: Setup, state: State) -> KeyBinding:
        over = state.practice and state.practice.over
        return KeyBinding(tr("Finish"), _end) if over else KeyBinding(GO_ON, go_back)


class MistakesMade(PlayerMenuPage, frozen=True):
    def content(self, setup: Setup, state: State, records: Records) -> PlayerPage:
        now = state.practice
        assert now
        each = (MOST_PANEL_ROWS - 2) // len(now.seats)
        seats = zip(practice.names(state, now), now.seats, strict=True)
        made = [(name, mistake) for name, seat in seats for mistake in seat.mistakes[:each]]
        dealer = tr("Dealer") if any(mistake.dealer for _, mistake in made) else ""
        headings = boards.PLAYER, tr("Hand"), dealer, tr("Played"), tr("Best"), tr("Cost")
        rows = tuple((name, *_mistake_cells(mistake)) for name, mistake in made)
        panel = InfoPanel(tr("The costliest"), rows, headings, wide=5)
        return PlayerPage(MISTAKES, now.title, panels=(panel,), prompt=DEAL_GOES_BACK)


def _pause(setup: Setup, state: State, rng: Random) -> Outcome:
    return clicked(practice.paused(state).showing(Mode.PLAY))


def _end(setup: Setup, state: State, rng: Random) -> Outcome:
    return clicked(replace(state.showing(Mode.PLAY), practice=None, warned=False))


def _again(last: Practice, setup: Setup, state: State, rng: Random) -> Outcome:
    if last.kind is PracticeKind.DRILL:
        return practice.start_drill(setup, state, last.game, rng)
    players = tuple(seat.player for seat in last.seats)
    return practice.start_contest(state, last.game, players, last.deals, rng)


def _mistake_cells(mistake: Mistake) -> tuple[Cell, ...]:
    played = parse_cards(mistake.held) or sentence(mistake.made)
    best = parse_cards(mistake.best_held) or sentence(mistake.best)
    hand, dealer = parse_cards(mistake.hand), parse_cards(mistake.dealer)
    return hand, dealer, played, best, credits_text(mistake.cost)


def _scores(state: State, now: Practice) -> InfoPanel:
    scores = zip(practice.names(state, now), (seat.score for seat in now.seats), strict=True)
    rows = tuple(
        (name, _accuracy(score), *map(signed_credits, (*_parts(score), score.net)))
        for name, score in sorted(scores, key=lambda each: -each[1].net)
    )
    parts = tr("Best play"), MISTAKES, tr("Luck"), boards.WINNINGS
    title = tr("Best play + mistakes + luck = winnings")
    return InfoPanel(title, rows, (boards.PLAYER, boards.ACCURACY, *parts))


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
    best_play, mistakes, luck = map(signed_credits, _parts(score))
    return tr(
        "Best play was worth {best}, your mistakes {mistakes} and your luck {luck}: {net} in all.",
        best=best_play,
        mistakes=mistakes,
        luck=luck,
        net=signed_credits(score.net),
    )


def _accuracy(score: ContestScore) -> str:
    return coaching.share_text(skill(score.best, score.cost))


def _parts(score: ContestScore) -> tuple[int, int, int]:
    """What best play was worth, what mistakes took from that, and luck. They add up to the net."""
    fine = score.expected + score.cost, -score.cost
    best_play, mistakes = (round(each / FINE / TENTH) * TENTH for each in fine)
    return best_play, mistakes, score.net - best_play - mistakes
