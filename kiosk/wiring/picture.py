"""The header as an SVG, with a label on each pin that is in use."""

import textwrap
from collections.abc import Iterator
from xml.etree.ElementTree import Element, indent, tostring

from kiosk.settings.model import Settings
from kiosk.wiring.connections import Connection, ConnectionKind, connections, plugs
from kiosk.wiring.header import GROUND, HIGH_POWER, LOW_POWER, PINS, ROWS

WIDTH, MARGIN, LINE = 720, 24, 22
MIDDLE, PITCH, RADIUS = WIDTH // 2, 32, 12
NAME_AT, WIRE_FROM, LABEL_AT = 46, 112, 150  # out from the middle
TITLE_LETTERS, LINE_LETTERS = 36, 76
INK, FAINT, PAPER, PLASTIC, UNUSED = "#1c1f24", "#6b7280", "#ffffff", "#23262b", "#d5d9df"
SUPPLIES = {LOW_POWER: "#ffd9a0", HIGH_POWER: "#ffb3ad", GROUND: "#000000"}
COLOURS = {
    ConnectionKind.SWITCH: "#1565c0",
    ConnectionKind.LAMP: "#b45309",
    ConnectionKind.COIN: "#15803d",
    ConnectionKind.INHIBIT: "#8e24aa",
}
BEARINGS = "Seen from above, the SD card's end at the top. Pins take 3.3 V at most."


def header_svg(settings: Settings) -> str:
    wires = connections(settings)
    parts, y = [], MARGIN
    for line in textwrap.wrap(settings.cabinet.name, TITLE_LETTERS):
        y += LINE
        parts.append(_text(line, MIDDLE, y, "middle", font_size=22, font_weight="bold"))
    parts.append(_text(BEARINGS, MIDDLE, y + LINE, "middle", fill=FAINT))
    y += 2 * LINE
    height = PITCH * len(ROWS) + 8
    body = {"x": MIDDLE - PITCH - 4, "y": y, "width": 2 * PITCH + 8, "height": height}
    parts.append(_tag("rect", **body, rx=6, fill=PLASTIC))
    for position in PINS:
        parts += _pin(position, wires, y + 4 + PITCH // 2 + PITCH * ((position - 1) // 2))
    y += height + LINE // 2
    for kind in ConnectionKind:
        if any(wire.kind is kind for wire in wires):
            y += LINE
            parts.append(_tag("circle", cx=MARGIN + 7, cy=y - 5, r=7, fill=COLOURS[kind]))
            parts.append(_text(f"Goes to {kind.value}", MARGIN + LINE, y, "start"))
    for name, place in plugs(settings):
        for line in textwrap.wrap(f"{name}: {place}", LINE_LETTERS):
            y += LINE
            parts.append(_text(line, MARGIN, y, "start"))
    size = {"width": WIDTH, "height": y + MARGIN}
    svg = _tag(
        "svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {WIDTH} {y + MARGIN}", **size
    )
    svg.attrib |= {"font-family": "sans-serif", "font-size": "14", "fill": INK}
    svg.extend([_tag("rect", **size, fill=PAPER), *parts])
    indent(svg)
    return tostring(svg, encoding="unicode") + "\n"


def _pin(position: int, wires: list[Connection], y: int) -> Iterator[Element]:
    pin = PINS[position]
    side, anchor = (-1, "end") if position % 2 else (1, "start")
    x, baseline = MIDDLE + side * PITCH // 2, y + 5
    here = [wire for wire in wires if wire.pin == pin]
    colour = COLOURS[here[0].kind] if here else SUPPLIES.get(str(pin), UNUSED)
    figures = PAPER if here or pin == GROUND else INK
    yield _tag("circle", cx=x, cy=y, r=RADIUS, fill=colour, stroke=UNUSED)
    yield _text(str(position), x, y + 4, "middle", font_size=12, fill=figures)
    name = pin if isinstance(pin, str) else f"GPIO {pin}"
    yield _text(name, MIDDLE + side * NAME_AT, baseline, anchor, fill=INK if here else FAINT)
    if here:
        wire = f"M{MIDDLE + side * WIRE_FROM} {y}H{MIDDLE + side * (LABEL_AT - 8)}"
        yield _tag("path", d=wire, stroke=colour, stroke_width=3)
        label = ", ".join(wire.name for wire in here)
        yield _text(
            label, MIDDLE + side * LABEL_AT, baseline, anchor, fill=colour, font_weight="bold"
        )


def _tag(name: str, **attributes: object) -> Element:
    return Element(name, {key.replace("_", "-"): str(value) for key, value in attributes.items()})


def _text(words: str, x: int, y: int, anchor: str, **style: object) -> Element:
    element = _tag("text", x=x, y=y, text_anchor=anchor, **style)
    element.text = words
    return element
