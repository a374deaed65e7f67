"""One module for each thing that can fill the screen.

Only the front page is imported at the start. The rest load with the first look ahead.
"""

from kiosk.cabinet.state import Mode
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown


def draw(canvas: Canvas, shown: Shown) -> None:
    """Any mode but attract, which keeps a programme of its own."""
    from kiosk.screen.scenes import cash_out, game_over, help_pages, lobby, service
    from kiosk.screen.scenes.games import scene_of
    from kiosk.screen.widgets import celebration, console

    view = shown.view
    if view.page:
        service.draw(canvas, view, view.page)
        return
    if celebration.covers_the_table(canvas, shown):
        celebration.draw(canvas, shown, ())
        return
    winning_cards = []
    if view.mode is Mode.LOBBY:
        lobby.draw(canvas, shown)
    elif view.mode is Mode.GAME_OVER:
        game_over.draw(canvas, view)
    elif view.receipt:
        cash_out.draw(canvas, view.receipt)
    elif view.help_page is not None:
        help_pages.draw(canvas, shown)
    else:
        winning_cards = scene_of(view.game_on_table).draw(canvas, shown)
    console.draw(canvas, view)
    celebration.draw(canvas, shown, winning_cards)
