"""How long a card is: what a line must save to earn its place on the full card, or the short."""

from kiosk.games.video_poker.strategy.layout import rows
from kiosk.games.video_poker.strategy.ranking import Ranking
from kiosk.games.video_poker.strategy.search import LineSearch

_POINT = 0.01  # of the return
_PRICE, _SHORT_PRICE = 0.001 * _POINT, 0.008 * _POINT  # what a plain line must save
_MOST_LOSS = 0.04 * _POINT  # above this, a full card takes lines that save less
_SHORT_LINES, _SHORT_LINES_WITH_WILDS = 16, 28
_MOST_CUT, _SPARE_LINES = 0.1 * _POINT, 4  # a short card runs over to keep lines that save more


def full_rankings(searches: list[LineSearch], perfect: float) -> list[Ranking]:
    price = _PRICE * max(1, perfect)
    # Pruning from too many lines finds more than growing does.
    if _settle(searches, price / 2) < _MOST_LOSS:
        _settle(searches, price)
    for lower in (price / 6, price / 30):
        if sum(search.ranking.loss for search in searches) > _MOST_LOSS:
            poor = [search for search in searches if search.ranking.loss > 5 * price]
            for search in poor:
                search.break_up(price)
            _settle(poor, lower)
    return [search.ranking for search in searches]


def short_rankings(searches: list[LineSearch], perfect: float) -> list[Ranking]:
    price = _SHORT_PRICE * max(1, perfect)
    most = _SHORT_LINES if len(searches) == 1 else _SHORT_LINES_WITH_WILDS
    _settle(searches, price)
    while (length := sum(_length(search.ranking) for search in searches)) > most:
        cuts = (
            (_loss_per_line(search.ranking, place), wilds, place)
            for wilds, search in enumerate(searches)
            for place in range(len(search.ranking.lines))
        )
        loss, wilds, place = min(cuts)
        if loss > _MOST_CUT and length <= most + _SPARE_LINES:
            break
        searches[wilds].drop(place, price)
    return [search.ranking for search in searches]


def _settle(searches: list[LineSearch], price: float) -> float:
    """Settles each search at this price, and returns what they then lose."""
    for search in searches:
        search.settle(price)
    return sum(search.ranking.loss for search in searches)


def _length(ranking: Ranking) -> int:
    return len(rows(ranking, short=True)) + 1


def _loss_per_line(ranking: Ranking, place: int) -> float:
    """What cutting a line would lose, for each printed line that it saves.

    A cut saves two printed lines if made hands close up over it, and none if it is of one.
    """
    cut = ranking.without(place)
    saved = _length(ranking) - _length(cut)
    return (cut.loss - ranking.loss) / saved if saved > 0 else float("inf")
