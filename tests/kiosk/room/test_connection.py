"""Logins, certificates and limits, against a real Mosquitto."""

import json
import socket
import subprocess
import threading
from contextlib import closing

import pytest

from kiosk.cli import main
from kiosk.doctor import room
from kiosk.doctor.checked_system import CheckedSystem
from kiosk.room import connection, listing
from kiosk.room.connection import BrokerConnection
from kiosk.room.reach import NotReached, Reach
from kiosk.settings.load import load
from kiosk.settings.room import RoomSettings
from tests.room_rig import needs_mosquitto, room_toml
from tools.mosquitto import HOST, OPEN_TO_ALL, free_port

pytestmark = needs_mosquitto
FLOODED = "loud is flooded, and is ignored for a minute"
SECRET = "s3cret wörd"


def reach_of(room):
    try:
        with closing(BrokerConnection(room, 1000)) as made:
            made.publish("card-cabinet/bar/online", b"online")
            made.catch_up()
    except NotReached as error:
        assert SECRET not in str(error)
        return error.reach
    return Reach.REACHED


@pytest.fixture
def with_logins(make_broker, tmp_path):
    logins, acl = tmp_path / "logins", tmp_path / "acl"
    logins.touch(0o600)
    for user in ("bar", "reader"):
        subprocess.run(["mosquitto_passwd", "-b", logins, user, SECRET], check=True)
    acl.write_text("user bar\ntopic readwrite #\nuser reader\ntopic read #\n")
    return make_broker(f"password_file {logins}\nacl_file {acl}")


def test_a_password_is_read_however_it_was_saved_and_a_bad_one_is_named(with_logins, tmp_path):
    def reach(content, user="bar", name="password"):
        (tmp_path / "password").write_bytes(content)
        return reach_of(RoomSettings(HOST, with_logins.port, user, tmp_path / name))

    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert reach(f"{SECRET}\r\n".encode(encoding)) is Reach.REACHED
    assert reach(SECRET.encode(), name="Password") is Reach.REACHED
    assert reach(b"another") is reach(b"x", user=None) is Reach.BAD_LOGIN
    assert reach(SECRET.encode(), user="reader") is Reach.NOT_ALLOWED
    for content in (b"", f"{SECRET}\nmore".encode(), SECRET.encode("latin-1"), b"x" * 1001):
        assert reach(content) is Reach.BAD_PASSWORD_FILE
    assert reach(b"", name=SECRET) is reach(b"", name="") is Reach.BAD_PASSWORD_FILE


def test_a_forbidden_topic_that_can_be_done_without_is_only_a_warning(with_logins, tmp_path):
    (tmp_path / "password").write_text(SECRET)
    room, warnings = RoomSettings(HOST, with_logins.port, "reader", tmp_path / "password"), []
    with closing(BrokerConnection(room, 1000, None, warnings.append)) as made:
        made.publish("homeassistant/x", b"", optional=True)
        made.catch_up()
    assert warnings == ["the broker's ACL forbids homeassistant/x, so the bridge does without it"]


def test_a_certificate_must_be_trusted_and_have_the_brokers_name(make_broker, broker, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=broker"
    named = ["-addext", f"subjectAltName=IP:{HOST}", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *named], check=True, capture_output=True)
    port = make_broker(f"{OPEN_TO_ALL}\ncertfile {certificate}\nkeyfile {key}").port
    certificate.write_text("\ufeff" + certificate.read_text(), newline="\r\n")

    def reach(host=HOST, port=port, tls=True, ca_file=certificate):
        return reach_of(RoomSettings(host, port, tls=tls, ca_file=ca_file))

    assert reach() is Reach.REACHED
    assert reach(ca_file=None) is reach(host="localhost") is Reach.BAD_CERTIFICATE
    assert reach(ca_file=key) is reach(ca_file=tmp_path / "none") is Reach.BAD_CA_FILE
    assert reach(tls=False) is reach(port=broker.port) is Reach.DROPPED


