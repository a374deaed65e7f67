"""The first of the player's pages, and those that greet a player and see them off."""

from functools import partial
from random import Random

from kiosk.cabinet import bankrolls, betting, coaching, free_play, moves, practice
from kiosk.cabinet.actions import NO_KEY, KeyBinding
from kiosk.cabinet.menu import boards, contests, names, trainer
from kiosk.cabinet.menu.contests import WHO
from kiosk.cabinet.menu.page import (
    DEAL_GOES_BACK,
    PlayerMenuPage,
    go_back,
    lit_if,
    opening,
    with_page,
)
from kiosk.cabinet.outcome import Outcome, clicked
from kiosk.cabinet.player import GUEST, Player, in_order
from kiosk.cabinet.player_page import InfoPanel, KeyTile, PlayerPage
from kiosk.cabinet.practice_state import TITLES, PracticeKind
from kiosk.cabinet.records import PlayerTotals, Records
from kiosk.cabinet.state import Mode, Setup, State
from kiosk.money import credits_phrase, credits_text
from kiosk.text import figure, pgettext, tr

PLAYERS, SIGN_IN = tr("Players"), tr("Sign in")
RECORD_ROWS = 4


class PlayersHome(PlayerMenuPage, frozen=True):
    def content(self, setup: Setup, state: State, records: Records) -> PlayerPage:
        player, on = state.signed_in, coaching.trainer_is_on(setup, state)
        begun = practice.kept(state, PracticeKind.CONTEST)
        abouts = (
            tr("Your game is kept") if player else tr("Keep a bankroll and a record"),
            tr("Winnings, skill and rare hands"),
            tr("Unfinished contest") if begun else tr("Two to four, on the same deals"),
            tr("One try a day"),
            tr("Turned on") if on else tr("Learn the best play"),
        )
        keys = zip(self.keys(setup, state), abouts, strict=True)
        tiles = tuple(KeyTile(key.label, (about,)) if key.action else None for key, about in keys)
        if not player:
            return PlayerPage(PLAYERS, GUEST, tiles=tiles, prompt=DEAL_GOES_BACK)
        record = _record(player, state.credits, records)
        panels = record, _hands(player, records), _weeks(player, records)
        return PlayerPage(player.name, panels=panels, tiles=tiles, prompt=DEAL_GOES_BACK)

    def keys(self, setup: Setup, state: State) -> list[KeyBinding]:
        chooser = opening(names.ChooseName(WHO, (state.player,)))
        daily = TITLES[PracticeKind.DAILY]
        return [
            KeyBinding(tr("Change player") if state.player else SIGN_IN, chooser),
            KeyBinding(tr("Boards"), opening(boards.Boards())),
            contests.contest_key(setup, state),
            lit_if(practice.daily_game(setup), daily, opening(contests.DailyDeal())),
            trainer.trainer_key(setup, state),
        ]


class Welcome(PlayerMenuPage, frozen=True):
    """What a person is first shown, if there is anything that they might go on with."""

    def content(self, setup: Setup, state: State, records: Records) -> PlayerPage:
        tiles = tuple(tile for tile, _ in self._choices(state))
        prompt = tr("Press Deal to play as a guest")
        if state.left_game:
            prompt = tr("Deal starts a new guest's game, and ends the last one")
        return PlayerPage(WHO, tiles=tiles, prompt=prompt)

    def keys(self, setup: Setup, state: State) -> list[KeyBinding]:
        return [key for _, key in self._choices(state)]

    def deal(self, setup: Setup, state: State) -> KeyBinding:
        return KeyBinding(tr("Deal"), _deal_to_a_guest)

    def _choices(self, state: State) -> list[names.Choice]:
        choices: list[names.Choice] = []
        if left := state.left_game:
            label = tr("Last game")
            about = names.HAND_WAITING if left.saved.play else tr("Left by a guest")
            tile = KeyTile(label, (credits_phrase(left.credits - left.saved.staked), about))
            choices.append((tile, KeyBinding(label, _guest_returned)))
        if begun := practice.kept(state, PracticeKind.CONTEST):
            tile = KeyTile(begun.title, tuple(practice.names(state, begun)))
            choices.append((tile, KeyBinding(begun.title, partial(contests.go_on, begun))))
        room = names.NAME_KEYS - len(choices)
        latest = names.latest_first(state.players)[:room]
        choices += map(names.name_choice, in_order(latest))
        if len(state.players) <= room:
            choices.append(names.new_player_choice(state))
        else:
            other = KeyTile(SIGN_IN, (tr("Another name, or a new one"),))
            choices.append((other, KeyBinding(SIGN_IN, opening(names.ChooseName(SIGN_IN)))))
        guest = KeyTile(GUEST, (tr("A new game, without a name"),)), KeyBinding(GUEST, go_back)
        return names.with_last_key(choices, guest)


