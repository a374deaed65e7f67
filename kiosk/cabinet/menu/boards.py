"""The boards: each game's by winnings and by skill, the hall of fame, and the high scores."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto

from msgspec.structs import replace

from kiosk.cabinet.actions import KeyBinding
from kiosk.cabinet.coach_types import skill
from kiosk.cabinet.coaching import share_text
from kiosk.cabinet.menu.page import BACK, DEAL_GOES_BACK, PlayerMenuPage, lit_if, turning_to
from kiosk.cabinet.player import GUEST
from kiosk.cabinet.player_page import MOST_PANEL_ROWS, Cell, InfoPanel, PlayerPage
from kiosk.cabinet.records import PlayerTotals, RareHand, Records
from kiosk.cabinet.state import Setup, State
from kiosk.engine.game import Game
from kiosk.money import credits_text, signed_credits
from kiosk.text import figure, ngettext, tr

FEWEST_ROUNDS = 10  # for a place by skill
MOST_FAMOUS, LEAST_FAMOUS = 8, 50  # places in the hall of fame; and 1 in so many
MOST_GAMES_IN_ATTRACT = 4
PLAYER, ROUNDS, WINNINGS, ACCURACY = tr("Player"), tr("Rounds"), tr("Winnings"), tr("Accuracy")
ACCURACY_MEANS = tr("Accuracy is what your choices are worth, as a share of the best choices.")
THIS_WEEK, ALL_TIME = tr("This week"), tr("All time")
HALL_OF_FAME, HIGH_SCORES = tr("Hall of Fame"), tr("High Scores")
RAREST_HANDS, MOST_HELD = tr("The rarest hands"), tr("The most credits that a guest has held")


class BoardKind(Enum):
    GAME = auto()
    FAME = auto()
    SCORES = auto()


_FOLLOWING = {
    BoardKind.GAME: (HALL_OF_FAME, BoardKind.FAME),
    BoardKind.FAME: (HIGH_SCORES, BoardKind.SCORES),
    BoardKind.SCORES: (tr("Game boards"), BoardKind.GAME),
}


class Boards(PlayerMenuPage, frozen=True):
    kind: BoardKind = BoardKind.GAME
    turns: int = 0  # from the game in hand, and then through the most played
    all_time: bool = False

    def content(self, setup: Setup, state: State, records: Records) -> PlayerPage:
        if self.kind is BoardKind.GAME:
            names = dict.fromkeys((state.game, *records.games(), *setup.games))
            games = [setup.games[name] for name in names if name in setup.games]
            page = game_boards(state, records, games[self.turns % len(games)], self.all_time)
        elif self.kind is BoardKind.FAME:
            page = hall_of_fame(state, records)
        else:
            page = _high_scores(state)
        return replace(page, prompt=DEAL_GOES_BACK)

    def keys(self, setup: Setup, state: State) -> list[KeyBinding]:
        games, (label, kind) = self.kind is BoardKind.GAME, _FOLLOWING[self.kind]
        period = THIS_WEEK if self.all_time else ALL_TIME
        others = games and len(setup.games) > 1
        return [
            BACK,
            lit_if(others, tr("Previous game"), turning_to(replace(self, turns=self.turns - 1))),
            lit_if(others, tr("Next game"), turning_to(replace(self, turns=self.turns + 1))),
            lit_if(games, period, turning_to(replace(self, all_time=not self.all_time))),
            KeyBinding(label, turning_to(replace(self, kind=kind))),
        ]


def for_attract_mode(setup: Setup, state: State, records: Records) -> tuple[PlayerPage, ...]:
    """Every board that has someone on it, of the games that are played most."""
    return tuple(page for page in _every_board(setup, state, records) if page.panels[0].rows)


def game_boards(state: State, records: Records, game: Game, all_time: bool) -> PlayerPage:
    totals = records.totals(game.name, None if all_time else state.calendar.week)
    by_winnings = {p: (t.net, figure(t.rounds), signed_credits(t.net)) for p, t in totals.items()}
    by_skill = {p: _skill_row(t) for p, t in totals.items() if _has_a_skill(t)}
    too_few = ngettext("Play {n} round to be ranked", "Play {n} rounds to be ranked", FEWEST_ROUNDS)
    panels = (
        ranked(state, tr("By winnings"), (ROUNDS, WINNINGS), by_winnings, tr("Sign in, and play")),
        ranked(state, tr("By skill"), (ROUNDS, ACCURACY), by_skill, too_few),
    )
    return PlayerPage(game.title, ALL_TIME if all_time else THIS_WEEK, (ACCURACY_MEANS,), panels)


def daily_board(state: State) -> InfoPanel:
    scores = {
        p.id: score for p in state.players if (score := dict(p.daily).get(state.calendar.day))
    }
    rows = {}
    for player, score in scores.items():
        share = skill(score.best, score.cost)
        rows[player] = (share or 0, score.net), signed_credits(score.net), share_text(share)
    return ranked(state, tr("Today"), (WINNINGS, ACCURACY), rows, tr("Nobody has played it yet"))


def hall_of_fame(state: State, records: Records) -> PlayerPage:
    def name(hand: RareHand) -> str:
        return player.name if (player := state.player_of(hand.player)) else GUEST

    hands = [hand for hand in records.rare_hands(None, MOST_FAMOUS) if hand.one_in >= LEAST_FAMOUS]
    rows = tuple((name(h), h.caption, h.cards, one_in(h), h.date) for h in hands)
    headings = PLAYER, tr("Hand"), "", tr("Chance"), tr("Date")
    panel = InfoPanel(RAREST_HANDS, rows, headings, 3, empty=tr("No rare hand yet"))
    return PlayerPage(HALL_OF_FAME, panels=(panel,))


def one_in(hand: RareHand) -> str:
    return tr("1 in {n}", n=figure(hand.one_in))


def ranked(
    state: State,
    title: str,
    headings: Sequence[str],
    rows: Mapping[int, tuple[float | tuple[float, int], str, str]],
    empty: str,
) -> InfoPanel:
    """A board, from each player's sort key and figures. Whoever is signed in is always on it."""
    names = {player.id: player.name for player in state.players}
    order = sorted(filter(names.__contains__, rows), key=lambda id: rows[id][0], reverse=True)
    places = list(enumerate(order, 1))
    shown, own = places[:MOST_PANEL_ROWS], [place for place in places if place[1] == state.player]
    if own and own[0] not in shown:
        shown[-1:] = own
    cells: tuple[tuple[Cell, ...], ...] = tuple(
        (figure(place), names[player], *rows[player][1:]) for place, player in shown
    )
    marked = shown.index(own[0]) if own else None
    return InfoPanel(title, cells, ("", PLAYER, *headings), 2, marked, empty)


def _has_a_skill(totals: PlayerTotals) -> bool:
    return totals.rounds >= FEWEST_ROUNDS and totals.accuracy is not None


def _skill_row(totals: PlayerTotals) -> tuple[tuple[float, int], str, str]:
    share = totals.accuracy
    return (share or 0, totals.rounds), figure(totals.rounds), share_text(share)


def _high_scores(state: State) -> PlayerPage:
    places = enumerate(state.scores, 1)
    rows = tuple((figure(n), score.initials, credits_text(score.peak)) for n, score in places)
    panel = InfoPanel(MOST_HELD, rows, wide=2, empty=tr("No high score yet"))
    return PlayerPage(HIGH_SCORES, ALL_TIME, panels=(panel,))


def _every_board(setup: Setup, state: State, records: Records) -> Iterator[PlayerPage]:
    yield hall_of_fame(state, records)
    games = [setup.games[name] for name in records.games() if name in setup.games]
    for game in games[:MOST_GAMES_IN_ATTRACT]:
        week, all_time = (game_boards(state, records, game, ever) for ever in (False, True))
        yield from (week,) if week.panels == all_time.panels else (week, all_time)
    yield PlayerPage(tr("Today's deal"), panels=(daily_board(state),))
