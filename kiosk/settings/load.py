"""From a file to Settings."""

import contextlib
import re
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hardware.pins import Level
from hardware.protocols import PROTOCOL_WARNINGS
from hardware.switch.settings import Switch
from kiosk.cabinet.coach_types import CoachMode
from kiosk.cabinet.state import Speed
from kiosk.cards.misspellings import pick_game
from kiosk.engine.catalogue import MOST_GAMES, PLUGIN_WARNINGS, read_games
from kiosk.engine.game import Game
from kiosk.errors import InputError, spelling
from kiosk.fields import (
    Fields,
    Problem,
    Problems,
    choice,
    flag,
    list_of,
    number,
    text,
    whole,
)
from kiosk.languages import language_code
from kiosk.money import MOST_COIN_CREDITS, Currency
from kiosk.settings.acceptors import read_acceptors
from kiosk.settings.cabinet_name import LONGEST_CABINET_NAME, read_id
from kiosk.settings.card_pictures import read_card_pictures
from kiosk.settings.claims import Claims
from kiosk.settings.document import Document
from kiosk.settings.encoders import without_switch_keys
from kiosk.settings.hopper import read_hopper
from kiosk.settings.model import CabinetSettings, Settings, SoundSettings
from kiosk.settings.panel import read_panel
from kiosk.settings.screen import WEEK, read_screen


def load(path: Path | None) -> Settings:
    """The defaults, if there is no path. Raises InputError with one line for each fault."""
    return settings_from(Document.read(path) if path else Document("the defaults", ""))


def settings_from(document: Document, edited: Mapping[str, object] | None = None) -> Settings:
    """`edited` stands in for what the document says."""
    problems = Problems()
    root = Fields(document.parse() if edited is None else edited, problems)
    settings = read_settings(root, Path(document.name).parent)
    plugins = (*PLUGIN_WARNINGS, *PROTOCOL_WARNINGS)
    if problems.faults:
        lines = [document.describe(_redirected(fault, problems)) for fault in problems.faults]
        if problems.full:
            lines.append("...and perhaps more")
        raise InputError("\n".join([*lines, *plugins]))
    return replace(settings, warnings=(*plugins, *map(document.describe, problems.warnings)))


def read_settings(root: Fields, folder: Path = Path()) -> Settings:
    """Paths in the settings are taken from `folder`."""
    cabinet, game_tables = root.table("cabinet"), root.table("games")
    games = read_games(game_tables, cabinet)
    panel, keys = read_panel(root.table("panel"), key_table := root.table("keys"))
    settings = Settings(
        games=games,
        lobby=_read_lobby(cabinet, games, game_tables),
        card_pictures=read_card_pictures(games, game_tables, folder),
        cabinet=_read_cabinet(cabinet),
        panel=panel,
        screen=read_screen(root.table("screen"), folder),
        sound=_read_sound(root.table("sound")),
        keys=keys,
        acceptors=(acceptors := read_acceptors(root, claims := Claims(panel, keys))),
        hopper=read_hopper(root, claims, acceptors),
        door=_read_door(root, claims),
        folder=folder,
        **_read_pin_hashes(root.table("service")),
    )
    lights = root.table("lights")
    if "lights" in root and not root.has_fault("lights"):
        from kiosk.settings.lights import read_lights

        settings = replace(settings, lights=read_lights(lights, claims))
    if "room" in root:
        from kiosk.settings.room import read_room

        settings = replace(settings, room=read_room(root, folder))
    else:
        root.table("room")  # so that a misspelling of it is known for one
    root.finish("section")
    return replace(settings, keys=without_switch_keys(key_table, keys, panel, settings.switches))


def _redirected(fault: Problem, problems: Problems) -> Problem:
    """A good key under the wrong heading needs moving, not another spelling."""
    if not fault.stray or len(fault.path) > 2:
        return fault
    key = spelling(str(fault.path[-1]))
    homes = [
        f"[{'.'.join(map(str, home))}]"
        for *home, asked in problems.asked
        if (len(home) == 1 or home == ["panel", "buttons"]) and spelling(str(asked)) == key
    ]
    if homes:
        return replace(fault, message=f"belongs under {' or '.join(homes)}; move it there")
    return fault


