"""A plug-in's mistakes are named, and none of them reaches the ledger."""

from dataclasses import dataclass, replace

import pytest

from kiosk import coach
from kiosk.buttons import Button
from kiosk.cabinet.inputs import OpenGame, Press, Stack
from kiosk.cabinet.preview import one_press_away
from kiosk.cabinet.state import Book
from kiosk.cards.card import parse_cards
from kiosk.cli import main
from kiosk.engine import catalogue
from kiosk.errors import InputError
from kiosk.ledger.audit import audit
from kiosk.loop.recorded_cabinet import RecordedCabinet
from kiosk.plugin import CREDIT, Help, Move, Odds, Order, Scene, Turn
from tests.jackpot_game import TABLE, Jackpot, JackpotRound
from tests.kiosk.loop.test_worker import DEAL, WorkerRig, coin
from tests.rig import settings_of, setup_from

TURN = Press(Button.HOLD1)


def once_turned(value, before=None):
    return property(lambda round: value if round.turned else before)


def fails(*_):
    return 1 / 0


IN_A_MOVE = {
    "won must be an int of 0 or more, not 150.0": {"won": once_turned(1.5 * CREDIT)},
    "won must be an int of 0 or more, not -1": {"won": once_turned(-1)},
    "pool_won must be an int": {"pool_won": 0.0, "won": once_turned(0)},
    "takes more from its pool": {"pool_won": 10**9},
    "give the move a cost": {"staked": once_turned(10**9, CREDIT)},
    "an open round must offer a Move": {"won": None},
    "see cards_used": {
        "won": property(lambda round: round.cards[1].rank if round.turned else None)
    },
    "must be a tuple of Beats": {"play": lambda round, _: Turn(replace(round, turned=True), 7)},
    f"division by zero, at line {fails.__code__.co_firstlineno + 1} of {__name__}": {"play": fails},
}
IN_A_DEAL = {
    "staked must be an int": {"staked": 100.0},
    "won must be an int of 0 or more, not a method)": {"won": lambda _: 0},
    "must return a Table": {"table": lambda _: None},
    "ZeroDivisionError": {"moves": fails},
}


@pytest.fixture
def spoil(monkeypatch):
    def with_members(kind, members):
        for name, value in members.items():
            monkeypatch.setattr(kind, name, value)

    return with_members


@pytest.fixture
def rig(install, tmp_path):
    install(Jackpot)
    rig = WorkerRig(tmp_path, TABLE)
    rig.do(coin(10), OpenGame("jackpot"), Stack(parse_cards("2h")))
    yield rig
    rig.close()
    rig.ledger.close()


@pytest.fixture
def run(capsys, tmp_path):
    def command(*words, toml=TABLE):
        (config := tmp_path / "cabinet.toml").write_text(f'cabinet.games = ["jackpot"]\n{toml}')
        status = main([*words, "--config", str(config), "--data", str(tmp_path)])
        return status, "".join(capsys.readouterr())

    return command


@pytest.mark.parametrize(("cause", "members"), IN_A_MOVE.items(), ids=IN_A_MOVE)
def test_a_move_that_goes_wrong_voids_the_round_and_holds_its_stake(rig, spoil, cause, members):
    rig.do(DEAL)
    spoil(JackpotRound, members)
    view = rig.do(TURN)
    assert (cause in view.faults[0], view.in_round, view.credits) == (True, False, 9 * CREDIT)
    assert view.faults[0].endswith("the attendant holds its stake.")
    assert [held.amount for held in audit(rig.folder)[Book.COIN].held_payouts] == [CREDIT]
    view = rig.do(OpenGame("jacks-or-better"), DEAL)
    assert (view.in_round, view.faults, rig.errors) == (True, (), [])


@pytest.mark.parametrize(("cause", "members"), IN_A_DEAL.items(), ids=IN_A_DEAL)
def test_a_deal_that_goes_wrong_takes_nothing(rig, spoil, cause, members):
    spoil(JackpotRound, members)
    view = rig.do(DEAL)
    assert (cause in view.faults[0], view.in_round, view.credits) == (True, False, 10 * CREDIT)
    assert audit(rig.folder)[Book.COIN].total("wagered") == 0
    assert not any(ahead.in_round for ahead in one_press_away(setup_from(TABLE), view))


@pytest.mark.parametrize(("cause", "members"), (IN_A_MOVE | IN_A_DEAL).items())
def test_check_names_each_of_them(install, spoil, run, cause, members):
    install(Jackpot)
    assert "is good" in run("check")[1]
    spoil(JackpotRound, members)
    _, said = run("check")
    assert ("the rules of jackpot failed" in said, cause in said) == (True, True)


@pytest.mark.parametrize(
    ("cause", "members"),
    [
        ("pool_rate must be an int", {"pool_rate": lambda _: 0.01 * 1_000_000}),
        ("bets must be an int", {"bets": (1.5 * CREDIT,)}),
        ("three strings", {"help": lambda _: Help((), ("Win", "Red", "Two"))}),
        ("division by zero", {"read": fails}),
    ],
)
def test_a_game_that_cannot_be_shown_is_refused_or_left_out(install, spoil, cause, members):
    install(Jackpot)
    spoil(Jackpot, members)
    with pytest.raises(InputError, match=cause):
        settings_of(TABLE)
    settings = settings_of("")
    assert ("jackpot" in settings.games, cause in settings.warnings[0]) == (False, True)


def test_a_key_that_is_not_stored_is_named(install, spoil, run):
    install(Jackpot)
    spoil(Jackpot, {"definition": lambda _: {}})
    assert "definition() lacks a key" in run("check", toml=f"{TABLE}rate = 7")[1]


