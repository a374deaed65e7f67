"""Which wagers a player can make."""

from bisect import bisect_right
from collections.abc import Sequence

from msgspec.structs import replace

from kiosk.cabinet.inputs import SetHands, SetSideBet
from kiosk.cabinet.state import Setup, State
from kiosk.engine.game import Game
from kiosk.errors import InputError, pick
from kiosk.money import credits_phrase, credits_range


def affordable(game: Game, state: State) -> Sequence[int]:
    """The bets that the credits cover, with the player's hands and side bets."""

    def cost(bet: int) -> int:
        return game.credits_needed(state.wager_on(game, bet))

    return game.bets[: bisect_right(game.bets, state.credits, key=cost)]


def can_play(game: Game, credits: int) -> bool:
    return game.cost(game.bets[0]) + game.reserve(game.bets[0]) <= credits


def can_play_any(setup: Setup, state: State) -> bool:
    """Whether the credits buy any round: with the hands that were chosen, or a game's usual."""
    if state.game in setup.games and affordable(setup.games[state.game], state):
        return True
    return any(can_play(game, state.credits) for game in setup.games.values())


def fitted(game: Game, state: State) -> State:
    """The state with a wager that the game takes, dropped to what the player can afford."""
    if state.hands or state.side_bets:
        sizes = game.side_bet_sizes()
        side_bets = tuple(side for side in state.side_bets if side[1] in sizes.get(side[0], ()))
        hands = state.hands if state.hands in game.hand_counts() else 0
        state = replace(state, hands=hands, side_bets=side_bets)
        if not affordable(game, state):
            state = replace(state, side_bets=())
        if not affordable(game, state):
            chosen = state.wager_on(game).hands
            counts = [n for n in _affordable_hands(game, state) if n < chosen]
            state = replace(state, hands=max(counts, default=min(chosen, game.hand_counts()[0])))
    bet = max((b for b in affordable(game, state) if b <= state.bet), default=game.bets[0])
    return replace(state, bet=bet)


def stepped_up(game: Game, state: State) -> int:
    return min((b for b in affordable(game, state) if b > state.bet), default=game.bets[0])


def stepped_down(game: Game, bet: int) -> int:
    return max((b for b in game.bets if b < bet), default=bet)


def next_hands(game: Game, state: State) -> tuple[SetHands | None, SetHands | None]:
    """The changes to fewer hands and to more, where the credits cover them."""
    now, counts = state.wager_on(game).hands, _affordable_hands(game, state)
    fewer = max((n for n in counts if n < now), default=0)
    more = min((n for n in counts if n > now), default=0)
    return SetHands(fewer) if fewer else None, SetHands(more) if more else None


def next_side_bet(game: Game, state: State, name: str) -> SetSideBet | None:
    """The change to the next size. Past the last that the credits cover, it is taken off."""
    now = dict(state.side_bets).get(name, 0)
    spare = state.credits - game.credits_needed(state.wager_on(game)) + now
    size = min((n for n in game.side_bet_sizes()[name] if now < n <= spare), default=0)
    return SetSideBet(name, size) if size != now else None


def _affordable_hands(game: Game, state: State) -> list[int]:
    return [n for n in game.hand_counts() if affordable(game, replace(state, hands=n))]


def changed(game: Game, state: State, change: SetHands | SetSideBet) -> State:
    """The state with other hands, or another side bet. Raises InputError if that is refused."""
    before = game.wager_cost(state.wager_on(game))
    if isinstance(change, SetHands):
        if change.hands not in game.hand_counts():
            counts = " or ".join(map(str, sorted(game.hand_counts())))
            raise InputError(f"the number of hands in {game.name} is {counts}")
        state = replace(state, hands=change.hands)
    else:
        if not (sizes := game.side_bet_sizes()):
            raise InputError(f"{game.name} has no side bets")
        name = pick("side bet", change.name, sizes)
        if change.amount and change.amount not in sizes[name]:
            raise InputError(f"{name} takes {credits_range(sizes[name])}, or 0 to take it off")
        amounts = dict(state.side_bets) | {name: change.amount}
        state = replace(state, side_bets=tuple((n, amounts[n]) for n in sizes if amounts.get(n)))
    if not affordable(game, state) and game.wager_cost(state.wager_on(game)) > before:
        least = game.credits_needed(state.wager_on(game, game.bets[0]))
        raise InputError(f"that wager takes at least {credits_phrase(least)}; add credits first")
    return fitted(game, state)
