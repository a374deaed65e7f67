"""`--bet`, which `par` and `hint` take."""

import re
from argparse import ArgumentParser
from decimal import Decimal

from kiosk.engine.game import Game
from kiosk.errors import InputError, quoted
from kiosk.money import CREDIT, credits_range, credits_text


def add_bet(parser: ArgumentParser) -> None:
    parser.add_argument("--bet", metavar="N", help="the bet in credits (default: the largest)")


def offered_bet(game: Game, written: str | None) -> int | None:
    if written is None:
        return game.bets[-1]
    if not re.fullmatch(r"[-+]?[0-9]{1,20}(\.[0-9]{1,6})?", written.strip()):
        raise InputError(f"--bet must be a number of credits, such as 5, not {quoted(written)}")
    wanted = Decimal(written) * CREDIT
    return next((bet for bet in game.bets if bet == wanted), None)


def chosen_bet(game: Game, written: str | None) -> int:
    if bet := offered_bet(game, written):
        return bet
    step = game.bets[1] - game.bets[0] if len(game.bets) > 1 else CREDIT
    steps = f", in steps of {credits_text(step)}" if step != CREDIT else ""
    takes = f"{game.name} takes {credits_range(game.bets)}{steps}"
    raise InputError(f"a bet of {written} is out of range; {takes}")
