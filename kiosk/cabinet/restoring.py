"""Taking up an old state again, when nobody knows what happened after it was saved."""

from msgspec.structs import replace

from kiosk.cabinet.outcome import Entry, Meter, Moved, Outcome, Skipped, Voided
from kiosk.cabinet.payout import note_of
from kiosk.cabinet.state import BACKUP, Book, HeldPayout, Mode, State
from kiosk.text import tr

MAY_BE_PAID = tr("They were on the machine when the backup was made.")
WAS_PAYING = tr("The hopper was paying when the backup was made.")


def restored(state: State, last_pay: int) -> Outcome:
    """Attendant pays go on from the number after `last_pay`."""
    coin = _without_known_cards(state.of(Book.COIN))
    coin = coin.then(_money_held(coin.state, last_pay))
    free = _without_known_cards(state.of(Book.FREE))
    after = replace(coin.state, shelved=free.state)
    return Outcome(after, (), coin.entries + free.entries)


def _without_known_cards(state: State) -> Outcome:
    """The open round and the shoes have probably been played out, and so seen."""
    entries: tuple[Entry, ...] = ()
    stake = 0
    if play := state.open_play:
        stake, number = play.round.staked, state.rounds_dealt
        refund = Moved(Meter.WAGERED, -stake, play.game.name, number, state.book)
        entries = refund, Voided(state.book, number)
    state = replace(state, credits=state.credits + stake, play=None, win=0, shoes=(), stacked=())
    return Outcome(replace(state, follow_up_open=False, shelved=None), (), entries)


def _money_held(state: State, last_pay: int) -> Outcome:
    entries: list[Entry] = [Skipped(last_pay - state.pays_booked)]
    held, begun = [], state.batches_begun
    if state.payout and (batch := state.payout.batch):
        held.append(
            HeldPayout(batch.number, batch.amount, WAS_PAYING)
        )  # its count has moved on since
    if state.credits:
        begun += 1
        held.append(HeldPayout(begun, state.credits, MAY_BE_PAID, BACKUP))
        entries.append(Moved(Meter.PENDING, state.credits, BACKUP, begun))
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
