"""A progressive jackpot: which hand wins the pool, and how much of each stake feeds it."""

from decimal import Decimal

from msgspec import Struct

from kiosk.cards.misspellings import name_meant
from kiosk.engine.game import BETS
from kiosk.errors import InputError, quoted, spelling, unknown
from kiosk.fields import Fields, number, text
from kiosk.games.video_poker.pay_table import PayRow, PayTable
from kiosk.money import credits_text
from kiosk.text import figure, joined, tr

KEY = "progressive"
WINNING_BET = BETS[-1]
PERCENT, HIGHEST_PERCENT = 10_000, 50  # one percent, in millionths
LONGEST_NAME = 100


class Progressive(Struct, frozen=True):
    hand: str  # the key of a row of the pay table
    rate: int  # of every stake, in millionths

    @property
    def percent(self) -> Decimal:
        return Decimal(self.rate) / PERCENT

    def row_in(self, pays: PayTable) -> PayRow | None:
        """The row that wins the pool, if this table pays it at the winning bet."""
        row = pays.row(self.hand)
        return row if row and pays.is_ever_paid(row, WINNING_BET) else None

    def definition(self) -> dict[str, object]:
        return {"hand": self.hand, "rate": str(self.percent)}

    def rule(self, row: PayRow) -> str:
        """What the help says of it."""
        feeds = tr(
            "{percent}% of every bet goes to the jackpot.", percent=figure(self.percent, "f")
        )
        wins = tr(
            "{hand}, at a bet of {bet}, wins all of it as well as its pay."
            " Hands that make it in one deal share the jackpot.",
            hand=row.hand.caption,
            bet=credits_text(WINNING_BET),
        )
        return joined(" ", (feeds, wins))


def shares(pool: int, winners: int) -> list[int]:
    """Equal shares. The first winners get the odd hundredths."""
    each, odd = divmod(pool, winners)
    return [each + 1] * odd + [each] * (winners - odd)


def read_progressive(game: Fields, pays: PayTable) -> Progressive | None:
    fields, written = game.table(KEY), game.peek("pays", lambda table: table)
    if KEY not in game or game.has_fault(KEY):
        return None
    paid = [row.hand.key for row in pays.rows if row.pays(WINNING_BET)]

    def read_hand(value: object) -> str:
        name = text(LONGEST_NAME)(value)
        listed = isinstance(written, dict) and spelling(name) in map(spelling, written)
        if not paid or (listed and spelling(name) not in map(spelling, paid)):
            raise InputError(
                f"{quoted(name)} wins the jackpot, so it must pay at a bet of"
                f" {credits_text(WINNING_BET)}; give it a pay, or name another hand"
            )
        if (row := pays.row(spelling(name))) is None:
            cause = unknown("row of the pay table", name, paid, name_meant)
            raise InputError(f"{cause} (to add a row, see pays and own_hands)")
        if not pays.is_ever_paid(row, WINNING_BET):
            raise InputError(
                f"{quoted(name)} could never win the jackpot, as no hand is paid for that row;"
                " make it the best pay for some hand, or name another hand"
            )
        return row.hand.key

    hand = fields.require("hand", read_hand, '"royal-flush"')
    percent = fields.require("rate", number(Decimal(1) / PERCENT, HIGHEST_PERCENT, places=4), "1")
    fields.finish()
    return Progressive(hand, int(percent * PERCENT)) if hand and percent else None
