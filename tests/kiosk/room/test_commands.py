"""Commands from the room, and what a lock does."""

import pytest

from kiosk.cabinet.coins_in import credit_headroom
from kiosk.cabinet.inputs import Idle
from kiosk.errors import InputError
from kiosk.ledger.history import recent_events
from kiosk.loop.worker import Task
from kiosk.room import commands
from kiosk.room.commands import CommandQueue
from kiosk.room.obey import NOT_OBEYED
from kiosk.settings.room import RoomCommand
from tests.rig import EVERY_GAME
from tests.room_rig import EVERY_COMMAND, room_toml
from tests.service_rig import Operator

LOCKED = "[cabinet]\nlocked = true\n"


def taken(name, payload):
    queue = CommandQueue()
    queue.add(name, payload, list(RoomCommand), 0)
    return queue.take(0)


@pytest.mark.parametrize(
    ("name", "payload", "value"),
    [
        ("lock", b"LOCK", {"lock": True}),
        ("lock", b"unlock\r\n", {"lock": False}),
        ("Free-Play", b'"On"', {"free_play": True}),
        ("free_play", b"\xef\xbb\xbffalse", {"free_play": False}),
        ("volume", b"100", {"volume": 100}),
        ("volume", b"30.0", {"volume": 30}),
    ],
)
def test_a_command_is_read_as_people_and_programs_write_it(name, payload, value):
    assert taken(name, payload) == value


@pytest.mark.parametrize(
    ("name", "payload"),
    [
        *(("volume", bad) for bad in (b"101", b"-1", b"+5", b"1e1", b"on", "٣".encode(), b"\xff")),
        *(("lock", bad) for bad in (b"toggle", b"2", b"on" + b" " * 100)),
        ("free_play", b"lock"),
        ("credits", b"5"),
    ],
)
def test_anything_else_is_refused(name, payload):
    with pytest.raises(InputError):
        taken(name, payload)


def test_a_flood_of_commands_writes_little_and_its_last_is_obeyed():
    queue, passed = CommandQueue(), []
    for tenth in range(600):
        queue.add("volume", b"%d" % (tenth % 100), [RoomCommand.VOLUME], tenth / 10)
        passed += queue.take(tenth / 10).values()
    assert len(passed) == commands.BURST + 5
    assert queue.take(70) == {"volume": 99}


def test_a_command_does_not_wait_long_for_a_stopped_cabinet():
    queue = CommandQueue()
    queue.add("free_play", b"on", [RoomCommand.FREE_PLAY], 0)
    assert queue.take(commands.STALE_SECONDS + 1) == {}


@pytest.fixture
def operator(tmp_path):
    operator = Operator(tmp_path, room_toml("localhost", EVERY_COMMAND))
    yield operator
    operator.close()


def command(operator, name, value):
    return operator.give(Task(lambda: operator.dispatcher._room._obey(RoomCommand(name), value)))


@pytest.mark.parametrize("room", ['allow = ["volume"]', f"{EVERY_COMMAND}\npw = hunter2"])
def test_a_command_that_the_config_forbids_or_cannot_take_is_logged_as_refused(operator, room):
    operator.config.write_text(before := room_toml("localhost", room))
    assert not command(operator, "free_play", True).view.free_play
    assert operator.config.read_text() == before
    assert recent_events(operator.data, 1)[0].text == NOT_OBEYED


def test_a_command_that_cannot_be_logged_is_not_obeyed(operator):
    before = operator.config.read_text()
    (operator.data / "ledger.db").unlink()
    assert not command(operator, "free_play", True).view.free_play
    assert operator.config.read_text() == before


def test_a_command_does_not_bring_in_a_pay_table_that_was_typed_meanwhile(operator):
    game = operator.view.game
    with operator.config.open("a") as file:
        file.write("[games.jacks-or-better.pays]\nfull-house = 50\n")
    assert command(operator, "volume", 31).announced[-1].sound.volume == 31
    assert operator.insert(1).press("deal").view.game == game


def test_free_play_from_afar_waits_for_a_paying_player(operator):
    command(operator.insert(5), "free_play", True)
    assert not operator.press("deal", "draw", "bet").view.free_play
    assert operator.give(Idle()).view.free_play


def test_a_lock_with_free_play_takes_no_more_and_still_pays_out(operator):
    operator.insert(5).stack("2c 4d 6h 8s Tc 2d 4h 6s 9c Kd").press("deal")
    command(command(operator, "free_play", True), "lock", True).press("draw")
    assert operator.dispatcher.cabinet.credit_headroom == 0
    assert not operator.give(Idle()).view.free_play
    assert operator.press("deal", "cash_out").meters.total("cash_out") == 400


def test_the_menu_locks_and_unlocks_with_no_broker(operator):
    assert operator.go("Settings", "Locked").press("service").shown["locked"]
    assert operator.view.prompt == "This machine is locked"
    assert "locked" not in operator.go("Settings", "Locked").press("service").shown


@pytest.mark.parametrize("game", EVERY_GAME)
def test_a_locked_cabinet_deals_nothing_takes_no_money_and_pays_out(make_cabinet, game):
    cabinet = make_cabinet(LOCKED, game=game).insert(50)  # a coin that was already on its way
    assert not {"deal", "max_bet"} & set(cabinet.view.lit)
    assert cabinet.view.prompt == "This machine is locked: you can cash out"
    assert credit_headroom(cabinet.setup, cabinet.state) == 0
    assert cabinet.press("deal", "max_bet", "cash_out").state.pay.amount == 5000
    assert cabinet.state.rounds_dealt == 0


def test_a_lock_withdraws_the_double_up(make_cabinet):
    doubling = "[games.jacks-or-better]\ndouble_up = 2\n"
    cabinet = make_cabinet(doubling, game="jacks-or-better").insert(5).stack("Ks Kd 2c 4h 9s")
    assert cabinet.press("deal", "hold1", "hold2", "draw").view.follow_up
    cabinet.setup = make_cabinet(LOCKED + doubling).setup
    assert not cabinet.view.follow_up
    assert cabinet.press("hold5").state.rounds_dealt == 1


def test_a_lock_stops_the_deal_that_greets_a_guest(make_person):
    person = make_person("[cabinet]\nlocked = true\nfree_play = true\n").sign_in("Ann")
    assert person.restart().press("deal").view.menu
    assert person.press("deal").state.rounds_dealt == 0
