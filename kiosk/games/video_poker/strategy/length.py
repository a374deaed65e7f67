"""How long a card is: what a line must save to earn its place on the full card, or the short."""

from kiosk.games.video_poker.strategy.layout import rows
from kiosk.games.video_poker.strategy.ranking import Ranking
from kiosk.games.video_poker.strategy.search import LineSearch

POINT = 0.01  # of the return
_FULL_PRICE, _SHORT_PRICE = 0.0005 * POINT, 0.005 * POINT
_MOST_LOSS = 0.04 * POINT
_SHORT_LINES, _SHORT_WILD_LINES = 16, 28


def full_rankings(searches: list[LineSearch], perfect: float) -> list[Ranking]:
    price = _FULL_PRICE * max(1, perfect)
    _settle(searches, 20 * price)
    _settle(searches, price / 3)
    rankings = _settle(searches, price)
    for _ in range(2):
        if sum(each.loss for each in rankings) > _MOST_LOSS:
            price /= 4
            rankings = _settle(searches, price)
    return rankings


def short_rankings(searches: list[LineSearch], perfect: float) -> list[Ranking]:
    price = _SHORT_PRICE * max(1, perfect)
    most = _SHORT_LINES if len(searches) == 1 else _SHORT_WILD_LINES
    rankings = _settle(searches, price)
    while sum(len(rows(each, short=True)) for each in rankings) > most:
        price *= 1.4
        rankings = _settle(searches, price)
    return rankings


def _settle(searches: list[LineSearch], price: float) -> list[Ranking]:
    for search in searches:
        search.settle(price)
    return [search.ranking for search in searches]
