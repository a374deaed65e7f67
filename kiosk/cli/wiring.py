"""Shows what the config expects on each pin of the header, and on each plug."""

import sys
from argparse import ArgumentParser, Namespace

from kiosk.cli.path_flags import config_path
from kiosk.cli.svg_flag import svg_path, write_svg
from kiosk.errors import inert
from kiosk.settings.load import load
from kiosk.settings.model import Settings
from kiosk.wiring import uart
from kiosk.wiring.connections import connections, plugs, port_mix_ups
from kiosk.wiring.header import GROUND, PINS, POSITIONS
from kiosk.wiring.picture import header_svg


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--svg", metavar="FILE", help="draw the header in this file instead")


def run(options: Namespace) -> int:
    settings = load(config_path(options))
    for warning in (*settings.warnings, *port_mix_ups(settings)):
        print(f"warning: {warning}", file=sys.stderr)
    if options.svg is None:
        print("\n\n".join(filter(None, (_pin_table(settings), _plug_table(settings)))))
    else:
        write_svg(svg_path(options.svg), header_svg(settings))
    return 0


def _pin_table(settings: Settings) -> str:
    if not (wires := connections(settings)):
        return "Nothing is wired to the header."
    rows = [("Wire", "BCM", "Header", "Goes to")]
    rows += [(w.name, str(w.pin), str(POSITIONS[w.pin]), w.kind.value) for w in wires]
    width = max(len(name) for name, *_ in rows)
    lines = [f"{name:{width}}  {pin:>3}  {place:>6}  {end}" for name, pin, place, end in rows]
    grounds = ", ".join(str(position) for position, pin in PINS.items() if pin == GROUND)
    lines += ["", f"Ground is at header positions {grounds}."]
    if any(place == uart.PRIMARY for _, place in plugs(settings)) and not port_mix_ups(settings):
        lines.append(f"On a Pi 5, the serial port on pins 14 and 15 is {uart.UART0}.")
    if not settings.panel.saved:
        lines.append("No panel has been saved, so these are the default pins.")
    return "\n".join(lines)


def _plug_table(settings: Settings) -> str:
    rows = plugs(settings)
    width = max((len(name) for name, _ in rows), default=0)
    return "\n".join(f"{name:{width}}  {inert(place)}" for name, place in rows)
