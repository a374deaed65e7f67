"""What tells one pay table from another in the lobby."""

from kiosk.cards.card import JOKER, Cards, parse_cards
from kiosk.cards.poker import Wild
from kiosk.engine.game import BETS
from kiosk.games.video_poker.rules import VideoPoker
from kiosk.money import credits_text
from kiosk.screen.theme import Stops, Theme
from kiosk.text import ngettext, tr

NOTABLE = ("four-deuces", "five-of-a-kind", "four-aces-kicker", "four-aces", "full-house", "flush")


def cloth(game: VideoPoker, theme: Theme) -> Stops:
    return theme.main_cloth


def emblem(game: VideoPoker) -> Cards:
    if game.pays.wild != Wild.NONE:
        return parse_cards("Ks Ah Jk" if JOKER in game.deck else "2c 2h 2s")
    if game.hands > 1:
        return parse_cards("Qs Qd Qh")
    if game.pays.row("four-aces-kicker"):
        return parse_cards("3d Ac Ah")
    return parse_cards("Ad Ac Ah" if game.pays.row("four-aces") else "Kc Qh Js")


def features(game: VideoPoker) -> tuple[str, ...]:
    lines = [
        tr("{hand} pays {amount}", hand=row.hand.caption, amount=credits_text(row.totals[0]))
        for row in map(game.pays.row, NOTABLE)
        if row
    ]
    top = max((row.pays(BETS[-1]) for row in game.pays.rows), default=0)
    if game.hands > 1:
        lines.insert(0, ngettext("{n} hand at once", "{n} hands at once", game.hands))
    return (*lines[:2], tr("Top prize {amount}", amount=credits_text(top)))
