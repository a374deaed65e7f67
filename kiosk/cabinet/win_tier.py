"""How great a win is, which sets its celebration."""

from enum import IntEnum

from kiosk.engine.table import Table


class WinTier(IntEnum):
    """A size of win. Each value is the least multiple of the stake that earns it."""

    NONE = 0
    BLINK = 1
    SHINE = 4
    SHOWER = 20
    JACKPOT = 200

    @classmethod
    def of(cls, win: int, staked: int) -> "WinTier":
        return max(c for c in cls if win >= c * staked) if win > staked else cls.NONE

    @classmethod
    def on(cls, table: Table | None, win: int) -> "WinTier":
        """The tier of the win on this table.

        One royal among a hundred hands is a big win, though a small multiple of the stake.
        """
        if not table or not win:
            return cls.NONE
        if table.pool_won:
            return cls.JACKPOT
        royal = any(hand.won >= cls.JACKPOT * table.bet for hand in table.hands)
        return max(cls.of(win, table.staked), cls.SHOWER if royal else cls.NONE)
