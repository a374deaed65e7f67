import pytest

from hardware.cctalk.emulator.bus import EmulatedBus
from hardware.serial_port.emulator_server import EmulatorServer
from tests.service_rig import Operator


@pytest.fixture
def make_operator(tmp_path, capfd):
    made = []

    def make(toml=""):
        made.append(Operator(tmp_path, toml))
        return made[-1]

    yield make
    for operator in made:
        operator.close()
    assert "Traceback" not in capfd.readouterr().err  # the menu survives a fault in a page


@pytest.fixture
def operator(make_operator):
    return make_operator()


@pytest.fixture
def coin_bus(tmp_path):
    """An emulated ccTalk bus, and the config for it."""
    server = EmulatorServer(EmulatedBus(), tmp_path / "bus")
    server.bus.hopper.coins_per_second = 400
    server.bus.hopper.give_up_seconds = 0.1
    port = f'port = "{server.path}"'
    acceptor = f'[[acceptor]]\nprotocol = "cctalk"\n{port}\ncoins = {{ 1 = 1, 2 = 5 }}'
    yield server.bus, f"{acceptor}\n[hopper]\n{port}\ncredits_per_coin = 2\n"
    server.close()