def _read_lobby(cabinet: Fields, games: Mapping[str, Game], tables: Fields) -> tuple[str, ...]:
    names: list[str] = []
    listed = cabinet.get("games", list_of(text(100), MOST_GAMES), tuple(games))
    if not listed:
        cabinet.fault("games", "lists no game; name at least one, or remove the line to have all")
    for written in listed:
        try:
            name = pick_game(written, games)
        except InputError as error:
            if written not in tables:  # else its own table has been named already
                (cabinet.warn if PLUGIN_WARNINGS else cabinet.fault)("games", str(error))
            continue
        if name in names:
            cabinet.fault("games", f"lists {name} twice; keep one")
        names.append(name)
    if listed and not names and not cabinet.problems.faults:
        cabinet.fault("games", "lists no game that has loaded; name one, or remove the line")
    return tuple(names)


def _read_cabinet(fields: Fields) -> CabinetSettings:
    default = CabinetSettings()
    symbol = fields.get("currency", text(8), None)
    credit_value = fields.get("credit_value", number(Decimal("0.0001"), 1_000_000, 4), None)
    if re.fullmatch(r"[1-9][0-9]{0,2}\.000", written := str(credit_value)):
        small, large = written.removesuffix(".000"), written.replace(".", "")
        fields.warn(
            "credit_value", f"{written} is read as {small}; if you mean {large}, write that"
        )
    for key, partner in (("currency", "credit_value"), ("credit_value", "currency")):
        if key in fields and partner not in fields:
            fields.warn(key, f"shows no money until {partner} is set too")
    settings = CabinetSettings(
        id=fields.get("id", read_id, default.id),
        language=fields.get("language", language_code, default.language),
        name=fields.get("name", text(LONGEST_CABINET_NAME), default.name),
        free_play=fields.get("free_play", flag, default.free_play),
        credit_limit=fields.get("credit_limit", whole(1, MOST_COIN_CREDITS), None),
        locked=fields.get("locked", flag, default.locked),
        lock_for_attendant=fields.get("lock_for_attendant", flag, default.lock_for_attendant),
        attract_after=float(
            fields.get("attract_after", number(Decimal("0.1"), WEEK), default.attract_after)
        ),
        speed=fields.get("speed", choice("speed", Speed), default.speed),
        currency=Currency(symbol, credit_value) if symbol and credit_value else None,
        coach=fields.get("coach", _coach, default.coach),
    )
    fields.finish()
    return settings


def _read_door(root: Fields, claims: Claims) -> Switch | None:
    fields = root.table("door")
    if "door" not in root or root.has_fault("door"):
        return None
    switch = Switch.read(fields, usually=Level.HIGH)
    for key, pin in switch.pins.items():
        claims.pin(fields, key, pin)
    claims.control(fields, switch, "the door")
    fields.finish()
    return switch


def _read_sound(fields: Fields) -> SoundSettings:
    default = SoundSettings()
    settings = SoundSettings(
        volume=fields.get("volume", whole(0, 100), default.volume),
        in_attract=fields.get("in_attract", flag, default.in_attract),
        card=fields.get("card", text(80), default.card),
    )
    fields.finish()
    return settings


def _read_pin_hashes(fields: Fields) -> dict[str, Any]:
    hashes = {key: fields.get(key, _pin_hash, None) for key in ("pin_hash", "attendant_pin_hash")}
    if "attendant_pin_hash" in fields and "pin_hash" not in fields:
        fields.warn(
            "attendant_pin_hash", "does nothing until the operator has a PIN; run kiosk pin"
        )
    fields.finish()
    return hashes


def _coach(value: object) -> CoachMode:
    with contextlib.suppress(InputError):
        return CoachMode.HINTS if flag(value) else CoachMode.OFF
    return choice("coach", CoachMode)(value)


def _pin_hash(value: object) -> str:
    """The value is never quoted back, as it may be the PIN itself."""
    written = value.strip().lower() if isinstance(value, str) else ""
    if not re.fullmatch(r"scrypt\$[0-9a-f]{32}\$[0-9a-f]{64}", written):
        raise InputError(
            "is not as the service menu wrote it; delete the line and set the PIN again"
        )
    return written
