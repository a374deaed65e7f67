"""Shows the last rounds card by card, newest first. It works while the cabinet runs.

A held card has a star. A card that the player never saw is ??.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from kiosk.cabinet.state import Book
from kiosk.cabinet.state_line import table_json
from kiosk.cli import list_flags
from kiosk.cli.path_flags import data_folder
from kiosk.engine.table import Hand, SideBet
from kiosk.engine.unavailable import UnavailableGame
from kiosk.errors import inert
from kiosk.ledger import database
from kiosk.ledger.dates import date_text
from kiosk.ledger.history import Recalled, recent_rounds
from kiosk.money import credits_json, credits_text

USUAL_ROUNDS = 10
MOST_ALIKE = 10  # more hands than this, if they are all the same, take one line


def add_arguments(parser: ArgumentParser) -> None:
    list_flags.add_arguments(parser, USUAL_ROUNDS)


def run(options: Namespace) -> int:
    folder, count = data_folder(options), list_flags.count(options, "rounds")
    rounds = recent_rounds(folder, count) if database.exists(folder) else []
    if not rounds:
        print(f"kiosk: no round has been finished in {folder} yet", file=sys.stderr)
    if options.json:
        print(json.dumps(list(map(_as_json, rounds))))
    elif rounds:
        print("\n\n".join("\n".join(map(inert, _lines(recalled))) for recalled in rounds))
    return 0


def _as_json(recalled: Recalled) -> dict[str, object]:
    play, steps = recalled.play, recalled.steps
    sides = {side.name: _side_bet_json(side) for side in steps[-1].table.side_bets}
    return {
        "round": recalled.number,
        "at": recalled.at,
        "free_play": recalled.book is Book.FREE,
        "stacked": recalled.stacked,
        "game": play.game.name,
        "bet": credits_json(play.wager.bet),
        "wagered": credits_json(play.round.staked),
        "won": credits_json(play.round.won or 0),
        "credits_before": credits_json(recalled.credits_before),
        "credits_after": credits_json(recalled.credits_after),
        **({"progressive_won": credits_json(pool)} if (pool := play.round.pool_won) else {}),
        **table_json(steps[-1].table),
        "steps": [{"move": step.move, **table_json(step.table)} for step in steps],
        **({"side_bets": sides} if sides else {}),
    } | ({"replayed": False} if isinstance(play.game, UnavailableGame) else {})


def _side_bet_json(side: SideBet) -> dict[str, object]:
    return {"bet": credits_json(side.stake), "result": side.result, "won": credits_json(side.won)}


def _lines(recalled: Recalled) -> Iterator[str]:
    play, steps = recalled.play, recalled.steps
    marks = {"free play": recalled.book is Book.FREE, "stacked": recalled.stacked}
    heading = [f"Round {recalled.number}", date_text(recalled.at), play.game.title]
    yield ", ".join([*heading, *filter(marks.get, marks)])
    if isinstance(play.game, UnavailableGame):
        yield f"  This round's cards cannot be shown, as {play.game.reason}."
    width = max(len(step.move) for step in steps)
    column = max(7, len(f"Hand {len(steps[-1].table.hands)}"))
    for step in steps:
        table, move = step.table, step.move.capitalize()
        several = len(table.hands) > 1
        hands = [(f"Hand {n}" if several else "Player", h) for n, h in enumerate(table.hands, 1)]
        if len(hands) > MOST_ALIKE and len(set(table.hands)) == 1:
            hands = [(f"All {len(hands)}", table.hands[0])]
        for name, hand in [("Dealer", table.dealer), *hands]:
            if hand and any(hand.cards):
                yield f"  {move:{width}}  {name:{column}}  {_hand_text(hand)}".rstrip()
                move = ""
    for side in steps[-1].table.side_bets:
        result = f"{side.caption}, pays {credits_text(side.won)}" if side.won else side.result
        yield f"  Side bet {side.name} {credits_text(side.stake)}: {result}"
    figures = {"Bet": play.wager.bet, "staked": play.round.staked, "won": play.round.won or 0}
    if play.round.pool_won:
        figures["of which the jackpot"] = play.round.pool_won
    yield "  " + ", ".join(f"{name} {credits_text(amount)}" for name, amount in figures.items())
    before, after = map(credits_text, (recalled.credits_before, recalled.credits_after))
    yield f"  Credits {before} before, {after} after"


def _hand_text(hand: Hand) -> str:
    cards = (
        str(dealt.card or "??").rjust(2) + ("*" if place in hand.held else " ")
        for place, dealt in enumerate(hand.cards)
        if dealt
    )
    remarks = [hand.caption, "" if hand.made else hand.result]
    if hand.won:
        remarks.append(f"pays {credits_text(hand.won)}")
    return f"{' '.join(cards)}  {', '.join(filter(None, remarks))}"
