"""Home Assistant's core with its MQTT integration, run by its own Python.

It answers each line of JSON on standard input with one on standard output.
"""

import asyncio
import json
import logging
import sys
from typing import Any

from homeassistant import bootstrap, config_entries, const, core, loader
from homeassistant.core_config import async_process_ha_core_config
from homeassistant.helpers.template import Template
from homeassistant.setup import async_setup_component
from homeassistant.util.yaml import parse_yaml


class HomeAssistant(logging.Handler):
    def __init__(self, folder: str) -> None:
        super().__init__(logging.WARNING)
        self._hass = core.HomeAssistant(folder)
        self._complaints: list[str] = []
        self._notifications: list[str] = []
        self._events: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self._complaints.append(f"{record.name}: {self.format(record)}")

    async def start(self, host: str, port: int, automation: str) -> str:
        hass = self._hass
        hass.config.skip_pip = True
        loader.async_setup(hass)
        hass.config_entries = config_entries.ConfigEntries(hass, {})
        await bootstrap.async_load_base_functionality(hass)
        await async_process_ha_core_config(hass, {})
        await async_setup_component(hass, "homeassistant", {})
        for part in ("http", "file_upload"):  # so that it opens no port of its own
            hass.config.components.add(part)
        hass.services.async_register("notify", "notify", self._notify)  # in place of a phone
        hass.bus.async_listen(const.EVENT_STATE_CHANGED, self._note_event)
        await async_setup_component(hass, "automation", {"automation": [parse_yaml(automation)]})
        if not hass.config_entries.async_entries("mqtt"):
            flows = hass.config_entries.flow
            flow = await flows.async_init("mqtt", context={"source": "user"})
            other = {"set_client_cert": False, "set_ca_cert": "off"}
            answers = {"broker": host, "port": port, "other_settings": other}
            await flows.async_configure(flow["flow_id"], answers)
        await async_setup_component(hass, "mqtt", {})
        await hass.async_start()
        logging.getLogger().addHandler(self)
        return str(const.__version__)

    async def states(self) -> dict[str, str]:
        return {each.entity_id: each.state for each in self._hass.states.async_all()}

    async def call(self, action: str, data: dict[str, Any]) -> None:
        await self._hass.services.async_call(*action.split("."), data, blocking=True)

    async def dashboard(self, text: str) -> tuple[str, list[str]]:
        """Its table as Markdown, and the entities that it names."""
        table, card = parse_yaml(text)["views"][0]["cards"]
        return Template(table["content"], self._hass).async_render(), card["entities"]

    async def heard(self) -> dict[str, list[str]]:
        return {
            "notifications": self._notifications,
            "events": self._events,
            "complaints": self._complaints,
        }

    async def stop(self) -> None:
        await self._hass.async_stop()

    async def _notify(self, call: Any) -> None:
        self._notifications.append(call.data["message"])

    async def _note_event(self, change: Any) -> None:
        old, new = change.data["old_state"], change.data["new_state"]
        if (
            old
            and new
            and new.domain == "event"
            and const.STATE_UNAVAILABLE not in (old.state, new.state)
        ):
            self._events.append(new.attributes["text"])


async def main() -> None:
    home = HomeAssistant(sys.argv[1])
    while line := await asyncio.to_thread(sys.stdin.readline):
        name, *arguments = json.loads(line)
        print(json.dumps(await getattr(home, name)(*arguments)), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
