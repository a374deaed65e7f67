"""The cabinet's state as explicit JSON. The ledger's format version covers these keys too."""

import json
from collections.abc import Callable
from typing import Any

from kiosk.cabinet.state import AttendantPay, Mode, Speed, State
from kiosk.cards.card import cards_text, parse_cards
from kiosk.errors import InputError
from kiosk.games.interface import Game
from kiosk.games.play import Play, replay


def encode(state: State, id_of: Callable[[Game], int]) -> str:
    play = state.play
    saved = {
        "mode": state.mode,
        "game": state.game,
        "credits": state.credits,
        "bet": state.bet,
        "win": state.win,
        "play": play
        and {
            "rules": id_of(play.game),
            "bet": play.bet,
            "cards": cards_text(play.cards),
            "moves": play.moves,
        },
        "play_was_stacked": state.play_was_stacked,
        "rounds_dealt": state.rounds_dealt,
        "stacked": cards_text(state.stacked),
        "pay": state.pay and {"number": state.pay.number, "amount": state.pay.amount},
        "pays_booked": state.pays_booked,
        "speed": state.speed,
        "help_page": state.help_page,
        "key_page": state.key_page,
        "lobby_path": state.lobby_path,
    }
    return json.dumps(saved, separators=(",", ":"))


def decode(text: str, game_of: Callable[[int], Game]) -> State:
    """Raises ValueError if the text is not a saved state."""
    try:
        saved = json.loads(text)
        pay = saved["pay"]
        return State(
            mode=Mode(saved["mode"]),
            game=str(saved["game"]),
            credits=_count(saved["credits"]),
            bet=_count(saved["bet"]),
            win=_count(saved["win"]),
            play=saved["play"] and _play(saved["play"], game_of),
            play_was_stacked=bool(saved["play_was_stacked"]),
            rounds_dealt=_count(saved["rounds_dealt"]),
            stacked=parse_cards(saved["stacked"]),
            pay=pay and AttendantPay(_count(pay["number"]), _count(pay["amount"])),
            pays_booked=_count(saved["pays_booked"]),
            speed=saved["speed"] and Speed(saved["speed"]),
            help_page=saved["help_page"],
            key_page=_count(saved["key_page"]),
            lobby_path=tuple(saved["lobby_path"]),
        )
    except (ValueError, KeyError, TypeError, AttributeError, InputError) as error:
        raise ValueError(f"the saved state cannot be read ({error})") from None


def _play(saved: dict[str, Any], game_of: Callable[[int], Game]) -> Play:
    game = game_of(saved["rules"])
    return replay(game, _count(saved["bet"]), parse_cards(saved["cards"]), tuple(saved["moves"]))


def _count(value: object) -> int:
    if type(value) is not int or value < 0:
        raise ValueError(f"{value!r} is not a count")
    return value
