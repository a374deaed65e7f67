"""Real cabinets and bridges, on a real Mosquitto."""

import json
import signal
import socket
import time
from contextlib import closing
from functools import partial

import pytest

from kiosk.ledger.ledger import Ledger
from kiosk.room.link import SOCKET_NAME
from tests.room_rig import EVERY_COMMAND, needs_mosquitto, room_toml
from tests.service_rig import Operator
from tools.mosquitto import Subscriber
from tools.waiting import wait_for

pytestmark = needs_mosquitto
STATE, ONLINE, EVENTS = (f"card-cabinet/bar/{name}" for name in ("state", "online", "events"))
ROYAL = "Ts Js Qs Ks As"
EVERY_HOLD = [f"hold{n}" for n in range(1, 6)]


@pytest.fixture
def make_operator(tmp_path):
    """A cabinet with no screen, on the same config and data as `kiosk`, or in a folder so named."""
    made = []

    def make(toml, folder=""):
        (tmp_path / folder).mkdir(exist_ok=True)
        made.append(Operator(tmp_path / folder, toml))
        return made[-1]

    yield make
    for operator in made:
        operator.close()


def bridge_of(kiosk, operator):
    kiosk.config, kiosk.data = operator.config, operator.data
    return kiosk.start("room")


def state_with(phone, holds, topic=STATE):
    return wait_for(lambda: next(filter(holds, phone.json(topic)[-1:]), None))


def said(bridge, words):
    while words not in (line := bridge.process.stderr.readline().decode()):
        assert line, f"it ended without saying {words}"
    return line


def tilt(folder, *texts):
    with closing(Ledger(folder)) as ledger:
        for text in texts:
            ledger.log("fault", "hopper", text)


def test_a_cabinet_is_seen_as_it_plays_and_after_it_stops(kiosk, broker, phone):
    kiosk.configure(room_toml(broker.address, cabinet='name = "Bar Left"'))
    cabinet = kiosk.start("--mock", "--script", "-", "--game", "jacks-or-better")
    cabinet.send("coin 20", "stack Ks Kd 2c 4h 9s", "press deal").state()
    midday = f"DAY{time.gmtime().tm_hour - 12}"  # a zone where the date is not about to turn
    bridge = kiosk.start("room", TZ=midday)
    state = state_with(phone, lambda state: state["mode"] == "play")
    meters = json.loads(kiosk.run("meters", "--json", TZ=midday).output)
    assert {key: state[key] for key in meters} == meters
    assert (state["credits"], state["game"], state["faults"]) == (19, "jacks-or-better", [])
    assert not any(b"Ks" in each.payload for each in phone.messages)
    wait_for(lambda: phone.payloads(ONLINE) == [b"online"])
    [device] = phone.json("homeassistant/device/bar/config")
    assert device["device"]["name"] == "Bar Left"
    assert "already running" in kiosk.run("room").errors
    assert "this cabinet is online there, as bar" in kiosk.run("doctor").output

    cabinet.send("coin 5").state()
    cabinet.kill()
    assert state_with(phone, lambda s: (s["mode"], s["credits"]) == ("stopped", 24))
    bridge.kill()
    wait_for(lambda: phone.payloads(ONLINE)[-1] == b"offline")
    [listed] = json.loads(kiosk.run("room", "--list", "--json").output)
    assert (listed["id"], listed["online"], listed["coin_in"]) == ("bar", False, 25)
    row = kiosk.run("room", "--list").output.splitlines()[1]
    assert row.split() == ["bar", "Bar", "Left", "offline", "24", "0", "0", "0", "0"]


def test_events_from_while_the_broker_was_away_arrive_in_order(kiosk, broker, make_operator):
    broker.close()
    operator = make_operator(room_toml(broker.address))
    bridge = bridge_of(kiosk, operator)
    said(bridge, "nothing answers at that address")
    operator.insert(5).stack(ROYAL, "jacks-or-better").press("max_bet", *EVERY_HOLD, "draw")
    operator.press("cash_out")
    wait_for(lambda: operator.dispatcher.menu.bridge_status)
    assert operator.go("System", "About").rows["Connection"] == (
        "Not reached: nothing answers at that address",
    )
    operator.close()
    tilt(operator.data, *map(str, range(45)))  # more than are sent at once

    bridge.process.send_signal(signal.SIGSTOP)  # so that the phone is there first
    broker.start()
    with closing(Subscriber(broker)) as phone:
        bridge.process.send_signal(signal.SIGCONT)
        wait_for(lambda: len(phone.payloads(EVENTS)) == 47)
        events = phone.json(EVENTS)
        assert [(e["kind"], e["credits"]) for e in events[:2]] == [
            ("jackpot", 4000),
            ("attendant_pay", 4000),
        ]
        assert [event["text"] for event in events[2:]] == list(map(str, range(45)))
        assert {each.qos for each in phone.messages if each.topic == EVENTS} == {1}

        bridge.kill()  # which cannot know that they were passed on
        bridge = kiosk.start("room")
        wait_for(lambda: len(phone.payloads(EVENTS)) == 94)
        assert phone.json(EVENTS)[47:] == events
        bridge.process.terminate()
        assert bridge.finish() == 0
        tilt(operator.data, "later")
        kiosk.start("room")
        wait_for(lambda: len(phone.payloads(EVENTS)) > 94)
        assert [event["text"] for event in phone.json(EVENTS)[94:]] == ["later"]


