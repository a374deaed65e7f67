"""`[room]`."""

from pathlib import Path

import pytest

from kiosk.cli import main
from kiosk.errors import InputError
from kiosk.recovery import config_files
from kiosk.settings.document import Document
from kiosk.settings.room import RoomSettings, read_bridge_settings
from tests.rig import settings_of


@pytest.mark.parametrize(
    ("lines", "room"),
    [
        ('broker = "localhost:1883"', RoomSettings("localhost")),
        ('Broker = " MQTT://Pi.local/ "', RoomSettings("pi.local")),
        ('broker = "[fe80::1]:99"', RoomSettings("fe80::1", 99)),
        ('broker = "pi"\ntls = true', RoomSettings("pi", 8883, tls=True)),
        ('broker = "mqtts://pi"', RoomSettings("pi", 8883, tls=True)),
        ('broker = "pi:8883"', RoomSettings("pi", 8883, tls=True)),
        ('broker = "pi:9"\nca_file = "ca"', RoomSettings("pi", 9, tls=True, ca_file=Path("ca"))),
        (
            'broker = "pi"\nallow = ["Free Play"]',
            RoomSettings("pi", allow=frozenset({"free_play"})),
        ),
    ],
)
def test_a_broker_is_read_as_people_write_it(lines, room):
    assert settings_of(f"[room]\n{lines}").room == room


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("", "room.broker: is missing"),
        ('broker = "pi:0"', "must be a host and a port"),
        ('broker = "pi:65536"', "must be a host and a port"),
        ('broker = "http://pi"', "must be a host and a port"),
        ('broker = "mqtt://bar:hunter2@pi"', "must not hold a user name or a password"),
        ("broker = mqtt://bar:hunter2@pi", "is not valid TOML"),
        ('broker = "pi"\npassword = "hunter2"', "must not be in the config"),
        ('broker = "pi"\npass = hunter2', "is not valid TOML"),
        ('broker = "pi"\npassword_file = "hunter2"', "needs a user name"),
        ('broker = "pi"\nusername = "a"\npassword_file = "hunter2\\n"', "the name of a file"),
        ('broker = "pi"\nport = 1883', "goes after the host"),
        ('broker = "pi"\nallow = ["lock, volume"]', "quotes round each"),
        ('broker = "mqtts://pi"\ntls = false', "both mean TLS"),
        ('broker = "pi"\nallow = ["credits"]', 'unknown command "credits"'),
    ],
)
def test_a_fault_is_named_and_never_quotes_a_password(lines, said):
    with pytest.raises(InputError, match=said) as raised:
        settings_of(f"[room]\n{lines}")
    assert "hunter2" not in str(raised.value)


def test_the_bridge_does_not_mind_a_fault_in_another_section(tmp_path):
    (config := tmp_path / "c.toml").write_text('[sound]\nvolume = 999\n[room]\nbroker = "pi"')
    assert read_bridge_settings(config).room.broker == "pi:1883"


def test_with_no_room_the_command_says_what_to_add(tmp_path, capsys):
    (config := tmp_path / "c.toml").touch()
    assert main(["room", "--config", str(config)]) == 2
    assert 'broker = "localhost:1883"' in capsys.readouterr().err


def test_a_backup_takes_the_certificate_and_never_the_password(tmp_path):
    config = Document("c.toml", '[room]\npassword_file = "password"\nca_file = "ca.pem"')
    assert config_files.named(config, tmp_path, tmp_path) == [Path("ca.pem")]


def test_check_warns_of_a_lock_and_of_a_missing_password_file(tmp_path, capsys):
    login = '[room]\nbroker = "pi"\nusername = "a"\npassword_file = "hunter2"'
    (config := tmp_path / "c.toml").write_text(
        f"[cabinet]\nfree_play = true\nlocked = true\n{login}"
    )
    assert main(["check", "--config", str(config)]) == 0
    said = capsys.readouterr().out
    assert "the cabinet is locked" in said and "the password file cannot be used" in said
    assert "hunter2" not in said
