"""A cabinet with no screen, thread or device, driven as a player would drive it."""

import json
import sqlite3
from contextlib import closing
from decimal import Decimal
from functools import cache
from random import Random

from msgspec.structs import replace

from kiosk import coach
from kiosk.buttons import HOLDS, Button
from kiosk.cabinet import coaching, practice
from kiosk.cabinet.coach_types import CoachRequest
from kiosk.cabinet.inputs import (
    MOCK_SOURCE,
    Idle,
    Insert,
    OpenGame,
    Press,
    SetHands,
    SetSideBet,
    SignIn,
    Stack,
    Start,
    Typed,
)
from kiosk.cabinet.records import NO_RECORDS
from kiosk.cabinet.state import State
from kiosk.cabinet.state_line import state_line
from kiosk.cabinet.step import boot, focus, step
from kiosk.cabinet.view import view_of
from kiosk.cards.card import parse_cards
from kiosk.ledger import cash_box, database
from kiosk.ledger.file_names import FILE_NAME
from kiosk.ledger.ledger import Ledger
from kiosk.money import CREDIT
from kiosk.settings.document import Document
from kiosk.settings.load import settings_from


@cache
def settings_of(toml=""):
    return settings_from(Document("cabinet.toml", toml))


@cache
def setup_from(toml=""):
    return settings_of(toml).setup


def panel_with(*buttons):
    """The TOML for a panel of five Holds, Deal and these buttons."""
    wired = enumerate((*HOLDS, Button.DEAL, *buttons), 16)
    return "[panel.buttons]\n" + "".join(f"{name} = {{ pin = {pin} }}\n" for pin, name in wired)


EVERY_GAME = tuple(setup_from().games)
FREE_PLAY = "[cabinet]\nfree_play = true\n"
MONDAY = 20_829  # 11 January 2027, in days since 1970

# Between them, these set every key to something that no built-in game has.
HOME_MADE = """
[games.ten-jokers]
kind = "video-poker"
wild = "joker"
hands = 10
double_up = 2
pays = { kings-or-better = 0.35, two-pair = 1.5, straight = [0, 0, 1.5, 2, 1000000] }

[games.pooled-pairs]
kind = "video-poker"
wild = "jacks-and-joker"
hand_choices = [1, 5, 50]
own_hands.one-wild = { wilds = 1 }
own_hands.plain-pair = { hand = "pair", natural = true, kicker = "8-A" }
pays = { one-wild = 0.5, plain-pair = 1.25, straight = 3 }
progressive = { hand = "plain-pair", rate = 3.3333 }

[games.downtown]
kind = "blackjack"
decks = 1
shuffle_under = 1
dealer_hits_soft_17 = true
natural_pays = "6:5"
double_after_split = false
surrender = true

[games.oddball]
kind = "blackjack"
decks = 8
min_bet = 3
max_bet = 7
bet_step = 2
first_cards = 1
dealer = "chases"
ties = "dealer-at-21"
split_to = 2
surrender = true

[games.hard-aces]
kind = "blackjack"
aces = "always-11"
shuffle_each_round = true

[games.every-rule]
kind = "blackjack"
decks = 3
hole_card = false
surrender = true
double = "10-11"
resplit_aces = true
hit_split_aces = true
charlie = 5
side_bets = { pairs = { mixed = 11 }, poker = { straight = 9, flush = 9 } }

[games.three-shirts]
kind = "higher-or-lower"
deck = 3
calls = 2

[games.long-odds]
kind = "higher-or-lower"
deck = "standard"
repeats = true
calls = 9
prize = 30

[games.rich-pairs]
kind = "three-card"
ante_bonus.straight = 0
side_bets.pair.pair = 3

[games.short-ladder]
kind = "higher-or-lower"
deck = "standard"
repeats = true
calls = 3
ladder = true
"""
HOME_MADE_GAMES = tuple(name for name in setup_from(HOME_MADE).games if name not in EVERY_GAME)