class Farewell(PlayerMenuPage, frozen=True):
    player: int
    accuracy: str  # since they signed in

    def content(self, setup: Setup, state: State, records: Records) -> PlayerPage:
        player = state.player_of(self.player)
        assert player
        game = trainer.costliest_game(player.training)
        panels = (
            _record(player, player.bankroll, records),
            trainer.costliest(setup, player.training, game) if game else _hands(player, records),
        )
        title = tr("Goodbye, {name}", name=player.name)
        visit = tr("In this visit, {accuracy}.", accuracy=self.accuracy.lower())
        text = (visit, boards.ACCURACY_MEANS) if self.accuracy else ()
        return PlayerPage(
            title, tr("Your game is kept"), text, panels, prompt=tr("Press Deal to finish")
        )

    def keys(self, setup: Setup, state: State) -> list[KeyBinding]:
        player = state.player_of(self.player)
        game = trainer.costliest_game(player.training) if player else ""
        drill = KeyBinding(trainer.DRILL, partial(self._drill, game))
        stay = KeyBinding(tr("Play on"), names.choosing(self.player))
        done = self.deal(setup, state)
        return [done, NO_KEY, stay, NO_KEY, drill if game in setup.games else NO_KEY]

    def deal(self, setup: Setup, state: State) -> KeyBinding:
        return KeyBinding(tr("Done"), lambda _, state, rng: clicked(state.showing(Mode.ATTRACT)))

    def _drill(self, game: str, setup: Setup, state: State, rng: Random) -> Outcome:
        back = free_play.sign_in(setup, state, self.player)
        return back.then(practice.start_drill(setup, back.state, game, rng))


def woken(state: State) -> Outcome:
    """The first press of a person in free play. Whoever was signed in before a stop has gone."""
    left_on = state.player or (state.peak and state.players)
    outcome = bankrolls.put_away(state) if left_on else Outcome(state)
    state = outcome.state.showing(Mode.PLAY)
    waiting = state.players or state.left_game or practice.kept(state, PracticeKind.CONTEST)
    return outcome.then(clicked(with_page(state, Welcome()) if waiting else state))


def signed_out(setup: Setup, state: State) -> Outcome:
    page = Farewell(state.player, coaching.accuracy(state.coach))
    outcome = free_play.sign_in(setup, state, 0)
    return outcome.then(clicked(with_page(outcome.state, page)))


def _deal_to_a_guest(setup: Setup, state: State, rng: Random) -> Outcome:
    state = state.showing(Mode.PLAY)
    can_deal = betting.affordable(setup.games[state.game], state)
    return moves.deal(setup, state, rng) if can_deal else clicked(state)


def _guest_returned(setup: Setup, state: State, rng: Random) -> Outcome:
    return clicked(state).then(bankrolls.guest_returned(setup, state))


def _record(player: Player, bankroll: int, records: Records) -> InfoPanel:
    totals = records.totals(None).get(player.id, PlayerTotals())
    rows = (
        (tr("Bankroll"), credits_text(bankroll)),
        (tr("Top-ups"), figure(player.top_ups)),
        (tr("Rounds"), figure(totals.rounds)),
        (tr("Overall accuracy"), coaching.share_text(totals.accuracy)),
    )
    return InfoPanel(pgettext("a player's", "Record"), rows)


def _hands(player: Player, records: Records) -> InfoPanel:
    hands = tuple((hand.caption, hand.date) for hand in records.rare_hands(player.id, RECORD_ROWS))
    return InfoPanel(tr("Best hands"), hands, empty=tr("None so far"))


def _weeks(player: Player, records: Records) -> InfoPanel:
    weeks = records.weeks(player.id, RECORD_ROWS)
    shares = tuple((monday, coaching.share_text(totals.accuracy)) for monday, totals in weeks)
    return InfoPanel(tr("Accuracy by week"), shares, empty=tr("None so far"))
