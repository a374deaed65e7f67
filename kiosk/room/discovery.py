"""The message that makes a cabinet a device in Home Assistant. The entities' ids are public."""

import re
from collections.abc import Collection, Iterable

from kiosk.ledger.event_reader import EVENT_KINDS
from kiosk.room import topics
from kiosk.settings.cabinet_name import USUAL_NAME
from kiosk.settings.room import RoomCommand

Entity = dict[str, object]

_AMOUNT: Entity = {"unit_of_measurement": "credits", "state_class": "measurement"}
_METER: Entity = _AMOUNT | {"state_class": "total"}
_SENSORS: dict[str, tuple[str, str, Entity]] = {
    "credits": ("Credits", "poker-chip", _AMOUNT),
    "cash_box": ("Cash box", "safe", _AMOUNT),
    "hopper_level": ("Hopper level", "cup", _AMOUNT),
    "owed": ("Pays owed", "hand-coin", _AMOUNT),
    "pending": ("Payouts in doubt", "help-circle-outline", _AMOUNT),
    "coin_in": ("Coin in", "cash-plus", _METER),
    "cash_out": ("Cash out", "cash-minus", _METER),
    "wagered": ("Wagered", "counter", _METER),
    "won": ("Won", "trophy", _METER),
    "games_played": ("Games played", "cards-playing", {"state_class": "total"}),
    "mode": ("Mode", "state-machine", {}),
    "game": ("Game", "cards", {}),
}
_FAULTS = "{{ (value_json.faults | join(' ') or 'No faults') | truncate(250) }}"
# Events are sent at least once and in order, so one that is no later than the last is a repeat.
_NEW_EVENT = (
    "{% if value_json.sequence > this.attributes.get('sequence', 0)"
    " or value_json.at > this.attributes.get('at', 0) %}"
    "{{ dict(value_json, event_type=value_json.kind) | to_json }}{% endif %}"
)
_CONTROLS: dict[RoomCommand, Entity] = {
    RoomCommand.LOCK: {
        "platform": "lock",
        "name": "Lock",
        "state_locked": "True",
        "state_unlocked": "False",
    },
    RoomCommand.FREE_PLAY: {
        "platform": "switch",
        "name": "Free play",
        "state_on": "True",
        "state_off": "False",
    },
    RoomCommand.VOLUME: {
        "platform": "number",
        "name": "Volume",
        "icon": "mdi:volume-high",
        "min": 0,
        "max": 100,
        "mode": "slider",
    },
}


def device(
    cabinet: str, name: str, allow: Collection[RoomCommand], jackpots: Iterable[str]
) -> dict[str, object]:
    entities = {key: _sensor(f"value_json.{key}", *about) for key, about in _SENSORS.items()}
    for game in jackpots:
        pool = f"value_json.get('progressives', {{}})['{game}']"
        entities[f"jackpot_{game}"] = _sensor(pool, f"Jackpot {game}", "crown", _AMOUNT)
    entities["faults"] = _sensor("", "Faults", "alert", {"value_template": _FAULTS})
    entities["tilt"] = _problem("Tilt", "value_json.faults | length > 0")
    entities["hopper_low"] = _problem("Hopper low", "value_json.hopper_low")
    entities["event"] = {
        "platform": "event",
        "name": "Event",
        "state_topic": topics.of(cabinet, topics.EVENTS),
        "qos": 1,
        "event_types": EVENT_KINDS,
        "value_template": _NEW_EVENT,
    }
    for command in allow:
        entities[command] = _CONTROLS[command] | {
            "command_topic": topics.of(cabinet, topics.SET, command),
            "value_template": f"{{{{ (value_json.settings or {{}}).get('{command}') }}}}",
        }
    for key, entity in entities.items():
        plain = re.sub("[^a-z0-9]+", "_", f"{topics.ROOT} {cabinet} {key}".lower())
        entity["unique_id"] = f"{topics.ROOT}/{cabinet}/{key}"
        entity["default_entity_id"] = f"{entity['platform']}.{plain}"
    # A platform alone removes a control that was allowed before.
    removed: dict[str, Entity] = {
        c: {"platform": e["platform"]} for c, e in _CONTROLS.items() if c not in allow
    }
    return {
        "device": {
            "identifiers": [f"{topics.ROOT}/{cabinet}"],
            "name": f"{name} {cabinet}" if name == USUAL_NAME else name,
            "model": USUAL_NAME,
            "serial_number": cabinet,
        },
        "origin": {"name": USUAL_NAME},
        "availability_topic": topics.of(cabinet, topics.ONLINE),
        "state_topic": topics.of(cabinet, topics.STATE),
        "components": {**entities, **removed},
    }


def _sensor(value: str, name: str, icon: str, more: Entity) -> Entity:
    template = f"{{{{ {value} | default(None) }}}}"
    entity = {"platform": "sensor", "name": name, "icon": f"mdi:{icon}", "value_template": template}
    return entity | more


def _problem(name: str, value: str) -> Entity:
    return {
        "platform": "binary_sensor",
        "name": name,
        "device_class": "problem",
        "value_template": f"{{{{ {value} }}}}",
        "payload_on": "True",
        "payload_off": "False",
    }
