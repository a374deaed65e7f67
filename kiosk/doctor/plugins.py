"""Games from plug-ins, each tried on some rounds. `kiosk check` prints these too."""

from collections.abc import Iterator
from pkgutil import resolve_name
from random import Random

from msgspec.structs import replace

from hardware import protocols
from kiosk import screen  # noqa: F401  (which keeps pygame quiet, should a scene import it)
from kiosk.cabinet import rounds
from kiosk.cabinet.state import Mode, Setup, State
from kiosk.cabinet.view import View, view_of
from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import Finding, fault, warning
from kiosk.engine.catalogue import GROUP, as_stored
from kiosk.engine.game import Game
from kiosk.engine.rule_checks import reporting_rules_failure
from kiosk.entry_points import groups_near
from kiosk.errors import InputError
from kiosk.odds.game_odds import Odds
from kiosk.plugin_errors import is_plugin, reporting_failure

ROUNDS, MOST_MOVES = 50, 200
PLENTY = 10**12
MEND = "mend the plug-in, or pip uninstall it"


def check(system: CheckedSystem) -> Iterator[Finding]:
    for group, meant in groups_near(GROUP, protocols.GROUP):
        yield warning(f"a plug-in has the entry point group {group}; did it mean {meant}?", MEND)
    for game in (system.settings.games[name] for name in system.settings.lobby):
        if not is_plugin(type(game)):
            continue
        views: list[View] = []
        try:
            with reporting_rules_failure(game):
                _play(game)
                views = _idle_and_dealt(game)
                if as_stored(game) != game:
                    yield warning(f"{game.name}: definition() lacks a key that read() takes", MEND)
        except InputError as error:
            yield fault(str(error), MEND)
        for name in filter(None, (game.odds_class, game.scene_class)):
            try:
                with reporting_failure(type(game), f"importing {name}"):
                    found = resolve_name(name)
                if name == game.scene_class:
                    from kiosk.doctor import plugin_scene

                    with reporting_failure(type(game), f"drawing {name}"):
                        plugin_scene.draw(found, views, system.settings)
            except InputError as error:
                yield warning(str(error), MEND)
                continue
            if name == game.odds_class and game.has_best_play and not _values_plays(found):
                yield fault(
                    f"{game.name} sets has_best_play, but {name} lacks values_of_moves", MEND
                )


def _values_plays(odds_class: object) -> bool:
    """Whether it overrides either method that the coach asks."""
    methods = Odds.values_of_moves, Odds.values_of_holds
    return any(getattr(odds_class, method.__name__, None) is not method for method in methods)


def _idle_and_dealt(game: Game) -> list[View]:
    setup = Setup({game.name: game}, wired=frozenset())
    idle = State(mode=Mode.PLAY, game=game.name, credits=PLENTY, bet=game.bets[0])
    return [view_of(setup, state) for state in (idle, rounds.begin(setup, idle, Random(0)).state)]


def _play(game: Game) -> None:
    setup, rng = Setup({game.name: game}, wired=frozenset()), Random(0)
    state = State(game=game.name)
    for _ in range(ROUNDS):
        bet = rng.choice(game.bets)
        credits = rng.choice((game.cost(bet), PLENTY))  # a last credit shows up a move with no cost
        state = rounds.begin(setup, replace(state, bet=bet, credits=credits), rng).state
        for _ in range(MOST_MOVES):
            if not (play := state.open_play):
                break
            moves = {m.name: m for m in play.round.moves() if m.allowed and m.cost <= state.credits}
            if (name := play.round.demo_move()) not in moves:
                raise ValueError(f"demo_move gives {name!r}, which is not on offer")
            state = rounds.advance(setup, state, rng.choice([moves[name], *moves.values()])).state