@pytest.mark.parametrize(
    "sent",
    [b"HTTP/1.1 400 Bad Request\r\n" * 9, b"\x20\x01\x00", b"\x30\xff\xff\xff\x7f" + b"x" * 5000],
    ids=["a web server", "cut short", "256 MB"],
)
def test_what_is_no_mqtt_ends_the_connection(sent):
    with socket.create_server((HOST, 0)) as server:
        accepted = []

        def answer():
            accepted.append(server.accept()[0])
            accepted[0].sendall(sent)

        threading.Thread(target=answer).start()
        assert reach_of(RoomSettings(HOST, server.getsockname()[1])) is Reach.DROPPED
        accepted[0].close()


def test_oversized_and_flooding_messages_are_dropped(broker, phone, monkeypatch):
    monkeypatch.setattr(connection, "MOST_MESSAGES", 5)
    heard, floods = [], []
    with closing(
        BrokerConnection(RoomSettings(HOST, broker.port), 1000, None, floods.append)
    ) as made:
        for topic in ("loud", "quiet"):
            made.subscribe(topic, lambda _, payload: heard.append(payload))
        made.catch_up()
        phone.publish("quiet", b"x" * 1000)
        for number in range(9):
            phone.publish("loud", str(number))
        phone.publish("quiet", "heard")
        made.catch_up()
        assert (heard, floods) == ([b"0", b"1", b"2", b"3", b"4", b"heard"], [FLOODED])

        later = connection.time.monotonic() + connection.DEAF_SECONDS
        with monkeypatch.context() as patch:
            patch.setattr(made._client, "loop_misc", lambda: None)  # the keep-alive's clock
            patch.setattr(connection.time, "monotonic", lambda: later)
            made.poll(0)
        made.catch_up()
        phone.publish("loud", "again")
        made.catch_up()
        assert heard[-1] == b"again"


def test_the_list_shows_a_strangers_words_as_text(broker, phone, tmp_path, capsys):
    states = {
        "a": json.dumps({"name": "\x1b[2J{x}", "id": "b", "online": True, "faults": ["\x07"]}),
        "b": "[" * 5000,
        "c": '{"credits": "many"}',
        "d": '{"credits": 1e300, "x": "%s"}' % ("y" * 1000),
        "e": '{"name": "%s"}' % ("z" * listing.MOST_BYTES),
        "No Id": "{}",
    }
    for cabinet, state in states.items():
        phone.publish(f"card-cabinet/{cabinet}/state", state, retain=True)
    (config := tmp_path / "cabinet.toml").write_text(room_toml(broker.address))
    assert main(["room", "--list", "--config", str(config)]) == 0
    table = capsys.readouterr().out
    assert r"\x1b[2J{x}" in table and r"a: \x07" in table
    assert table.replace("\n", "").isprintable() and max(map(len, table.splitlines())) < 100
    assert main(["room", "--list", "--json", "--config", str(config)]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert [(each["id"], each["online"]) for each in listed] == [(c, False) for c in "abcd"]


def test_the_doctor_says_why_the_broker_is_not_reached(with_logins, tmp_path, capsys):
    def findings(address, password=SECRET):
        (tmp_path / "password").write_text(password)
        login = 'username = "bar"\npassword_file = "password"'
        (config := tmp_path / "cabinet.toml").write_text(room_toml(address, login))
        main(["room", "--list", "--config", str(config)])
        settings = load(config)
        system = CheckedSystem(settings, config, tmp_path / "data", False, False)
        said = "\n".join(f"{each.verdict} {each.text}" for each in room.check(system))
        assert SECRET not in said + str(capsys.readouterr())
        return said

    assert "FAULT the broker 127.0.0.1" in findings(f"{HOST}:{free_port()}")
    assert "refused the user name or the password" in findings(with_logins.address, "wrong")
    said = findings(with_logins.address)
    assert "is reached\nwarning this cabinet is not online there" in said
    assert "any user of this computer can read the password file" in said
