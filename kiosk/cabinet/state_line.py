"""A view as the `state` line gives it. These keys are public and never change."""

import json

from kiosk.buttons import HOLDS
from kiosk.cabinet.page_content import Page
from kiosk.cabinet.player_page import PlayerPage
from kiosk.cabinet.view import View
from kiosk.cards.card import cards_text
from kiosk.engine.table import Hand, Table
from kiosk.money import credits_json


def state_line(view: View) -> str:
    keys = zip(HOLDS, view.keys, strict=True)
    return json.dumps(
        {
            "mode": view.mode,
            "game": view.game.name,
            "credits": credits_json(view.credits),
            "bet": credits_json(view.bet),
            "win": credits_json(view.win),
            "in_round": view.in_round,
            "lit": view.lit,
            "soft_keys": {button: key.label for button, key in keys if key.lit},
            **table_json(view.table),
            "faults": view.faults,
        }
        | ({"coach": said} if (said := view.remark or view.accuracy or view.game_return) else {})
        | ({"locked": True} if view.locked else {})
        | _wager_json(view)
        | ({"page": _page(view.page)} if view.page else {})
        | _player_json(view)
    )


def _wager_json(view: View) -> dict[str, object]:
    keys: dict[str, object] = {}
    if view.pool is not None:
        keys["progressive"] = credits_json(view.pool)
    if view.side_bets is not None:
        keys["side_bets"] = {name: credits_json(amount) for name, amount in view.side_bets}
    return keys


def _player_json(view: View) -> dict[str, object]:
    keys = {
        "player": view.player,
        "lesson": view.lesson,
        "notice": view.notice and [view.notice.title, *view.notice.lines],
        "page": view.menu and _player_page(view.menu),
    }
    return {name: value for name, value in keys.items() if value}


def _player_page(page: PlayerPage) -> dict[str, object]:
    cells = (row for panel in page.panels for row in panel.rows)
    rows = [[cell if isinstance(cell, str) else cards_text(cell) for cell in row] for row in cells]
    text = (*page.text, page.letters.text) if page.letters else page.text
    words = {"title": page.title, "text": text, "message": page.prompt}
    return {**words, "rows": rows, "selected": None}


def table_json(table: Table | None) -> dict[str, object]:
    return {
        "hands": [_hand(hand) for hand in table.hands] if table else [],
        "dealer": {"cards": card_names(table.dealer)} if table and table.dealer else None,
    }


def card_names(hand: Hand) -> list[str]:
    return [str(dealt.card) if dealt.card else "??" for dealt in hand.cards if dealt]


def _hand(hand: Hand) -> dict[str, object]:
    held = [place + 1 for place in sorted(hand.held)]
    total = {} if hand.total is None else {"total": hand.total}
    return {"cards": card_names(hand), "held": held, "result": hand.result, **total}


def _page(page: Page) -> dict[str, object]:
    rows = [row.cells for row in page.rows]
    selected = None if page.selected is None else rows[page.selected][0]
    words = {"title": page.title, "text": page.text, "message": page.message}
    return {**words, "rows": rows, "selected": selected}
