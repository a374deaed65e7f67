import subprocess
import sys

from hardware.panel.mock import MockPanel


def test_it_remembers_what_is_lit_until_it_closes():
    panel = MockPanel()
    panel.light(["bet", "deal"])
    panel.light(["deal", "hold1"])
    assert panel.lit == {"deal", "hold1"}
    panel.close()
    assert panel.lit == set()


def packages_imported_by(modules):
    program = f"import sys, {modules}; print(*sys.modules)"
    names = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=60)
    return {name.partition(".")[0] for name in names.split()}


def test_only_the_gpio_panel_imports_a_gpio_library():
    libraries = {"gpiozero", "lgpio", "RPi", "pigpio"}
    assert not libraries & packages_imported_by("hardware.panel.mock, kiosk.settings.load")
    assert libraries & packages_imported_by("hardware.panel.gpio")
