"""Which cards the next round of a contest, Today's deal or a drill is dealt from.

Everyone in a contest is dealt the same opening cards, in an order of their own and with the suits
swapped. What they then draw is shuffled afresh, so a hand that is recognised gives nothing away.
"""

from random import Random

from kiosk.cabinet.practice_state import Practice
from kiosk.cabinet.weak_spots import Training
from kiosk.engine.game import Carry, Game, Wager
from kiosk.engine.openings import TRIES, Opening, dealt_again, disguised, opening_of
from kiosk.engine.recorded_round import RecordedRound, deal
from kiosk.text import Text


def wager_on(game: Game, bet: int = 0) -> Wager:
    """As few hands as the game takes, at this bet or else the top one."""
    return Wager(bet if bet in game.bets else game.bets[-1], min(game.hand_counts()))


def for_a_contest(game: Game, practice: Practice, rng: Random) -> RecordedRound:
    """The next seat's next deal. Each seat goes through the same ones, in its own order."""
    seat = f"{practice.next_seat} {practice.seats[practice.next_seat].player}"
    order = Random(f"{practice.seed} {seat}").sample(range(practice.deals), practice.deals)
    number = order[practice.turns // len(practice.seats)]
    play = _any_deal(game, Random(f"{practice.seed} {number}"))
    return _in_disguise(game, play.wager, opening_of(play.round.table()), rng) or play


def for_a_drill(
    game: Game, practice: Practice, training: Training, rng: Random
) -> tuple[RecordedRound, Text]:
    """A deal, and the lesson that it drills. A kind that is still missed comes more often."""
    if kinds := practice.drills:
        weights = {spot.lesson: spot.weight for spot in training.of_game(game.name)}
        [kind] = rng.choices(kinds, [weights.get(each.lesson, 1) for each in kinds])
        if play := _in_disguise(game, wager_on(game, kind.bet), rng.choice(kind.openings), rng):
            return play, kind.lesson
    return _any_deal(game, rng), Text()


def _any_deal(game: Game, rng: Random) -> RecordedRound:
    """A round that leaves the player something to decide, if the game has any such."""
    wager = wager_on(game)
    for _ in range(TRIES):
        play, _ = deal(game, wager, Carry(), game.arrange_wager(wager, (), rng, ()).cards)
        if play.open and len([move for move in play.round.moves() if move.allowed]) > 1:
            break
    return play


def _in_disguise(game: Game, wager: Wager, opening: Opening, rng: Random) -> RecordedRound | None:
    plain = dealt_again(game, wager, opening, rng)
    holds = plain is not None and any(move.holds is not None for move in plain.round.moves())
    return dealt_again(game, wager, disguised(opening, rng, holds), rng) or plain
