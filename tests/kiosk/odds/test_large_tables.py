"""The odds keep the large tables of one kind of game at a time."""

import weakref

from kiosk.cards.poker import Wild
from kiosk.games.blackjack.analysis.hands import hands_for
from kiosk.games.blackjack.totals import Aces
from kiosk.odds.poker.deals import all_deals

ACES = next(iter(Aces))


def test_a_table_is_kept_until_one_of_another_kind_is_made():
    kept = weakref.ref(hands_for(ACES))
    assert hands_for(ACES) is kept()
    all_deals(Wild.NONE)
    assert kept() is None


def test_a_hint_in_a_game_with_no_tables_drops_the_others(make_person):
    kept = weakref.ref(hands_for(ACES))
    make_person(game="higher-or-lower").sign_in("guest").press("deal", "bet")
    assert kept() is None
