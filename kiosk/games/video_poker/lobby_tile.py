"""What tells one pay table from another in the lobby."""

from kiosk.cards.card import JACK, JOKER, KING, QUEEN, Card, Cards, Suit
from kiosk.engine.game import BETS
from kiosk.games.video_poker.built_in_hands import BUILT_IN
from kiosk.games.video_poker.pay_hands import ANY_RANK, Form
from kiosk.games.video_poker.pay_table import PayRow
from kiosk.games.video_poker.rules import USUAL_FOUR_OF_A_KIND, VideoPoker
from kiosk.money import credits_text
from kiosk.text import ngettext, tr

SUITS = (Suit.CLUBS, Suit.HEARTS, Suit.SPADES)  # one for each card of the emblem
PLAIN_ROWS = ("full-house", "flush")  # by whose pays the plain tables are known


def emblem(game: VideoPoker) -> Cards:
    cards = tuple(map(Card, _telling_ranks(game), SUITS))
    jokers = game.pays.wild.jokers
    return cards[: len(cards) - jokers] + (JOKER,) * jokers


def features(game: VideoPoker) -> tuple[str, ...]:
    rows = (*_special_rows(game), *filter(None, map(game.pays.row, PLAIN_ROWS)))
    lines = [
        tr("{hand} pays {amount}", hand=row.hand.caption, amount=credits_text(row.totals[0]))
        for row in rows
        if row.totals[0]
    ]
    top = max((row.pays(BETS[-1]) for row in game.pays.rows), default=0)
    if game.hands > 1:
        lines.insert(0, ngettext("{n} hand at once", "{n} hands at once", game.hands))
    return (*lines[:2], tr("Top prize {amount}", amount=credits_text(top)))


def _special_rows(game: VideoPoker) -> list[PayRow]:
    """Those that Jacks or Better lacks, or pays less for. The table's own hands come first."""

    def is_special(row: PayRow) -> bool:
        if row.hand.key == "four-of-a-kind":
            return row.pays(BETS[-1]) > USUAL_FOUR_OF_A_KIND * BETS[-1]
        own = row.hand.key not in BUILT_IN
        return own or row.hand.form in (Form.FOUR, Form.FIVE) or row.hand.key == "tens-or-better"

    return sorted(filter(is_special, game.pays.rows), key=lambda row: row.hand.key in BUILT_IN)


def _telling_ranks(game: VideoPoker) -> list[int]:
    """Three ranks, from the first special row that names any."""
    for hand in (row.hand for row in _special_rows(game) if row.hand.ranks != ANY_RANK):
        ranks = sorted(hand.ranks)
        if hand.kicker:
            return [max(hand.kicker - {ranks[-1]} or hand.kicker), ranks[-1], ranks[-1]]
        return sorted((ranks * len(SUITS))[: len(SUITS)] if len(ranks) <= 3 else [ranks[0]] * 3)
    if rank := game.pays.wild.rank or (game.hands > 1 and QUEEN):
        return [rank] * len(SUITS)
    return [KING, QUEEN, JACK]
