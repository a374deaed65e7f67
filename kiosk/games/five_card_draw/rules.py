"""Five-card draw, heads-up against the computer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from kiosk.cards.card import Cards
from kiosk.cards.poker import HAND_SIZE, Wild, rank_hand
from kiosk.engine import holding
from kiosk.engine.game import Definition, Game, Help, Move, Round, Turn
from kiosk.engine.holding import DRAW, EMPTY, HOLD_MOVES, HOLD_PROMPT, PLACES, Places
from kiosk.engine.table import Beat, Cue, Dealt, Hand, Result, Table
from kiosk.games.five_card_draw.opponent import computer_holds
from kiosk.money import credits_range, credits_text, times_bet
from kiosk.text import BULLET, joined, ngettext, tr

DEALT = 2 * HAND_SIZE


@dataclass(frozen=True)
class FiveCardDraw(Game):
    kind = "five-card-draw"
    family = tr("Five-Card Draw")
    lobby_order = 40
    odds_class = "kiosk.games.five_card_draw.odds:FiveCardDrawOdds"
    scene_class = "kiosk.games.five_card_draw.scene:FiveCardDrawScene"
    has_best_play = True

    @classmethod
    def presets(cls) -> dict[str, Definition]:
        return {cls.kind: {"title": cls.family}}

    def deal(self, bet: int, cards: Cards) -> Turn:
        dealt = DrawRound(bet, cards)
        return Turn(dealt, tuple(dealt.dealing()))

    def help(self) -> Help:
        rules = (
            tr(
                "Ante {bets} and press Deal."
                " You and the computer get five cards each, from one deck.",
                bets=credits_range(self.bets),
            ),
            tr("Hold the cards that you want to keep, and press Draw to replace the others."),
            tr("The computer draws next. It sees only its own cards."),
            tr(
                "The better hand wins. Best first: straight flush, four of a kind, full house,"
                " flush, straight, three of a kind, two pair, pair, high card."
            ),
            tr("Between hands of one kind, the higher cards win. Suits are equal."),
        )
        pays = (
            (tr("Win"), tr("Your hand beats the computer's"), times_bet(2)),
            (tr("Tie"), tr("The hands are equal, to the last card"), times_bet(1)),
        )
        return Help(rules, pays)


@dataclass(frozen=True)
class DrawRound(Round):
    bet: int
    cards: Cards
    held: frozenset[int] = frozenset()
    drawn: bool = False

    @property
    def staked(self) -> int:
        return self.bet

    @property
    def won(self) -> int | None:
        return self._result.at_evens(self.bet) if self.drawn else None

    @property
    def cards_used(self) -> int:
        return max(*self._mine, *self._theirs) + 1

    def table(self) -> Table:
        mine = self._face_up(self._mine)
        if not self.drawn:
            return self._table(
                mine, Hand(_face_down(self._theirs)), joined(BULLET, (mine.caption, HOLD_PROMPT))
            )
        theirs = replace(self._face_up(self._theirs), held=frozenset())
        kicker, win_message = mine.caption == theirs.caption, ""
        message = _verdict(self._result, mine.caption, kicker)
        if self._result is Result.WIN and not kicker:
            amount = credits_text(self.won or 0)
            win_message = tr("{hand}: you win {amount}", hand=mine.caption, amount=amount)
        theirs = replace(theirs, caption=joined(BULLET, (_took(self._their_holds), theirs.caption)))
        mine = replace(mine, result=self._result, won=self.won or 0)
        return Table(self.bet, self.bet, (mine,), theirs, message, win_message)

    def moves(self) -> tuple[Move, ...]:
        return () if self.drawn else (*HOLD_MOVES, DRAW)

    def play(self, move: str) -> Turn:
        if move == DRAW.name:
            after = replace(self, drawn=True)
            return Turn(after, tuple(after.drawing()))
        after = replace(self, held=holding.toggled(self.held, move))
        return Turn(after, (Beat(Cue.HOLD, after.table()),))

    def demo_move(self) -> str:
        wanted = holding.plain_holds(self.cards[:HAND_SIZE], Wild.NONE)
        return holding.next_move_towards(wanted, self.held)

    def dealing(self) -> Iterator[Beat]:
        mine = self._face_up(self._mine).cards
        yield Beat(Cue.CLEAR, self._table(Hand(EMPTY), Hand(EMPTY)))
        for places in holding.filling(EMPTY, mine):
            yield Beat(Cue.DEAL, self._table(Hand(places), Hand(EMPTY)))
        yield Beat(Cue.DEAL_ALL, self._table(Hand(mine), Hand(_face_down(self._theirs))))

    def drawing(self) -> Iterator[Beat]:
        mine, hidden = self._face_up(self._mine), Hand(_face_down(range(HAND_SIZE, DEALT)))
        kept = holding.keeping(mine.cards, self.held)
        yield Beat(Cue.CLEAR, self._table(Hand(kept, self.held), hidden))
        for places in holding.filling(kept, mine.cards):
            yield Beat(Cue.DEAL, self._table(Hand(places, self.held), hidden))
        theirs = _face_down(self._theirs)
        kept = holding.keeping(theirs, self._their_holds)
        taken = HAND_SIZE - len(self._their_holds)
        took = ngettext("The computer took {n} card", "The computer took {n} cards", taken)
        message = took if taken else tr("The computer stood pat")
        yield Beat(Cue.SLIDE, self._table(mine, Hand(kept), message))
        for places in holding.filling(kept, theirs):
            yield Beat(Cue.DEAL, self._table(mine, Hand(places), message))
        yield Beat(Cue.SLIDE, self._table(mine, Hand(theirs), message))
        yield Beat(Cue.REVEAL, self._table(mine, Hand(self._face_up(self._theirs).cards), message))

    @property
    def _mine(self) -> list[int]:
        draws = iter(range(DEALT, 2 * DEALT))
        return holding.after_draw(self.held, draws) if self.drawn else list(PLACES)

    @cached_property
    def _their_holds(self) -> frozenset[int]:
        return computer_holds(self.cards[HAND_SIZE:DEALT])

    @property
    def _theirs(self) -> list[int]:
        draws = iter(range(DEALT + HAND_SIZE - len(self.held), 2 * DEALT))
        kept = self._their_holds if self.drawn else PLACES
        return [HAND_SIZE + place if place in kept else next(draws) for place in PLACES]

    @cached_property
    def _result(self) -> Result:
        mine, theirs = (rank_hand([self.cards[s] for s in h]) for h in (self._mine, self._theirs))
        return Result.of_contest(mine > theirs, mine == theirs)

    def _face_up(self, serials: list[int]) -> Hand:
        cards = [self.cards[serial] for serial in serials]
        return Hand(tuple(map(Dealt, cards, serials)), self.held, caption=rank_hand(cards).caption)

    def _table(self, mine: Hand, theirs: Hand, message: str = "") -> Table:
        return Table(self.bet, self.bet, (mine,), theirs, message)


def _verdict(result: Result, hand: str, on_the_kicker: bool) -> str:
    if result is Result.PUSH:
        return tr("{hand}: a tie", hand=hand)
    if on_the_kicker and result is Result.WIN:
        return tr("{hand}: you win on the kicker", hand=hand)
    if on_the_kicker:
        return tr("{hand}: you lose on the kicker", hand=hand)
    if result is Result.WIN:
        return tr("{hand}: you win", hand=hand)
    return tr("{hand}: you lose", hand=hand)


def _took(kept: frozenset[int]) -> str:
    count = HAND_SIZE - len(kept)
    return ngettext("Took {n} card", "Took {n} cards", count) if count else tr("Stood pat")


def _face_down(serials: range | list[int]) -> Places:
    return tuple(Dealt(None, serial) for serial in serials)