class Cabinet:
    """Given a `data` folder, it commits every outcome to a real ledger there."""

    def __init__(self, toml="", *, game=None, data=None, seed=0):
        self.setup = setup_from(toml)
        self.data = data
        self.rng = Random(seed)
        self.ledger = None
        self.state = State()
        self.events = ()  # of the latest input
        self.entries = []  # of every input
        self.restart(game=game)

    def restart(self, toml=None, *, game=None):
        self.close()
        if toml is not None:
            self.setup = setup_from(toml)
        if self.data:
            self.ledger = Ledger(self.data)
            self.state = self.ledger.state
        self.state = boot(self.setup, self.state, game, by_person=isinstance(self, Person))
        return self.give(Start())

    def close(self):
        if self.ledger:
            self.ledger.close()
            self.ledger = None

    def give(self, given):
        outcome = step(self.setup, self.state, given, self.rng)
        if self.ledger:
            self.ledger.commit(outcome)
        self.state, self.events = outcome.state, outcome.events
        self.entries += outcome.entries
        self.asked = [each for each in outcome.requests if isinstance(each, CoachRequest)]
        return self

    def coached(self):
        """Gives the coach's answers to what the latest input asked."""
        events = self.events
        for request in self.asked:
            events += self.give(coach.answer(request)).events
            events += self.coached().events if self.asked else ()
        self.events = events
        return self

    def sign_in(self, name):
        return self.give(SignIn(name))

    def on_day(self, day):
        """Sets the clock, in days since 1970."""
        self.state = replace(self.state, calendar=self.state.calendar.at(day))
        return self

    def insert(self, credits, source=MOCK_SOURCE):
        return self.give(Insert(credits * CREDIT, source))

    def stack(self, cards):
        return self.give(Stack(parse_cards(cards)))

    def open(self, game):
        return self.give(OpenGame(game))

    def hands_at_once(self, hands):
        return self.give(SetHands(hands))

    def side(self, name, credits):
        return self.give(SetSideBet(name, credits * CREDIT))

    def idle(self):
        return self.give(Idle())

    def press(self, *buttons, seen=None):
        for button in buttons:
            self.give(Press(Button(button), seen))
        return self

    def choose(self, *labels):
        """Presses the lit soft key with each label, turning the page to find it."""
        for label in labels:
            for _ in HOLDS:
                if label not in self.keys and "More" in self.keys:
                    self.press(self.keys["More"])
            assert label in self.keys, f"no lit key says {label}"
            self.press(self.keys[label])
        return self

    def finish_round(self):
        """Plays the open round out as attract mode would, whatever the game."""
        while play := self.state.open_play:
            move = play.move(play.round.demo_move())
            if (place := move.picks if move.holds is None else move.holds) is not None:
                self.press(HOLDS[place])
            elif move.button:
                self.press(move.button)
            else:
                self.choose(move.label)
        return self

    @property
    def view(self):
        return view_of(self.setup, self.state, records=self.records)

    @property
    def records(self):
        return self.ledger.records if self.ledger else NO_RECORDS

    @property
    def shown(self):
        """The `state` line."""
        return json.loads(state_line(self.view))

    @property
    def keys(self):
        """The button under each lit soft key, by label."""
        return {label: button for button, label in self.shown["soft_keys"].items()}

    @property
    def hands(self):
        """The cards of each of the player's hands."""
        return [" ".join(hand["cards"]) for hand in self.shown["hands"]]

    @property
    def dealer(self):
        return " ".join(self.shown["dealer"]["cards"])

    @property
    def results(self):
        return [hand["result"] for hand in self.shown["hands"]]

    @property
    def credits(self):
        return Decimal(self.state.credits) / CREDIT


class Person(Cabinet):
    """A cabinet whose presses are a person's, and whose coach answers at once."""

    def press(self, *buttons, seen=None):
        for button in buttons:
            super().press(button, seen=focus(self.setup, self.state)).coached()
        return self

    def type(self, letters):
        for letter in letters:
            self.give(Typed(letter))
        return self.give(Typed("return"))

    def hold(self, cards):
        """Holds just these of the dealt cards."""
        [hand, *_] = self.shown["hands"]
        for place, card in enumerate(hand["cards"], 1):
            if (card in cards.split()) != (place in hand["held"]):
                self.press(f"hold{place}")
        return self

    def play_best(self):
        """Plays the round on the table out by the odds, without asking for a hint."""
        while play := practice.at_the_table(self.setup, self.state).open_play:
            question = coaching.question_of(play)
            advice = coach.advise(question).moves if question else (play.round.demo_move(),)
            if question and question.about_holds:
                held = play.round.table().hands[0].held
                self.press(
                    *(b for n, b in enumerate(HOLDS) if (b in advice) != (n in held)), "draw"
                )
            else:
                self.choose(play.move(advice[0]).label)
        return self

    @property
    def rows(self):
        return self.shown["page"]["rows"]


def query(folder, sql):
    with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as db:
        return db.execute(sql).fetchall()


def box_in(folder):
    """What the cash box should hold."""
    with database.reading(folder) as db:
        return cash_box.contents(db)


def tamper(folder, sql):
    """Edits the ledger as someone with an SQLite shell could, past its guards."""
    with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as db:
        triggers = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
        guards = dict(triggers.fetchall())
        drops = [f"DROP TRIGGER {name}" for name in guards]
        db.executescript(";".join(["BEGIN", *drops, sql, *guards.values(), "COMMIT"]))
