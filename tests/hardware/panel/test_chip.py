import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from hardware.panel import chip


class Lgpio:
    """Chips by number. A label of None is a chip that this user may not open."""

    class error(Exception):
        pass

    def __init__(self, labels):
        self.labels = labels
        self.open = set()

    def gpiochip_open(self, number):
        if self.labels[number] is None:
            raise self.error("can not open gpiochip")
        self.open.add(number)
        return number

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.labels[handle]]

    def gpiochip_close(self, handle):
        self.open.remove(handle)


@pytest.fixture(autouse=True)
def devices(tmp_path, monkeypatch):
    monkeypatch.setattr(chip, "DEVICES", tmp_path)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setitem(sys.modules, "lgpio", None)


def computer_with(labels):
    for number in labels:
        (chip.DEVICES / f"gpiochip{number}").touch()
    return Lgpio(labels)


@pytest.mark.parametrize(
    ("labels", "header"),
    [
        ({0: "pinctrl-bcm2835", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({10: None, 11: "gpio-brcmstb@107d508520", 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_header_is_found_by_its_label(labels, header):
    lgpio = computer_with(labels)
    assert chip.header_chip(lgpio) == header
    assert lgpio.open == set()


@pytest.mark.parametrize(
    ("labels", "advice"), [({}, "--mock"), ({0: "INT34C5:00"}, "--mock"), ({0: None}, "gpio group")]
)
def test_with_no_header_the_fix_is_named(labels, advice):
    with pytest.raises(chip.NoGpio, match=advice):
        chip.header_chip(computer_with(labels))


@pytest.mark.parametrize("variable", [None, "", "lgpio"])
def test_gpiozero_is_handed_the_chip_that_was_found(monkeypatch, variable):
    if variable is not None:
        monkeypatch.setenv("GPIOZERO_PIN_FACTORY", variable)
    monkeypatch.setitem(sys.modules, "lgpio", computer_with({0: "other", 15: "pinctrl-rp1"}))
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=dict))
    assert chip.pin_factory() == {"chip": 15}


def test_a_missing_lgpio_says_how_to_install_it():
    with pytest.raises(chip.NoGpio, match=r"lgpio is missing.*python3-lgpio"):
        chip.pin_factory()


def test_an_empty_lgpio_is_named_and_its_import_litters_nowhere(tmp_path, monkeypatch):
    (tmp_path / "lgpio.py").write_text("open('.lgd-nfy0', 'w').close()")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    del sys.modules["lgpio"]
    with pytest.raises(chip.NoGpio, match="empty placeholder"):
        chip.pin_factory()
    assert Path.cwd() == tmp_path
    assert not (tmp_path / ".lgd-nfy0").exists()