def test_only_allowed_commands_are_obeyed_and_each_once(kiosk, broker, phone, make_operator):
    operator = make_operator(room_toml(broker.address, 'allow = ["lock", "volume"]'))
    send = lambda name, *value: phone.publish(f"card-cabinet/bar/set/{name}", *value)  # noqa: E731
    send("volume", "1", True)  # retained, from before
    operator.insert(10).stack("2c 4d 6h 8s Tc", "jacks-or-better").press("deal")
    bridge = bridge_of(kiosk, operator)
    state_with(phone, lambda state: state["settings"])
    for name, value in [("free_play", "on"), ("credits", "100"), ("lock", "x" * 20_000)]:
        send(name, value)
    send("lock", "ON")
    assert '"free_play" is not in allow' in said(bridge, "refused")
    state_with(phone, lambda state: state["settings"]["lock"])
    assert "deal" in operator.view.lit  # the round is played out
    operator.press("draw")
    assert operator.shown["locked"] and "deal" not in operator.view.lit

    send("lock", "ON")
    send("volume", "30")
    state = state_with(phone, lambda state: state["settings"]["volume"] == 30)
    assert state["settings"] == {"lock": True, "free_play": False, "volume": 30}
    log = json.loads(kiosk.run("log", "--json").output)
    assert [row["text"] for row in log if row["source"] == "room"] == [
        "Command from the room: volume 30",
        "Command from the room: lock on",
    ]
    assert operator.restart().shown["locked"]

    whole = operator.config.read_text()
    operator.config.write_text(whole.partition("[room]")[0])  # as a slow editor leaves it
    said(bridge, "no longer has [room]")
    operator.config.write_text(whole)
    wait_for(lambda: phone.payloads(ONLINE) == [b"online", b"offline", b"online"])


def test_the_cabinet_plays_on_beside_a_hung_or_a_babbling_bridge(
    kiosk, broker, phone, make_operator
):
    operator = make_operator(room_toml(broker.address, EVERY_COMMAND), "d" * 110)
    bridge = bridge_of(kiosk, operator)
    state_with(phone, lambda state: state["mode"] == "attract")
    bridge.process.send_signal(signal.SIGSTOP)
    assert operator.insert(5).press("deal", "draw").meters.total("games_played") == 1
    bridge.kill()
    with pytest.MonkeyPatch.context() as patch, socket.socket(socket.AF_UNIX) as babbler:
        patch.chdir(operator.data)
        babbler.connect(SOCKET_NAME)
        babbler.sendall(b'{"commands": {"credits": 5}}\n')
        assert babbler.recv(1) == b""
    assert operator.press("deal", "draw").meters.total("games_played") == 2
    assert "kiosk room is not running" in operator.go("System", "About").rows["Connection"][0]
    operator.close()
    assert not (operator.data / SOCKET_NAME).exists()


def test_boards_are_shared_and_a_clone_is_named(kiosk, broker, phone, make_operator):
    free = partial(room_toml, broker.address, cabinet='free_play = true\nname = "Hall"')
    hall, bar = make_operator(free(name="hall"), "hall"), make_operator(free(), "bar")
    hall.stack(ROYAL, "jacks-or-better").press("max_bet", *EVERY_HOLD, "draw").restart()
    phone.publish("card-cabinet/junk/boards", '{"high_scores": 7}', retain=True)
    for operator in (hall, bar):
        bridge_of(kiosk, operator)
    [page] = wait_for(lambda: bar.view.boards)
    assert (page.title, page.subtitle) == ("Hall of Fame", "All cabinets")
    assert page.panels[0].rows[0][:3] == ("Guest", "Hall", "Royal flush")
    assert [page.subtitle for page in hall.view.boards] == [""]  # nobody else has any

    clone = make_operator(room_toml(broker.address, cabinet='name = "Copy"'), "clone")
    bridge = bridge_of(kiosk, clone)
    assert 'Two cabinets have the id bar; one is "Hall"' in said(bridge, "Two cabinets")
    wait_for(lambda: bar.dispatcher.menu.bridge_status.twins)
    assert bar.go("System", "About").rows["Same id as"][0].startswith('"Copy" (')
    assert "bar: Two cabinets have the id bar" in kiosk.run("room", "--list").output
    bridge.kill()
    wait_for(lambda: not bar.dispatcher.menu.bridge_status.twins)
    wait_for(lambda: phone.payloads(ONLINE)[-2:] == [b"offline", b"online"])
