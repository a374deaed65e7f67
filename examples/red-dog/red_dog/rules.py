"""The rules. This module loads at every start, so it imports neither the odds nor the scene."""

from dataclasses import dataclass, replace

from kiosk.plugin import (
    Beat,
    Card,
    Cards,
    Cue,
    Dealt,
    Game,
    Hand,
    Help,
    Move,
    Result,
    Round,
    Table,
    Turn,
    ngettext,
    tr,
)

THREE_OF_A_KIND = 12  # each pay counts the stake
BY_SPREAD = {1: 6, 2: 5, 3: 3}
WIDE_SPREAD = 2


def spread(first: Card, second: Card) -> int:
    """How many ranks lie between two cards. A pair has -1."""
    return abs(first.rank - second.rank) - 1


def pay(first: Card, second: Card, third: Card) -> int:
    """What comes back for each credit staked."""
    if first.rank == second.rank == third.rank:
        return THREE_OF_A_KIND
    if spread(first, second) < 1:
        return 1
    low, high = sorted((first.rank, second.rank))
    return BY_SPREAD.get(spread(first, second), WIDE_SPREAD) if low < third.rank < high else 0


@dataclass(frozen=True)
class RedDog(Game):
    kind = "red-dog"
    family = tr("Red Dog")
    odds_class = "red_dog.odds:RedDogOdds"
    scene_class = "red_dog.scene:RedDogScene"
    has_best_play = True

    def deal(self, bet: int, cards: Cards) -> Turn:
        dealt = RedDogRound(bet, cards)
        beats = (Beat(Cue.DEAL_ALL, dealt.table()),)
        if spread(*cards[:2]) > 0:
            return Turn(dealt, beats)
        called = dealt.play("call")  # nothing lies between them, so there is no choice to make
        return Turn(called.round, beats + called.beats)

    def help(self) -> Help:
        rules = (
            tr("Two cards are dealt. You win if a third falls between them. Aces are high."),
            tr("The spread is the number of ranks between them. Call, or Raise to double the bet."),
            tr("With no spread the bet comes back, unless a pair becomes three of a kind."),
        )
        pays = [(tr("Three of a kind"), tr("A pair, and a third like it"), THREE_OF_A_KIND)]
        for ranks, times in BY_SPREAD.items():
            between = ngettext("{n} rank between", "{n} ranks between", ranks)
            pays.append((tr("Spread {n}", n=ranks), between, times))
        pays.append((tr("Spread 4 to 11"), tr("Any wider gap"), WIDE_SPREAD))
        return Help(rules, tuple((hand, about, tr("{n} × stake", n=n)) for hand, about, n in pays))


@dataclass(frozen=True)
class RedDogRound(Round):
    bet: int
    cards: Cards
    move: str = ""

    cards_used = 3

    @property
    def staked(self) -> int:
        return 2 * self.bet if self.move == "raise" else self.bet

    @property
    def won(self) -> int | None:
        return self.staked * pay(*self.cards[:3]) if self.move else None

    def table(self) -> Table:
        first, second, third = self.cards[:3]
        row = Dealt(first, 0), Dealt(third if self.move else None, 2), Dealt(second, 1)
        if self.won is None:
            return Table(self.bet, self.staked, (Hand(row),), message=tr("Call or raise?"))
        result = Result.of_contest(self.won > self.staked, self.won == self.staked)
        said = {
            Result.WIN: tr("A winner"),
            Result.PUSH: tr("No spread"),
            Result.LOSE: tr("Outside"),
        }
        hand = Hand(row, result=result, won=self.won)
        return Table(self.bet, self.staked, (hand,), message=said[result])

    def moves(self) -> tuple[Move, ...]:
        offered = Move("call", tr("Call")), Move("raise", tr("Raise"), cost=self.bet)
        return () if self.move else offered

    def play(self, move: str) -> Turn:
        after = replace(self, move=move)
        return Turn(after, (Beat(Cue.REVEAL, after.table()),))

    def demo_move(self) -> str:
        return "call"
