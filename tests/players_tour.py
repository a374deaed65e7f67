"""The scenes of players, contests and the trainer. Each tour yields a name for each picture."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from kiosk.screen.scenes import attract
from tests.rig import FREE_PLAY, Person, panel_with
from tests.screen_rig import ScreenRig

NO_PANEL = "mock_panel = false\ntouch_buttons = false"
DAY = 20_833
NAMES = ("Ace", "WWWWWWWWWWWW", "Dealer Two", "Zoë", "King", "Queen", "Joker", "Trey")
PAIR_AND_A_DRAW = "5s 5d 6c 7h 8s  Kd Qc 2h"
WITH_A_SIGN = (
    *("countdown", "between turns", "a warning", "missed in a drill", "right in a drill"),
    *("a blackjack warning", "a dealt royal", "double up?", "throw away?"),
)


@contextmanager
def evening(size, toml=FREE_PLAY, screen=NO_PANEL):
    """A person at the screen, with a real ledger. Each is shown only when `look` is called."""
    with (
        TemporaryDirectory() as folder,
        patch("time.time", lambda: (DAY + 0.5) * 24 * 3600),
        ScreenRig(toml, size, "jacks-or-better", screen, cabinet=Person, data=Path(folder)) as rig,
    ):

        def look(name):
            rig.touched_at = rig.now
            rig.show(())
            return name

        yield rig, rig.cabinet.on_day(DAY), look


def with_regulars(person):
    for name in NAMES:
        person.sign_in(name)
    for name, hand in zip(
        NAMES, ("Ts Js Qs Ks As", "9c 9d 9h 9s 2c", "2c 2d 2h 5s 5c"), strict=False
    ):
        person.sign_in(name).stack(hand).press("max_bet").play_best()
        for _ in range(10):
            person.press("deal", "draw").finish_round()
    return person


def players(size):
    with evening(size) as (rig, person, look):
        person.choose("Players")
        yield look("a guest's home")
        person.choose("Sign in", "New player").choose("Right", "Down").press("deal", "deal")
        yield look("spelling a name")
        with_regulars(person).sign_in("Ace").choose("Hands / Speed", "Players")
        yield look("a player's home")
        person.choose("Change player")
        yield look("choosing a name")
        person.press("deal").choose("Boards")
        yield look("boards")
        person.choose("Hall of Fame")
        yield look("hall of fame")
        person.press("deal", "deal", "cash_out")
        yield look("goodbye")
        person.press("deal", "deal")
        yield look("welcome")
        person.choose("Ace").press("deal").idle()
        yield look("countdown")
        person.idle()
        rig.show(())
        with patch.object(attract, "DEMO_ROUNDS", 0):
            rig.skip(attract.PLAN_DEMOS_AFTER).skip(attract.TITLE_SECONDS)
        rig.skip(attract.PAYS_SECONDS)
        yield "a board in attract mode"


def contests(size):
    with evening(size) as (_, person, look):
        person.sign_in(NAMES[1]).sign_in("Ace").choose("Players", "Contest", "Add player")
        person.press("hold1").choose("Add player", "Guest")
        yield look("contest set-up")
        person.press("deal", "deal")
        yield look("a contest's deal")
        person.play_best().press("deal", "draw").finish_round()
        yield look("between turns")
        while not person.state.practice.over:
            person.press("draw" if person.view.in_round else "deal")
        person.press("deal")
        yield look("a contest's result")
        person.choose("Mistakes")
        yield look("a contest's mistakes")
        person.press("deal", "deal").choose("Players", "Today's deal")
        yield look("today's deal")
        person.press("deal")
        for _ in range(10):
            person.press("deal").play_best()
        person.press("deal")
        yield look("today's result")


def trainer(size):
    with evening(size, FREE_PLAY + panel_with("cash_out")) as (_, person, look):
        person.choose("Help", "Strategy")
        yield look("strategy card")
        person.choose("Next", "Next")
        yield look("the card's notes")
        person.press("deal").choose("Trainer", "Turn it on").press("deal", "deal")
        person.stack(PAIR_AND_A_DRAW).press("deal").hold("5s 6c 7h 8s").press("draw")
        yield look("a warning")
        person.press("bet")
        yield look("best plays on offer")
        person.press("bet")
        yield look("best plays")
        person.press("deal", "draw").choose("Help", "Trainer")
        yield look("the trainer's page")
        person.choose("Drill").press("deal", "draw")
        yield look("missed in a drill")
        person.press("deal").play_best()
        yield look("right in a drill")
        person.choose("Scores / Leave", "End the drill").open("blackjack")
        person.stack("7d Ts Kc 6h 2c").press("deal").choose("Stay")
        yield look("a blackjack warning")
        person.choose("Stay").choose("Help", "Strategy")
        yield look("blackjack chart")
        person.press("deal", "deal", "cash_out")
        yield look("mistakes at the end")


def questions(size):
    with evening(size, '[cabinet]\ncoach = "trainer"', "mock_panel = false") as (_, person, look):
        person.insert(50).stack("Ts Js Qs Ks As").press("max_bet")
        yield look("a dealt royal")
        person.press("draw").choose("Double up")
        yield look("double up?")
        person.press("deal").stack("9c 9d 9h 9s 2c").press("deal", "draw")
        yield look("throw away?")
        person.press("draw").open("blackjack").stack("7d As Ac Kh").press("deal")
        yield look("even money")
        person.choose("Insurance", "Insurance").stack("7d 9s Ad 5h").press("deal")
        person.choose("Insurance", "Insurance")
        yield look("insurance lost")
        person.play_best().press("cash_out")
        yield look("mistakes under a receipt")


TOURS = players, contests, trainer, questions
