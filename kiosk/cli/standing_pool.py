"""A game's jackpot as the ledger has it, for the commands that work out odds."""

from argparse import Namespace

from kiosk.cabinet.state import Book
from kiosk.cli.path_flags import data_folder
from kiosk.engine.game import Game


def standing_pool(game: Game, book: Book, options: Namespace) -> int:
    if not game.pool_rate():
        return 0
    from kiosk.ledger import database, state_reader

    if not database.exists(folder := data_folder(options)):
        return 0
    with database.reading(folder) as db:
        return state_reader.read_state(db).of(book).jackpots.get(game.name, 0)
