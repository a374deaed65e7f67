"""Voids a round and holds its money: in a restored backup, or when its game goes or fails."""

from msgspec.structs import replace

from kiosk.cabinet.outcome import Entry, Meter, MoneyMoved, Outcome, Skipped, Voided
from kiosk.cabinet.payout import note_of
from kiosk.cabinet.state import BACKUP, VOID_ROUND, Book, HeldPayout, Mode, State
from kiosk.engine.unavailable import UnavailableGame
from kiosk.text import tr

MAY_BE_PAID = tr("They were on the machine when the backup was made.")
WAS_PAYING = tr("The hopper was paying when the backup was made.")


def restored(state: State, last_pay: int) -> Outcome:
    """A backup's state with its money held. Attendant pays go on from after `last_pay`."""
    coin = _without_known_cards(state.of(Book.COIN))
    coin = coin.then(_money_held(coin.state, last_pay))
    free = _without_known_cards(state.of(Book.FREE))
    after = replace(coin.state, shelved=free.state)
    return Outcome(after, (), coin.entries + free.entries)


def without_unavailable_games(state: State) -> Outcome:
    """The state with no round that cannot be played on. An open one is void, and its stake held."""
    outcome = _without_unavailable_round(state)
    if state.shelved:
        shelved = _without_unavailable_round(state.shelved)
        after = replace(outcome.state, shelved=shelved.state)
        return outcome.then(Outcome(after, (), shelved.entries))
    return outcome


def _without_unavailable_round(state: State) -> Outcome:
    if state.play and isinstance(state.play.game, UnavailableGame):
        return void_round(state, state.play.game.reason)
    return Outcome(state)


def void_round(state: State, why: str) -> Outcome:
    """The table cleared. The stake of an open round is held, and its shoe, being seen, dropped."""
    play = state.open_play
    void = _voided(state.with_shoe(play.game, ()) if play else state)
    if not play or not play.round.staked or state.book is Book.FREE:  # free credits just go back
        return void
    reason = tr(
        "The stake of round {number}, of {game}. It is void, as {reason}.",
        number=state.rounds_dealt,
        game=play.game.title,
        reason=why,
    )
    held = HeldPayout(state.batches_begun + 1, play.round.staked, reason, VOID_ROUND)
    after = replace(
        void.state,
        credits=state.credits,
        batches_begun=held.number,
        held_payouts=(*state.held_payouts, held),
    )
    pending = MoneyMoved(Meter.PENDING, held.amount, held.source, held.number)
    return void.then(Outcome(after, (), (pending, note_of(held))))


def _voided(state: State) -> Outcome:
    """The table cleared, with the stake of any open round back among the credits."""
    entries: tuple[Entry, ...] = ()
    stake = 0
    if play := state.open_play:
        stake, number = play.round.staked, state.rounds_dealt
        refund = MoneyMoved(Meter.WAGERED, -stake, play.game.name, number, state.book)
        entries = refund, Voided(state.book, number)
    state = replace(state, credits=state.credits + stake, play=None, win=0, follow_up_open=False)
    # No button works while a move waits for the trainer, and no question is about the next round.
    state = replace(state, coach=replace(state.coach, checking=""), asking=None, warned=False)
    return Outcome(state, (), entries)


def _without_known_cards(state: State) -> Outcome:
    """The state with no open round and no shoes, as those have probably been seen since."""
    return _voided(replace(state, shoes=(), stacked=(), shelved=None))


def _money_held(state: State, last_pay: int) -> Outcome:
    entries: list[Entry] = [Skipped(last_pay - state.pays_booked)]
    held, begun = [], state.batches_begun
    if state.payout and (batch := state.payout.batch):
        # The hopper's count has moved on since, so it cannot settle this batch.
        held.append(HeldPayout(batch.number, batch.amount, WAS_PAYING))
    if state.credits:
        begun += 1
        held.append(HeldPayout(begun, state.credits, MAY_BE_PAID, BACKUP))
        entries.append(MoneyMoved(Meter.PENDING, state.credits, BACKUP, begun))
    entries += map(note_of, held)
    state = replace(
        state,
        credits=0,
        payout=None,
        held_payouts=(*state.held_payouts, *held),
        batches_begun=begun,
        pays_booked=last_pay,
        bookmarks=(),  # with an old one, an acceptor's latest coins would be credited again
    )
    return Outcome(state.showing(Mode.ATTRACT), (), tuple(entries))
