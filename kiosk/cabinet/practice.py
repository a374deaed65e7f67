"""Playing a contest, Today's deal or a drill. No round of theirs reaches the books."""

from random import Random

from msgspec.structs import replace

from kiosk.cabinet import coaching, practice_deals
from kiosk.cabinet.coach_types import (
    FINE,
    CoachState,
    DrillPlanned,
    Grade,
    GradeRound,
    PlanDrill,
    RoundGraded,
)
from kiosk.cabinet.outcome import CabinetEvent, Event, Outcome, clicked
from kiosk.cabinet.player import GUEST
from kiosk.cabinet.practice_state import Practice, PracticeKind, Seat
from kiosk.cabinet.state import Mode, Setup, State
from kiosk.engine import rule_checks
from kiosk.engine.game import Carry, Game, Move
from kiosk.engine.recorded_round import RecordedRound, dealt_with_moves
from kiosk.engine.rule_checks import reporting_rules_failure
from kiosk.engine.stored_round import restored, stored
from kiosk.engine.table import Beat
from kiosk.text import Text, tr

CONTEST_DEALS, DAILY_DEALS, DRILL_DEALS = (10, 25, 50), 10, 10
FEWEST_SEATS, MOST_SEATS = 2, 4
DAYS_KEPT, MOST_UNFINISHED = 7, 4  # of Today's deal
STARTING_STAKES, LEAST_STAKES = 200, 20  # the chips, in deals; never too few for a split
MISTAKES_KEPT = 4  # of each seat, to look over at the end
SEED_BITS = 62


def daily_game(setup: Setup) -> Game | None:
    return next(filter(coaching.can_coach, setup.games.values()), None)


def start_contest(
    state: State, game: str, players: tuple[int, ...], deals: int, rng: Random
) -> Outcome:
    seats, seed = tuple(map(Seat, players)), rng.getrandbits(SEED_BITS)
    return _started(state, Practice(PracticeKind.CONTEST, game, deals, seed, seats))


def start_daily(state: State, game: Game, rng: Random) -> Outcome:
    """Starts the signed-in player's one try of the day."""
    player, day = state.signed_in, state.calendar.day
    assert player
    state = state.with_player(replace(player, daily=(*player.daily, (day, None))[-DAYS_KEPT:]))
    state = replace(state, daily_secret=state.daily_secret or rng.getrandbits(SEED_BITS))
    seed, seats = abs(state.daily_secret + day), (Seat(player.id),)
    return _started(state, Practice(PracticeKind.DAILY, game.name, DAILY_DEALS, seed, seats, day))


def start_drill(setup: Setup, state: State, game: str, rng: Random) -> Outcome:
    seats, seed = (Seat(state.player),), rng.getrandbits(SEED_BITS)
    drill = Practice(PracticeKind.DRILL, game, DRILL_DEALS, seed, seats, drills=None)
    started = _started(state, drill)
    return started.then(resume(setup, started.state))


def paused(state: State) -> State:
    """The state with any unfinished contest or Today's deal kept for later. A drill just ends."""
    if not (now := state.practice):
        return state
    waiting = state.unfinished
    if now.kind is not PracticeKind.DRILL and not now.over:
        contests = [each for each in (*waiting, now) if each.kind is PracticeKind.CONTEST]
        dailies = [each for each in (*waiting, now) if each.kind is PracticeKind.DAILY]
        waiting = (*contests[-1:], *dailies[-MOST_UNFINISHED:])
        for dropped in dailies[:-MOST_UNFINISHED]:  # its player may start again
            if player := state.player_of(dropped.seats[0].player):
                tries = tuple(each for each in player.daily if each[0] != dropped.day)
                state = state.with_player(replace(player, daily=tries))
    return replace(state, practice=None, unfinished=waiting, warned=False)


def kept(state: State, kind: PracticeKind) -> Practice | None:
    """The unfinished contest, or the signed-in player's unfinished Today's deal."""
    anyones = kind is PracticeKind.CONTEST
    mine = (each for each in state.unfinished if anyones or each.seats[0].player == state.player)
    todays = (each for each in mine if anyones or each.day == state.calendar.day)
    return next((each for each in todays if each.kind is kind), None)


def continued(setup: Setup, state: State, practice: Practice) -> Outcome:
    others = tuple(each for each in state.unfinished if each != practice)
    started = _started(replace(state, unfinished=others), practice)
    return started.then(resume(setup, started.state))


def resume(setup: Setup, state: State) -> Outcome:
    """Asks the coach for whatever is awaited. One whose game has gone is dropped."""
    if not (practice := state.practice):
        return Outcome(state)
    play = practice.play and restored(practice.play)
    if practice.game not in setup.games or (practice.play and not play):
        return Outcome(replace(state, practice=None, menu=()))
    if practice.drills is None:
        spots = state.own_training.of_game(practice.game)
        plan = PlanDrill(setup.games[practice.game], spots, practice.seed)
        return Outcome(state, requests=(plan,))
    return Outcome(state, requests=(_grading(practice, play),) if play and practice.grading else ())


