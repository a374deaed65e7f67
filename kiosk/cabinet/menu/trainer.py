"""The trainer's pages: its switch and a player's mistakes, the strategy card, the best plays."""

from functools import partial
from random import Random

from msgspec.structs import replace

from kiosk.cabinet import coaching, practice
from kiosk.cabinet.actions import NO_KEY, KeyBinding
from kiosk.cabinet.coach_types import AskBestPlays, AskStrategy, CoachMode, PagesMade
from kiosk.cabinet.menu.page import (
    BACK,
    DEAL_GOES_BACK,
    PlayerMenuPage,
    lit_if,
    opening,
    top_page,
    turning_to,
    with_page,
    with_top_page,
)
from kiosk.cabinet.outcome import Outcome, clicked
from kiosk.cabinet.player_page import InfoPanel, PlayerPage
from kiosk.cabinet.records import Records
from kiosk.cabinet.state import Setup, State
from kiosk.cabinet.weak_spots import Training
from kiosk.money import credits_text
from kiosk.text import figure, tr

TRAINER, STRATEGY, DRILL = tr("Trainer"), tr("Strategy"), tr("Drill")
MOST_LISTED = 5


class TrainerPage(PlayerMenuPage, frozen=True):
    def content(self, setup: Setup, state: State, records: Records) -> PlayerPage:
        about = tr(
            "The trainer stops you before a mistake, says why, and remembers it. A drill deals ten"
            " hands like those that you have missed, with no credits at stake."
        )
        on = tr("Turned on") if coaching.trainer_is_on(setup, state) else tr("Turned off")
        panel = costliest(setup, state.own_training, state.game)
        return PlayerPage(TRAINER, on, (about,), (panel,), prompt=DEAL_GOES_BACK)

    def keys(self, setup: Setup, state: State) -> list[KeyBinding]:
        on = coaching.trainer_is_on(setup, state)
        switch = KeyBinding(tr("Turn it off") if on else tr("Turn it on"), partial(_switch, not on))
        return [BACK, NO_KEY, switch, strategy_key(setup, state), drill_key(setup, state.game)]


class Reading(PlayerMenuPage, frozen=True):
    """Pages that the coach makes."""

    asked: AskStrategy | AskBestPlays
    pages: tuple[PlayerPage, ...] | None = None  # until it has answered
    at: int = 0

    def content(self, setup: Setup, state: State, records: Records) -> PlayerPage:
        if not self.pages:
            words = tr("Calculating") if self.pages is None else tr("Not available")
            title = STRATEGY if isinstance(self.asked, AskStrategy) else tr("Best Plays")
            return PlayerPage(title, text=(words,), prompt=DEAL_GOES_BACK)
        return replace(self.pages[self.at], prompt=DEAL_GOES_BACK)

    def keys(self, setup: Setup, state: State) -> list[KeyBinding]:
        keys, last, asked = [BACK, NO_KEY, NO_KEY], len(self.pages or ()) - 1, self.asked
        if last > 0:
            keys[1:] = (
                lit_if(self.at > 0, tr("Previous"), turning_to(replace(self, at=self.at - 1))),
                lit_if(self.at < last, tr("Next"), turning_to(replace(self, at=self.at + 1))),
            )
        if isinstance(asked, AskStrategy) and asked.game.has_strategy_card:
            label = tr("Full card") if asked.short else tr("Short card")
            other = partial(_instead, replace(asked, short=not asked.short))
            keys += [NO_KEY, KeyBinding(label, other)]
        return keys


def trainer_key(setup: Setup, state: State) -> KeyBinding:
    can = setup.coach is not CoachMode.OFF and coaching.can_coach(setup.games[state.game])
    return lit_if(can, TRAINER, opening(TrainerPage()))


def strategy_key(setup: Setup, state: State) -> KeyBinding:
    asked = AskStrategy(game := setup.games[state.game], state.bet)
    if not (game.has_strategy_card or game.has_chart):
        return NO_KEY
    return KeyBinding(STRATEGY, lambda setup, state, rng: reading(state, asked))


def drill_key(setup: Setup, game: str) -> KeyBinding:
    def start(setup: Setup, state: State, rng: Random) -> Outcome:
        return practice.start_drill(setup, state, game, rng)

    return lit_if(game in setup.games, DRILL, start)


def reading(state: State, asked: AskStrategy | AskBestPlays) -> Outcome:
    return replace(clicked(with_page(state, Reading(asked))), requests=(asked,))


def answered(state: State, made: PagesMade) -> State:
    page = top_page(state)
    if isinstance(page, Reading) and page.asked == made.asked:
        return with_top_page(state, replace(page, pages=made.pages))
    return state


def costliest(setup: Setup, training: Training, game: str) -> InfoPanel:
    spots = training.of_game(game)[:MOST_LISTED]
    rows = tuple((spot.lesson, figure(spot.times), credits_text(spot.cost)) for spot in spots)
    title = setup.games[game].title if game in setup.games else game
    return InfoPanel(
        tr("Costliest mistakes in {game}", game=title),
        rows,
        (tr("Remember"), tr("Times"), tr("Cost")),
        empty=tr("None so far. They are noted while the trainer is on"),
    )


def costliest_game(training: Training) -> str:
    """The game with the costliest mistake. Empty if there is none."""
    return training.spots[0].game if training.spots else ""


def _switch(on: bool, setup: Setup, state: State, rng: Random) -> Outcome:
    state = state.with_training(replace(state.own_training, on=on))
    return clicked(state).then(coaching.study(setup, state))


def _instead(asked: AskStrategy, setup: Setup, state: State, rng: Random) -> Outcome:
    return reading(replace(state, menu=state.menu[:-1]), asked)