def test_a_scene_that_does_not_import_is_named(install, spoil, run):
    install(Jackpot)
    spoil(Jackpot, {"scene_class": "nowhere:Scene"})
    assert "importing nowhere:Scene failed" in run("check")[1]


@pytest.mark.parametrize("dealt", [False, True])
def test_so_is_one_that_cannot_be_drawn(install, spoil, run, dealt):
    def draw_header(scene, canvas, shown, area):
        return fails() if bool(shown.table) == dealt else area

    install(Jackpot)
    spoil(Jackpot, {"scene_class": "kiosk.plugin:Scene"})
    assert "failed" not in run("check")[1]
    spoil(Scene, {"draw_header": draw_header})
    status, said = run("check")
    assert (status, "drawing kiosk.plugin:Scene failed (ZeroDivisionError" in said) == (0, True)


class FloatOdds(Odds):
    def best_return(self, bet):
        return 0.9


class TurnOdds(FloatOdds):
    def values_of_moves(self, table, moves):
        return {"turn": table.bet, "fold": 0}


def test_odds_that_go_wrong_are_named(install, spoil, run):
    install(Jackpot)
    spoil(Jackpot, {"odds_class": f"{__name__}:FloatOdds"})
    for command, status in (("check", 0), ("par", 2)):
        done, said = run(command, toml=f"{TABLE}rate = 8")  # a game whose odds are not cached
        assert (done, "the odds of jackpot failed" in said) == (status, True)


def test_a_void_rounds_shoe_is_not_dealt_again(rig, spoil):
    def arrange(game, stacked, chance, shoe):
        cards = shoe or tuple(chance.sample(game.supply, 52))
        return Order(cards, cards)

    spoil(Jackpot, {"arrange": arrange})
    spoil(JackpotRound, {"play": fails})
    rig.do(DEAL)
    seen = rig.ledger.state.play.cards
    assert rig.do(TURN, DEAL).in_round
    assert rig.ledger.state.play.cards != seen


@pytest.mark.parametrize("mistaken", [False, True], ids=["the best play", "warned of a mistake"])
def test_a_void_round_ends_the_trainers_check_of_its_move(make_person, install, spoil, mistaken):
    install(Jackpot)
    spoil(Jackpot, {"has_best_play": True, "odds_class": f"{__name__}:TurnOdds"})
    moves = Move("turn", "Turn"), Move("fold", "Fold")
    spoil(JackpotRound, {"moves": lambda _: moves, "play": fails})
    toml = f'cabinet.coach = "trainer"\n{TABLE}rate = 9'  # a game whose odds are not cached
    person = make_person(toml, game="jackpot").insert(10).press("deal")
    cabinet = RecordedCabinet(person.setup, person.ledger, person.state, person.rng)

    def press(button):
        cabinet.take(Press(button, cabinet.view().focus))
        for request in (each for done in cabinet.new_outcomes() for each in done.requests):
            cabinet.take(coach.answer(request))
        return cabinet.view()

    if mistaken:
        assert press(Button.HOLD2).asking == "mistake"
    view = press(Button.HOLD1)
    assert (view.in_round, view.prompt) == (False, "Press Deal to play 1 credit")
    assert press(Button.CASH_OUT).receipt.amount == 9 * CREDIT


def test_rounds_that_a_changed_plug_in_refuses_are_counted_and_not_called_damage(rig, spoil, run):
    rig.do(DEAL, TURN, Press(Button.BET), DEAL, TURN)
    spoil(Jackpot, {"bets": (2 * CREDIT,)})
    status, said = run("verify")
    assert (status, "Rounds replayed: 1." in said, "not replayed: 1, as" in said) == (0, True, True)
    assert "Bet 1, staked 1, won 2" in run("recall")[1]


def test_recall_gives_what_was_paid_and_not_what_changed_rules_would_pay(rig, spoil, run):
    rig.do(DEAL, TURN)
    spoil(JackpotRound, {"won": once_turned(3 * CREDIT)})
    assert "Bet 1, staked 1, won 2" in run("recall")[1]
    status, said = run("verify")
    assert (status, "Has its plug-in been changed" in said) == (1, True)


@pytest.mark.parametrize("kind", ["video-poker", "blackjack", "higher-or-lower", "five-card-draw"])
def test_a_subclass_in_kinds_has_its_own_deal_and_takes_over_no_game(
    make_cabinet, install, monkeypatch, kind
):
    called = set()

    @dataclass(frozen=True)
    class Mine(catalogue.KINDS[kind]):
        def arrange(self, *given):
            called.add("arrange")
            return super().arrange(*given)

        def deal(self, bet, cards):
            called.add("deal")
            return super().deal(bet, cards)

    Mine.kind, before = "mine", setup_from().games
    install()
    monkeypatch.setattr(catalogue, "KINDS", {"mine": Mine, **catalogue.KINDS})
    assert setup_from().games == before
    keys = "pays.flush = 6" if kind == "video-poker" else ""
    make_cabinet(f'[games.x]\nkind = "mine"\n{keys}', game="x").insert(10).press("deal")
    assert called == {"arrange", "deal"}


def test_a_kind_in_kinds_waits_for_a_table(install, monkeypatch):
    install()
    monkeypatch.setattr(catalogue, "KINDS", {**catalogue.KINDS, "jackpot": Jackpot})
    assert ("jackpot" in setup_from().games, "jackpot" in setup_from(TABLE).games) == (False, True)