def at_the_table(setup: Setup, state: State) -> State:
    """The state as it is shown: during practice, with that round and its chips for credits."""
    if not (practice := state.practice) or practice.game not in setup.games:
        return state
    game, play = setup.games[practice.game], practice.play and restored(practice.play)
    usual, net = practice_deals.wager_on(game), practice.seats[practice.last_seat].score.net
    wager, stake = play.wager if play else usual, game.wager_cost(usual)
    chips = max(STARTING_STAKES * stake + net, LEAST_STAKES * stake)
    return replace(
        state,
        game=game.name,
        credits=chips - (play.round.staked if play and play.open else 0),
        bet=wager.bet,
        hands=wager.hands,
        side_bets=(),
        win=(play.round.won or 0) if play else 0,
        play=play,
        play_is_follow_up=False,
        follow_up_open=False,
        rounds_dealt=-practice.turns,
        pools=(),
        topped_up=0,
        coach=CoachState(),
    )


def seat_name(state: State, players: tuple[int, ...], place: int) -> str:
    if player := state.player_of(players[place]):
        return player.name
    return tr("Guest {n}", n=place + 1) if len(players) > 1 else GUEST


def names(state: State, practice: Practice) -> list[str]:
    players = tuple(seat.player for seat in practice.seats)
    return [seat_name(state, players, place) for place in range(len(players))]


def deal_next(setup: Setup, state: State, rng: Random) -> Outcome:
    practice = state.practice
    assert practice
    game, lesson = setup.games[practice.game], Text()
    with reporting_rules_failure(game):
        if practice.kind is PracticeKind.DRILL:
            dealt, lesson = practice_deals.for_a_drill(game, practice, state.own_training, rng)
        else:
            dealt = practice_deals.for_a_contest(game, practice, rng)
        play, beats = dealt_with_moves(game, dealt.wager, Carry(), dealt.cards, dealt.moves)
        turns, first = practice.turns + 1, len(play.moves)
        practice = replace(practice, turns=turns, first_move=first, mistake=None, lesson=lesson)
        return _with_round(state, practice, play, beats)


def advance(state: State, move: Move) -> Outcome:
    practice = state.practice
    before = practice and practice.play and restored(practice.play)
    assert practice and before
    with reporting_rules_failure(before.game):
        return _with_round(state, practice, *before.after(move))


def answered(state: State, answer: RoundGraded | DrillPlanned) -> State:
    practice = state.practice
    match answer:
        case DrillPlanned(seed, kinds) if practice and practice.seed == seed:
            return replace(state, practice=replace(practice, drills=kinds))
        case RoundGraded(turn) if practice and practice.grading and turn == _turn(practice):
            return _graded(state, practice, answer)
    return state


def _started(state: State, practice: Practice) -> Outcome:
    return clicked(replace(state.showing(Mode.PLAY), practice=practice, warned=False))


def _turn(practice: Practice) -> tuple[int, int]:
    return practice.seed, practice.turns


def _with_round(
    state: State, practice: Practice, play: RecordedRound, beats: tuple[Beat, ...]
) -> Outcome:
    rule_checks.check_turn(play, beats)
    practice = replace(practice, play=stored(play))
    events: tuple[Event, ...] = beats
    if (won := play.round.won) is None:
        return Outcome(replace(state, practice=practice, key_page=0), events)
    seat = practice.seats[practice.last_seat]
    score = replace(seat.score, net=seat.score.net + won - play.round.staked)
    practice = replace(_with_seat(practice, replace(seat, score=score)), grading=True)
    events += (CabinetEvent.WON,) if won else ()
    return Outcome(replace(state, practice=practice), events, (), (_grading(practice, play),))


def _with_seat(practice: Practice, seat: Seat) -> Practice:
    place = practice.last_seat
    return replace(practice, seats=(*practice.seats[:place], seat, *practice.seats[place + 1 :]))


def _grading(practice: Practice, play: RecordedRound) -> GradeRound:
    grades, now = [], play.as_dealt()
    for number, name in enumerate(play.moves):
        move, asked = now.move(name), coaching.question_of(now)
        if asked and move.holds is None and number >= practice.first_move:
            grades.append(Grade((0, 0), asked, name, practice.kind is PracticeKind.DRILL))
        now, _ = now.after(move)
    return GradeRound(_turn(practice), tuple(grades))


def _graded(state: State, practice: Practice, answer: RoundGraded) -> State:
    play, marks = practice.play and restored(practice.play), answer.marks
    assert play
    seat, stake = practice.seats[practice.last_seat], play.game.wager_cost(play.wager)
    best, cost = marks[0].best if marks else 0, sum(mark.cost for mark in marks)
    expected = best - cost - stake * FINE if marks else 0
    mistakes = [mark.mistake for mark in marks if mark.mistake]
    score = replace(
        seat.score,
        deals=seat.score.deals + 1,
        expected=seat.score.expected + expected,
        best=seat.score.best + best,
        cost=seat.score.cost + cost,
    )
    worst = sorted((*seat.mistakes, *mistakes), key=lambda each: -each.cost)[:MISTAKES_KEPT]
    seat = Seat(seat.player, score, seat.right + (not mistakes), tuple(worst))
    practice = _with_seat(practice, seat)
    costliest = max(mistakes, key=lambda mistake: mistake.cost, default=None)
    practice = replace(practice, grading=False, mistake=costliest)
    if practice.kind is PracticeKind.DRILL and seat.player == state.player:
        training = state.own_training
        for spot in (mark.spot for mark in marks if mark.spot):
            training = training.missed(spot)
        if not mistakes:
            training = training.got_right(practice.game, practice.lesson)
        state = state.with_training(training)
    player = state.player_of(seat.player)
    if practice.kind is PracticeKind.DAILY and practice.over and player:
        daily = dict(player.daily) | {practice.day: score}
        state = state.with_player(replace(player, daily=tuple(daily.items())))
    return replace(state, practice=practice)
