"""Three Cards: ante, see three cards, then fold or play against the dealer's three."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from kiosk.cards.card import Cards
from kiosk.engine.game import (
    BETS,
    Carry,
    Definition,
    EditablePay,
    Game,
    Help,
    Move,
    Round,
    Turn,
    Wager,
    edited_odds,
)
from kiosk.engine.table import Beat, Cue, Dealt, Hand, Result, SideBet, Table
from kiosk.fields import Fields, whole
from kiosk.games.three_card import wording
from kiosk.games.three_card.hands import HAND_SIZE, HandClass, Strength, strength_of
from kiosk.text import BULLET, joined, tr

Pays = tuple[tuple[HandClass, int], ...]  # each hand that is paid, best first, and its odds to 1

PLAY, FOLD, PAIR = "play", "fold", "pair"
BEST_FIRST = sorted(HandClass, reverse=True)
ANTE_BONUS: Pays = tuple(zip(BEST_FIRST, (5, 4, 1), strict=False))
PAIR_ODDS: Pays = tuple(zip(BEST_FIRST, (40, 30, 6, 4, 1), strict=False))
MOST_ODDS = 10_000
BONUS_PATH, PAIR_PATH = "ante_bonus", f"side_bets.{PAIR}"
THEIRS = range(HAND_SIZE, 2 * HAND_SIZE)  # the dealer's cards, which follow the player's


@dataclass(frozen=True)
class ThreeCard(Game):
    ante_bonus: Pays = ANTE_BONUS
    pair_odds: Pays = PAIR_ODDS

    kind = "three-card"
    family = tr("Three Cards")
    lobby_order = 50
    odds_class = "kiosk.games.three_card.odds:ThreeCardOdds"
    scene_class = "kiosk.games.three_card.scene:ThreeCardScene"
    has_best_play = True

    @classmethod
    def presets(cls) -> dict[str, Definition]:
        return {cls.kind: {"title": cls.family}}

    @classmethod
    def read(cls, name: str, title: str, fields: Fields) -> "ThreeCard":
        bonus = _read_pays(fields.table("ante_bonus"), ANTE_BONUS, least=0)
        side_bets = fields.table("side_bets")
        odds = _read_pays(side_bets.table(PAIR), PAIR_ODDS, least=1)
        side_bets.finish("side bet")
        return cls(name, title, bonus, odds)

    def definition(self) -> Definition:
        return {
            "ante_bonus": {hand.key: antes for hand, antes in self.ante_bonus},
            "side_bets": {PAIR: {hand.key: odds for hand, odds in self.pair_odds}},
        }

    def side_bet_sizes(self) -> Mapping[str, Sequence[int]]:
        return {PAIR: BETS}

    def side_bet_label(self, name: str) -> str:
        return tr("Pair")

    def reserve(self, bet: int) -> int:
        return bet

    def bonus_for(self, hand: HandClass) -> int:
        """The antes that a played hand earns, whatever the dealer holds."""
        return dict(self.ante_bonus).get(hand, 0)

    def pair_pay(self, hand: HandClass) -> int:
        """What the side bet pays for each credit on it, that credit included."""
        return dict(self.pair_odds).get(hand, -1) + 1

    def deal_wager(self, wager: Wager, carry: Carry, cards: Cards) -> Turn:
        dealt = ThreeCardRound(self, wager.bet, dict(wager.side_bets).get(PAIR, 0), cards)
        return Turn(dealt, tuple(dealt.dealing()))

    def help(self) -> Help:
        return wording.help_for(self.bets, dict(self.ante_bonus), dict(self.pair_odds))

    def editable_pays(self) -> tuple[EditablePay, ...]:
        return tuple(
            EditablePay.to_one(
                f"{path}.{hand.key}",
                tr("{bet}: {hand}", bet=label, hand=hand.title),
                odds,
                range(least, MOST_ODDS + 1),
            )
            for path, label, pays, least in (
                (BONUS_PATH, tr("Ante bonus"), self.ante_bonus, 0),
                (PAIR_PATH, tr("Pair bet"), self.pair_odds, 1),
            )
            for hand, odds in pays
        )

    def with_pays(self, totals: Mapping[str, tuple[int, ...]]) -> "ThreeCard":
        bonus, pair = (
            tuple((hand, edited_odds(totals, f"{path}.{hand.key}", odds)) for hand, odds in pays)
            for path, pays in ((BONUS_PATH, self.ante_bonus), (PAIR_PATH, self.pair_odds))
        )
        return replace(self, ante_bonus=bonus, pair_odds=pair)


@dataclass(frozen=True)
class ThreeCardRound(Round):
    game: ThreeCard
    ante: int
    pair: int
    cards: Cards
    move: str = ""

    @property
    def staked(self) -> int:
        return self._stake + self.pair

    @property
    def won(self) -> int | None:
        if not self.move:
            return None
        return self._hand_won + self.pair * self.game.pair_pay(self._mine.hand)

    @property
    def cards_used(self) -> int:
        return THEIRS.stop

    def table(self) -> Table:
        if not self.move:
            return self._table(joined(BULLET, (self._mine.caption, tr("Play or fold?"))))
        played = self.move == PLAY
        verdict = wording.verdict(self._result, self._mine, self._theirs if played else None)
        extras = {tr("Ante bonus"): self._bonus, tr("Pair bet wins"): self._side_bet.won}
        message = joined(BULLET, (verdict, *(words for words in extras if extras[words])))
        table = self._table(message, turned=HAND_SIZE if played else 0)
        return replace(
            table, hands=(replace(table.hands[0], result=self._result, won=self._hand_won),)
        )

    def moves(self) -> tuple[Move, ...]:
        if self.move:
            return ()
        return Move(PLAY, tr("Play"), cost=self.ante), Move(FOLD, tr("Fold"))

    def play(self, move: str) -> Turn:
        after = replace(self, move=move)
        return Turn(after, tuple(after.showdown()) if move == PLAY else ())

    def demo_move(self) -> str:
        return FOLD

    def dealing(self) -> Iterator[Beat]:
        for dealt in range(THEIRS.stop + 1):
            cue = Cue.CLEAR if not dealt else Cue.SLIDE if dealt <= HAND_SIZE else Cue.DEAL
            yield Beat(cue, self._table(dealt=dealt))

    def showdown(self) -> Iterator[Beat]:
        for turned in range(HAND_SIZE + 1):
            cue = Cue.REVEAL if turned else Cue.STAKE
            yield Beat(cue, self._table(tr("The dealer needs queen high"), turned=turned))

    @property
    def _mine(self) -> Strength:
        return strength_of(self.cards[:HAND_SIZE])

    @property
    def _theirs(self) -> Strength:
        return strength_of(tuple(self.cards[serial] for serial in THEIRS))

    @property
    def _stake(self) -> int:
        """The ante, and the play bet once it is made."""
        return 2 * self.ante if self.move == PLAY else self.ante

    @property
    def _result(self) -> Result:
        if self.move == FOLD:
            return Result.LOSE
        mine, theirs = self._mine, self._theirs
        return Result.of_contest(mine > theirs or not theirs.qualifies, mine == theirs)

    @property
    def _bonus(self) -> int:
        return self.ante * self.game.bonus_for(self._mine.hand) if self.move == PLAY else 0

    @property
    def _hand_won(self) -> int:
        if self.move == PLAY and not self._theirs.qualifies:
            return self._stake + self.ante + self._bonus
        return self._result.at_evens(self._stake) + self._bonus

    @property
    def _side_bet(self) -> SideBet:
        hand = self._mine.hand
        if pay := self.game.pair_pay(hand):
            return SideBet(PAIR, self.pair, hand.key, hand.title, self.pair * pay)
        return SideBet(PAIR, self.pair, Result.LOSE)

    def _table(self, message: str = "", dealt: int = THEIRS.stop, turned: int = 0) -> Table:
        """With so many cards dealt, and so many of the dealer's turned up."""
        cards = tuple(
            Dealt(self.cards[serial] if serial < HAND_SIZE + turned else None, serial)
            for serial in range(dealt)
        )
        whole_hand = dealt >= HAND_SIZE
        mine = Hand(
            cards[:HAND_SIZE], caption=self._mine.caption if whole_hand else "", stake=self._stake
        )
        theirs = Hand(
            cards[HAND_SIZE:], caption=self._theirs.caption if turned == HAND_SIZE else ""
        )
        side_bet = self._side_bet if whole_hand else SideBet(PAIR, self.pair)
        side_bets = (side_bet,) if self.pair else ()
        return Table(self.ante, self.staked, (mine,), theirs, message, side_bets=side_bets)


def _read_pays(rows: Fields, usual: Pays, least: int) -> Pays:
    pays = tuple((hand, rows.get(hand.key, whole(least, MOST_ODDS), odds)) for hand, odds in usual)
    rows.finish("hand")
    return pays
