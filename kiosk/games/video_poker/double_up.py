"""Double up: a win is staked on beating the dealer's card with one of four."""

from contextlib import suppress
from dataclasses import dataclass, replace

from kiosk.buttons import HOLDS
from kiosk.cards.card import Cards
from kiosk.engine.game import FollowUp, Game, Help, Move, Round, Turn
from kiosk.engine.table import Beat, Cue, Dealt, Hand, Result, Table
from kiosk.errors import InputError
from kiosk.fields import Fields, flag, whole, wrong
from kiosk.money import times_bet
from kiosk.text import joined, ngettext, tr

KEY = "double_up"
TITLE = tr("Double Up")
USUAL_CAP, HIGHEST_CAP = 5, 10
LARGEST_STAKE = 10**16  # doubled, it still fits the ledger's integers many times over
CHOICES = range(1, len(HOLDS))  # the dealer's card is above the first button
PICKS = tuple(Move(f"pick{place + 1}", tr("Pick"), picks=place) for place in CHOICES)

_MESSAGES = {
    Result.WIN: tr("Doubled"),
    Result.PUSH: tr("Equal cards"),
    Result.LOSE: tr("The dealer wins"),
}


@dataclass(frozen=True)
class DoubleUp(Game):
    doubles: int  # left, counting this one

    kind = "double-up"
    family = tr("Video Poker")
    odds_class = "kiosk.games.video_poker.odds:DoubleUpOdds"
    scene_class = "kiosk.games.video_poker.double_up_scene:DoubleUpScene"
    bets = range(1, LARGEST_STAKE + 1)

    @classmethod
    def read(cls, name: str, title: str, fields: Fields) -> "DoubleUp":
        return cls(name, TITLE if title == TITLE else title, read_cap(fields))

    def definition(self) -> dict[str, object]:
        return {KEY: self.doubles}

    def deal(self, bet: int, cards: Cards) -> Turn:
        dealt = DoubleUpRound(self, bet, cards)
        empty = Table(bet, bet, (Hand(()),), Hand(()))
        return Turn(dealt, (Beat(Cue.CLEAR, empty), Beat(Cue.DEAL, dealt.table())))

    def help(self) -> Help:
        pays = (
            (tr("Higher"), tr("Your card outranks the dealer's"), times_bet(2)),
            (tr("Equal"), tr("The same rank, in any suit"), times_bet(1)),
        )
        return Help(rules(self.doubles), pays)


@dataclass(frozen=True)
class DoubleUpRound(Round):
    game: DoubleUp
    bet: int
    cards: Cards
    picked: int | None = None

    cards_used = len(HOLDS)

    @property
    def staked(self) -> int:
        return self.bet

    @property
    def result(self) -> Result | None:
        if self.picked is None:
            return None
        mine, dealers = self.cards[self.picked].rank, self.cards[0].rank
        return Result.of_contest(mine > dealers, mine == dealers)

    @property
    def won(self) -> int | None:
        return self.result.at_evens(self.bet) if self.result else None

    def table(self) -> Table:
        if self.result:
            return self._table(CHOICES, self.result, _MESSAGES[self.result])
        return self._table((), message=tr("Pick a card to beat the dealer's"))

    def moves(self) -> tuple[Move, ...]:
        return () if self.result else PICKS

    def play(self, move: str) -> Turn:
        [place] = [pick.picks for pick in PICKS if pick.name == move and pick.picks]
        after = replace(self, picked=place)
        beats = Beat(Cue.REVEAL, after._table((place,))), Beat(Cue.DEAL_ALL, after._table(CHOICES))
        return Turn(after, beats)

    def demo_move(self) -> str:
        return PICKS[0].name

    def follow_up(self) -> FollowUp | None:
        return offer(self.won, self.game.doubles - (self.result is Result.WIN))

    def _table(
        self, up: range | tuple[int, ...], result: Result | None = None, message: str = ""
    ) -> Table:
        places = tuple(
            Dealt(self.cards[place] if place in up else None, place) for place in CHOICES
        )
        chosen = frozenset(() if self.picked is None else {CHOICES.index(self.picked)})
        dealer = Hand((Dealt(self.cards[0], 0),))
        return Table(self.bet, self.bet, (Hand(places, chosen, result=result),), dealer, message)


def offer(won: int | None, doubles: int) -> FollowUp | None:
    if won and won <= LARGEST_STAKE and doubles:
        return FollowUp(tr("Double up"), DoubleUp(DoubleUp.kind, TITLE, doubles), won)
    return None


def rules(doubles: int) -> tuple[str, ...]:
    offer = ngettext(
        "You may Double up a win, once: pick one of four cards against the dealer's.",
        "You may Double up a win, up to {n} times in a row:"
        " pick one of four cards against the dealer's.",
        doubles,
    )
    results = tr("Higher doubles it, lower loses it, and equal keeps it. Aces are high.")
    rule = joined(" ", (offer, results))
    return (rule,) if doubles else ()


def read_cap(fields: Fields) -> int:
    return fields.get(KEY, _cap, USUAL_CAP)


def _cap(value: object) -> int:
    with suppress(InputError):
        return USUAL_CAP if flag(value) else 0
    with suppress(InputError):
        return whole(0, HIGHEST_CAP)(value)
    raise wrong(value, f"true, false, or the most doubles in a row, from 0 to {HIGHEST_CAP}")
