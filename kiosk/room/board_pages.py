"""The room's boards as pages of attract mode. Any word on them may have come from a stranger."""

from collections.abc import Iterator

from kiosk.cabinet.menu.boards import HALL_OF_FAME, HIGH_SCORES, MOST_HELD, PLAYER, RAREST_HANDS
from kiosk.cabinet.player import GUEST
from kiosk.cabinet.player_page import Cell, InfoPanel, PlayerPage
from kiosk.cards.card import Cards, parse_cards
from kiosk.errors import InputError, inert, printable
from kiosk.money import credits_text
from kiosk.room.boards import SharedBoards, SharedHand
from kiosk.text import Text, figure, tr

LONGEST_NAME, LONGEST_CAPTION, MOST_CARDS = 20, 40, 7
WHOLE_ROOM, CABINET = tr("All cabinets"), tr("Cabinet")


def pages(room: SharedBoards) -> Iterator[PlayerPage]:
    if room.high_scores:
        rows = tuple(
            (figure(place), _name(s.initials), _name(s.cabinet), credits_text(s.hundredths))
            for place, s in enumerate(room.high_scores, 1)
        )
        headings = "", PLAYER, CABINET, tr("Credits")
        panel = InfoPanel(MOST_HELD, rows, headings, 3)
        yield PlayerPage(HIGH_SCORES, WHOLE_ROOM, panels=(panel,))
    if room.hall_of_fame:
        hands = tuple(map(_hand_row, room.hall_of_fame))
        panel = InfoPanel(RAREST_HANDS, hands, (PLAYER, CABINET, tr("Hand"), "", tr("Chance")), 4)
        yield PlayerPage(HALL_OF_FAME, WHOLE_ROOM, panels=(panel,))


def _hand_row(hand: SharedHand) -> tuple[Cell, ...]:
    caption = printable(inert(hand.caption), LONGEST_CAPTION)
    if caption and not set(caption) & set("{}"):  # so it is a message with no values
        caption = Text({"id": caption})
    chance = tr("1 in {n}", n=figure(hand.one_in))
    return _name(hand.player) or GUEST, _name(hand.cabinet), caption, _cards(hand.cards), chance


def _name(name: str) -> str:
    return printable(inert(name), LONGEST_NAME)  # cut last, as an escape is long


def _cards(words: str) -> Cards:
    try:
        return parse_cards(words)[:MOST_CARDS]
    except InputError:
        return ()
