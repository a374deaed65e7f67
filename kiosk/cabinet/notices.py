"""What is said over the table: a question, the top prize, the trainer's lesson, a top-up."""

from msgspec.structs import replace

from kiosk.cabinet import coaching, moves, practice, rounds
from kiosk.cabinet.coach_types import Mistake
from kiosk.cabinet.page_content import Tone
from kiosk.cabinet.player_page import Notice
from kiosk.cabinet.practice_state import Practice, PracticeKind
from kiosk.cabinet.state import Asking, Mode, Setup, State
from kiosk.engine.game import DealtPrize
from kiosk.money import credits_phrase, signed_credits
from kiosk.text import BULLET, joined, pgettext, tr


def notice_of(setup: Setup, state: State) -> Notice | None:
    if state.asking is Asking.STILL_THERE:
        return Notice(tr("Still playing?"), (_what_leaving_does(state),))
    if state.mode is not Mode.PLAY or state.help_page is not None or state.menu:
        return None
    table = practice.at_the_table(setup, state)
    if state.asking is Asking.DOUBLE_UP and (follow_up := rounds.follow_up_on_offer(state)):
        stake = tr("Your win of {credits} is at stake", credits=credits_phrase(follow_up.bet))
        return Notice(tr("{follow_up}?", follow_up=follow_up.label), (stake,))
    if prize := top_prize_held(table):
        held_for_you = tr("The top prize is held for you")
        return Notice(tr("{hand}!", hand=prize.caption), (held_for_you,), Tone.GOOD)
    if state.asking is Asking.THROW_AWAY and (play := table.open_play):
        prize = play.round.dealt_prize()
        if prize and moves.throws_away_a_prize(play):
            return _throwing_away(prize)
    mistake = coaching.mistake_on_show(table)
    if mistake and state.asking is Asking.MISTAKE:
        return _lesson(tr("Are you sure?"), mistake, coaching.cost_of(mistake, made=False))
    if state.practice:
        return None if table.open_play else _between_rounds(state, state.practice)
    if state.topped_up:
        topped_up = tr("You now have {credits}", credits=credits_phrase(state.credits))
        return Notice(tr("Your bankroll ran out"), (topped_up,))
    return None


def top_prize_held(state: State) -> DealtPrize | None:
    if not state.by_person or not (play := state.open_play):
        return None
    prize = play.round.dealt_prize()
    held = prize and prize.top and prize.places <= play.round.table().hands[0].held
    return prize if held else None


def lesson(state: State) -> str:
    """Why the last play was a mistake, for a script's `state` line."""
    mistake = coaching.mistake_on_show(state)
    return mistake.lesson if mistake else ""


def practice_remark(state: State) -> str:
    """Whose round is open."""
    now = state.practice
    assert now
    name = practice.names(state, now)[now.last_seat] if len(now.seats) > 1 else now.title
    n = (now.turns - 1) // len(now.seats) + 1
    return tr("{name}: {n} of {all}", name=name, n=n, all=now.deals)


def _what_leaving_does(state: State) -> str:
    if state.signing:
        return tr("If not, your score goes on the board as it is")
    if state.player or state.practice:
        return tr("If not, your game is put away for next time")
    return tr("If not, your game is kept until someone else starts")


def _throwing_away(prize: DealtPrize) -> Notice:
    pays = tr("It pays {credits} as it is", credits=credits_phrase(prize.pay))
    return Notice(tr("Throw away {hand}?", hand=prize.caption.lower()), (pays,), Tone.BAD)


def _lesson(title: str, mistake: Mistake, cost: str) -> Notice:
    return Notice(title, (mistake.lesson, cost) if mistake.lesson else (cost,), Tone.BAD, True)


def _between_rounds(state: State, now: Practice) -> Notice | None:
    if len(now.seats) > 1:
        names, nets = practice.names(state, now), (seat.score.net for seat in now.seats)
        scores = zip(names, map(signed_credits, nets), strict=True)
        line = joined(BULLET, (tr("{name}: {net}", name=name, net=net) for name, net in scores))
        title = tr("Next: {name}", name=names[now.next_seat])
        return Notice(tr("All played") if now.all_dealt else title, (line,) if now.turns else ())
    if not now.play:
        return Notice(now.title, (tr("No credits are at stake"),))
    if now.kind is not PracticeKind.DRILL or now.grading:
        return None
    if now.mistake:
        notice = _lesson(tr("Not the best"), now.mistake, coaching.cost_of(now.mistake))
        if not (now.mistake.held or now.mistake.best_held):
            return notice
        dealt = tr("You were dealt {cards}", cards=now.mistake.hand)  # the draw has hidden them
        return replace(notice, lines=(dealt, *notice.lines))
    return Notice(pgettext("correct", "Right"), (now.lesson,) if now.lesson else (), Tone.GOOD)
