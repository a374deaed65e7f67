"""The scene: the title and the pays over the cards, with the pay that is in play lit."""

from pygame import FRect

from kiosk.plugin import Canvas, Cards, Scene, Shown, Theme, face_up, parse_cards, tr
from red_dog.rules import BY_SPREAD, WIDE_SPREAD, RedDog, spread

PAYS = {**BY_SPREAD, max(BY_SPREAD) + 1: WIDE_SPREAD}


class RedDogScene(Scene[RedDog]):
    def draw_backdrop(self, canvas: Canvas) -> None:
        canvas.backdrop(canvas.theme.gamble_backdrop)

    def draw_header(self, canvas: Canvas, shown: Shown, area: FRect) -> FRect:
        theme, width = canvas.theme, area.width / len(PAYS)
        box = canvas.write(self.game.title, 130, theme.highlight, area.width, midtop=area.midtop)
        top, in_play = box.bottom, min(_spread_shown(shown), max(PAYS))
        for place, (ranks, times) in enumerate(PAYS.items()):
            if ranks in BY_SPREAD:
                words = tr("Spread {n} pays {times}", n=ranks, times=times)
            else:
                words = tr("Wider pays {times}", times=times)
            colour = theme.accent if ranks == in_play else theme.text
            middle = area.left + (place + 0.5) * width
            box = canvas.write(words, 52, colour, width - 20, midtop=(middle, top))
        return FRect(area.left, box.bottom, area.width, area.bottom - box.bottom)

    def cloth(self, theme: Theme) -> tuple[str, ...]:
        return theme.main_cloth

    def emblem(self) -> Cards:
        return parse_cards("3c 8h Kd")


def _spread_shown(shown: Shown) -> int:
    cards = face_up(shown.table.hands[0]) if shown.table else ()
    return spread(cards[0], cards[-1]) if cards else 0
