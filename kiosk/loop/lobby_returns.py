"""The returns on the lobby's tiles, each worked out once, in the background."""

from concurrent.futures import Future
from functools import partial

from msgspec.structs import replace

from kiosk.cabinet.view import View
from kiosk.engine.game import Game
from kiosk.loop.worker import Worker


class LobbyReturns:
    """Works on one tile at a time, and only those on show, so a hint is never far behind."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._known: dict[Game, str] = {}
        self._working = False

    def added_to(self, view: View) -> View:
        """The view with the returns that are known. It starts on the next of the others."""
        games = [tile.game for tile in view.tiles if tile.game]
        if not self._working and (unknown := [game for game in games if game not in self._known]):
            self._start(unknown[0])
        returns = tuple((game.name, words) for game in games if (words := self._known.get(game)))
        return replace(view, returns=returns) if returns else view

    def _start(self, game: Game) -> None:
        from kiosk import coach

        def keep(result: Future[str]) -> None:
            # Help reports a plug-in's broken odds. Its tile only goes without.
            self._known[game] = "" if result.exception() else result.result()
            self._working = False

        self._working = True
        self._worker.later(partial(coach.top_return, game), keep, on=coach.executor)
