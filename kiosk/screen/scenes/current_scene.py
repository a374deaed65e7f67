"""Picks the scene that a view calls for, and draws it.

Only the title page is imported at the start. The rest load with the first prefetch.
"""

from functools import partial

from msgspec.structs import replace

from kiosk.cabinet.state import Asking, Mode
from kiosk.screen import kept_layer
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown


def draw(canvas: Canvas, shown: Shown) -> None:
    """Draws any mode but attract, which keeps a sequence of its own."""
    from kiosk.screen.scenes import (
        cash_out,
        game_over,
        help_pages,
        lobby,
        player_pages,
        service,
    )
    from kiosk.screen.scenes.scene_loader import draw_table
    from kiosk.screen.widgets import bottom_bar, celebration, notice_sign

    view = shown.view
    if view.page:
        service.draw(canvas, view, view.page)
        return
    if celebration.covers_the_table(canvas, shown):
        celebration.draw(canvas, shown, ())
        return
    winning_cards = []
    if view.menu:
        player_pages.draw(canvas, view.menu, view.prompt)
    elif view.mode is Mode.LOBBY:
        lobby.draw(canvas, shown)
    elif view.mode is Mode.GAME_OVER:
        game_over.draw(canvas, view)
    elif view.receipt:
        cash_out.draw(canvas, view.receipt, view.mistakes)
    elif view.help_page is not None:
        help_pages.draw(canvas, shown)
    elif shown.count:  # only the meters change with each frame
        uncounted = replace(shown, view=replace(view, win=0, credits=0))
        winning_cards = kept_layer.draw(
            canvas, "table", uncounted, partial(draw_table, shown=shown)
        )
    else:
        winning_cards = draw_table(canvas, shown)
    bottom_bar.draw(canvas, view)
    if view.notice and view.asking is not Asking.STILL_THERE:
        notice_sign.draw(canvas, notice_sign.clear_of_the_cards(canvas), view.notice)
    celebration.draw(canvas, shown, winning_cards)
