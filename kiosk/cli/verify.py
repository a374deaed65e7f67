"""Checks the database, replays every round and adds up the books. Exits 1 on a fault."""

from argparse import ArgumentParser, Namespace
from collections import Counter

from kiosk.cabinet.state import Book
from kiosk.cli.path_flags import data_folder
from kiosk.engine.unavailable import UnavailableGame
from kiosk.errors import InputError, inert
from kiosk.ledger import database, last_commit, unsaved_coins
from kiosk.ledger.audit import Discrepancy, audit
from kiosk.ledger.errors import Damaged
from kiosk.ledger.meter_reader import GAMES_PLAYED
from kiosk.money import credits_phrase

FAULT_FOUND = 1


def add_arguments(parser: ArgumentParser) -> None:
    """It has no flags of its own."""


def run(options: Namespace) -> int:
    folder = data_folder(options)
    if not folder.exists():
        raise InputError(f"there is no data folder {folder}. Give the cabinet's with --data.")
    if not database.exists(folder):
        print(f"There is no ledger in {folder} yet, so nothing to verify.")
        return 0
    try:
        meters = audit(folder)
    except Discrepancy as fault:
        print(f"The books in {folder} do not balance: {fault}. Keep a copy of the folder as it is.")
        return FAULT_FOUND
    except Damaged as fault:
        print(f"Fault: {fault}")
        return FAULT_FOUND
    unreplayed: Counter[UnavailableGame] = Counter()
    for book in meters.values():
        unreplayed.update(dict(book.unreplayable))
    rounds = sum(book.total(GAMES_PLAYED) for book in meters.values()) - unreplayed.total()
    credits = credits_phrase(meters[Book.COIN].credits)
    print(f"The books balance. Rounds replayed: {rounds}. On the machine: {credits}.")
    for game, count in unreplayed.items():
        print(inert(f"Rounds of {game.name} added up but not replayed: {count}, as {game.reason}."))
    last = last_commit.read(folder)
    with database.reading(folder, upgraded=False) as db:
        if torn := last_commit.torn_report(last, db, meters[Book.COIN].credits):
            print(torn)
    if waiting := unsaved_coins.amount_kept(folder):
        print(unsaved_coins.kept_notice(waiting))
    return 0
