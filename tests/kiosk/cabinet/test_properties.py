"""What must hold in every game, on every panel, for coins or for free, whatever is pressed."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.inputs import Idle, Insert, Press
from kiosk.cabinet.outcome import Began, MoneyMoved
from kiosk.cabinet.state import Book, Mode
from kiosk.cabinet.state_line import state_line
from kiosk.cabinet.step import step
from kiosk.cabinet.view import view_of
from kiosk.engine.recorded_round import replay
from kiosk.engine.table import Beat
from kiosk.errors import InputError
from kiosk.ledger import saved_state
from kiosk.ledger.audit import audit
from kiosk.money import CREDIT
from tests.rig import EVERY_GAME, FREE_PLAY, HOME_MADE, HOME_MADE_GAMES, Cabinet, panel_with

pytestmark = [
    pytest.mark.parametrize("game", EVERY_GAME + HOME_MADE_GAMES),
    pytest.mark.parametrize("book", list(Book)),
]

# Weighted, so that most sessions get through several rounds.
INPUTS = [
    *[Press(Button.DEAL)] * 6,
    *[Press(Button.DRAW)] * 2,
    *[Press(Button.STAY)] * 2,
    *map(Press, Button),
    *map(Press, HOLDS),
    *(Insert(credits * CREDIT, "coin acceptor") for credits in (1, 3, 25)),
    Idle(),
]
PANELS = ["", panel_with(), panel_with("draw", "hit", "stay", "bet", "max_bet", "cash_out")]


def sessions(count):
    """Seeded by the game and the book too, so that no two of them get the same presses."""

    def run_each(test):
        @settings(max_examples=count)
        @given(seed=st.integers(0, 2**16))
        def run(game, book, seed):
            test(Session(game, book, seed))

        return run

    return run_each


class Session:
    def __init__(self, game, book, seed):
        rng = Random(f"{game} {book} {seed}")
        self.game, self.book, self.seed = game, book, rng.getrandbits(32)
        self.panel, self.credits = rng.choice(PANELS), rng.choice([1, 4, 30, 60, 600])
        self.inputs = rng.choices(INPUTS, k=50)

    def toml(self, book):
        return FREE_PLAY * (book is Book.FREE) + self.panel + HOME_MADE

    def cabinet(self, **options):
        cabinet = Cabinet(self.toml(self.book), game=self.game, seed=self.seed, **options)
        cabinet.insert(self.credits)
        game, rng = cabinet.view.game, Random(self.seed)
        with suppress(InputError):  # more than the credits cover
            cabinet.hands_at_once(rng.choice(game.hand_counts()))
            for name in game.side_bet_sizes():
                cabinet.side(name, rng.choice([0, 1, 5]))
        if rng.random() < 0.5:
            cabinet.press("max_bet")  # which a jackpot needs
        return cabinet


@sessions(8)
def test_each_book_balances_and_credits_never_go_below_zero(session):
    cabinet, inserted = session.cabinet(), session.credits * CREDIT
    for each in session.inputs:
        cabinet.give(each)
        inserted += each.amount if isinstance(each, Insert) else 0
        books = {book: Counter() for book in Book}
        for entry in cabinet.entries:
            if isinstance(entry, MoneyMoved):
                assert entry.amount > 0
                books[entry.book][entry.meter] += entry.amount
        for book, meters in books.items():
            came = meters["coin_in"] + meters["service_in"] + meters["won"]
            went = meters["wagered"] + meters["cash_out"]
            assert cabinet.state.of(book).credits == came - went >= 0
        assert (books[Book.COIN]["coin_in"], books[Book.FREE]["coin_in"]) == (inserted, 0)
        if session.book is Book.FREE:
            assert books[Book.COIN] == {"coin_in": inserted}
        else:
            assert books[Book.FREE] == {}


@sessions(2)
def test_a_lamp_is_lit_exactly_when_its_button_does_something(session):
    cabinet, rng = session.cabinet(), Random(session.seed)
    buttons = [b for b in Button if b is not Button.DRAW or b in cabinet.setup.wired]
    for each in session.inputs:
        state, view = cabinet.give(each).state, cabinet.view
        if state.mode is Mode.ATTRACT:
            assert view.lit == ()
            continue
        after = {b: step(cabinet.setup, state, Press(b), rng).state for b in buttons}
        assert list(view.lit) == [b for b in buttons if after[b] != state]
        assert [key.lit for key in view.keys] == [hold in view.lit for hold in HOLDS]
        assert view.lit


@sessions(2)
def test_saving_and_restoring_at_any_point_changes_nothing(session):
    steady, restored, games = session.cabinet(), session.cabinet(), []

    def id_of(game):
        games.append(game)
        return len(games) - 1

    for each in session.inputs:
        decoder = saved_state.StateDecoder(games.__getitem__, open_stake=None, checksum_holds=True)
        read = decoder.decode(saved_state.encode(restored.state, id_of))
        restored.state = replace(read, menu=restored.state.menu)  # a restart closes its pages
        assert restored.state == steady.state
        assert restored.give(each).events == steady.give(each).events
    assert restored.entries == steady.entries


@sessions(1)
def test_a_real_ledger_survives_restarts_in_either_book_and_passes_its_audit(session):
    with TemporaryDirectory() as folder:
        kept, stored = session.cabinet(), session.cabinet(data=Path(folder))
        for number, each in enumerate(session.inputs):
            kept.give(each)
            before = stored.give(each).state
            if number % 10 == session.seed % 10:
                book = next(b for b in Book if (b is session.book) == (number // 10 != 2))
                toml = session.toml(book)
                assert stored.restart(toml).state == kept.restart(toml).state
                if before.open_play:
                    after = replace(stored.state.of(before.book), key_page=0, shelved=None)
                    assert after == replace(before, key_page=0, shelved=None)
        stored.close()
        books = audit(Path(folder))
    for book, meters in books.items():
        assert meters.credits == meters.balance == kept.state.of(book).credits
    played = sum(meters.total("games_played") for meters in books.values())
    assert played == sum(isinstance(entry, Began) for entry in kept.entries)


def face_up(table):
    hands = [hand for hand in (*table.hands, table.dealer) if hand]
    return {dealt.serial for hand in hands for dealt in hand.cards if dealt and dealt.card}


def with_other_unseen_cards(play, seen, rng):
    """The same round, with the cards that nobody has seen in other places."""
    unseen = [card for serial, card in enumerate(play.cards) if serial not in seen]
    rng.shuffle(unseen)
    cards = (card if serial in seen else unseen.pop() for serial, card in enumerate(play.cards))
    return tuple(cards)


def peek_would_differ(play, cards):
    """That the dealer has no natural is the one thing that a peek is meant to tell."""
    if "peek" not in play.game.definition():
        return False
    return play.game.deal_wager(play.wager, play.carry, cards).round.dealer_has_natural


@sessions(3)
def test_changing_only_unseen_cards_changes_nothing_that_is_shown(session):
    cabinet, rng, checked = session.cabinet().insert(100), Random(session.seed), 0
    for each in [Press(Button.DEAL)] * 3 + session.inputs:
        before = cabinet.state.open_play
        state, play = cabinet.give(each).state, cabinet.state.open_play
        if play is None or play is before:
            continue
        cards = with_other_unseen_cards(play, face_up(cabinet.view.table), rng)
        if peek_would_differ(play, cards):
            continue
        other = replace(
            state, play=replay(play.game, play.wager, play.carry, cards, play.moves), shoes=()
        )
        assert view_of(cabinet.setup, other) == cabinet.view
        assert state_line(view_of(cabinet.setup, other)) == state_line(cabinet.view)
        assert beats_of(other.play) == beats_of(play)
        for beat in (event for event in cabinet.events if isinstance(event, Beat)):
            assert face_up(beat.table) <= face_up(cabinet.view.table)
        checked += 1
    assert checked


def beats_of(play):
    turns = [play.game.deal_wager(play.wager, play.carry, play.cards)]
    for move in play.moves:
        turns.append(turns[-1].round.play(move))
    return [turn.beats for turn in turns]
