"""A row of buttons under the game, for a touch screen: those of the panel that are not Holds."""

from pygame import FRect

from kiosk.buttons import Button
from kiosk.cabinet.view import View
from kiosk.screen.canvas import Canvas
from kiosk.screen.widgets import mock_panel
from kiosk.text import tr

HEIGHT, TOP, BUTTON_HEIGHT = 140, 22, 108


def draw(canvas: Canvas, view: View) -> None:
    """Hit and Stay are left out, as they always have soft keys."""
    pen, grid, theme = canvas.pen, canvas.grid, canvas.theme
    canvas.put(mock_panel.background(pen, grid.width, HEIGHT), topleft=(0, grid.height))
    names = dict(view.button_names)
    dealing = Button.DRAW if Button.DRAW in names and Button.DEAL not in names else Button.DEAL
    for button, lens, column, span in (
        (Button.CASH_OUT, theme.cash_out_lens, 0, 1),
        (Button.BET, theme.bet_lens, 1, 1),
        (Button.MAX_BET, theme.bet_lens, 2, 1),
        (dealing, theme.deal_lens, 3.5, 2),
    ):
        box = FRect(0, grid.height + TOP, grid.span(span), BUTTON_HEIGHT)
        box.centerx, words = grid.column(column), _label(button, names.get(button, "")).upper()
        canvas.put(
            mock_panel.button(pen, box.size, words, lens, button in names), center=box.center
        )
        canvas.touchable(box, button)


def _label(button: Button, does: str) -> str:
    """Prompts name the button, so it keeps its name beside what it does. Draw needs none."""
    if does in ("", button.caption, Button.DRAW.caption):
        return does or button.caption
    return tr("{button}: {does}", button=button.caption, does=does)
