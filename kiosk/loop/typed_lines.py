"""What a line means when a person types or pipes it to the terminal."""

from collections.abc import Mapping

from kiosk.buttons import Button
from kiosk.cabinet.inputs import MOCK_SOURCE, Insert, Press
from kiosk.errors import pick, spelling
from kiosk.loop import script
from kiosk.money import CREDIT
from kiosk.settings.model import COIN_KEY, COIN_KEY_CREDITS, FULLSCREEN_KEY, QUIT_KEY


def parse(keys: Mapping[str, str], line: str) -> list[script.Instruction]:
    """What a line of keys, button names or a script command means. An empty one is Deal."""
    if not line.strip():
        return [Press(Button.DEAL)]
    first, rest = script.words_of(line)
    if spelling(first) in script.EXAMPLES and (rest or spelling(first) != COIN_KEY):
        return script.parse(line)
    actions = {name: name for name in (*Button, COIN_KEY)} | {QUIT_KEY: "quit", "quit": "quit"}
    actions |= {key: action for action, key in keys.items() if action != FULLSCREEN_KEY}
    names: list[str] = []
    for word in f"{first} {rest}".replace(",", " ").lower().split():
        # Only digits: the letters of a slip such as "miss" would each press a button.
        run_together = word.isdigit() and all(digit in actions for digit in word)
        names += list(word) if run_together else [pick("key", word, actions)]
    return [_instruction(actions[name]) for name in names]


def _instruction(action: str) -> script.Instruction:
    if action == COIN_KEY:
        return Insert(COIN_KEY_CREDITS * CREDIT, MOCK_SOURCE)
    return script.Quit() if action == "quit" else Press(Button(action))
