import pytest

from kiosk.settings.document import Document
from kiosk.settings.load import settings_from
from kiosk.terminal.page import Page
from kiosk.terminal.style import Style, width_of
from tests import extremes
from tests.rig import EVERY_GAME

SETTINGS = settings_from(Document("cabinet.toml", ""))
FANCY = Style(moves_cursor=True, colour=True, signs=True)


def page_of(cabinet, width=80, height=24, style=FANCY):
    """The text, which must fit and end with the keys."""
    lines = Page(SETTINGS, style, True, width, height).lines(cabinet.view)
    assert len(lines) <= height
    assert max(map(width_of, lines)) < width
    assert lines[-1].endswith("[q] Quit")
    return "\n".join(lines)


def assert_every_card_shows(cabinet, **size):
    page, shown = page_of(cabinet, style=Style(), **size), cabinet.shown
    words = iter(page.replace("|", " ").replace("*", " ").split())
    hands = filter(None, [shown["dealer"], *shown["hands"]])
    assert all(card in words for hand in hands for card in hand["cards"]), page


@pytest.mark.parametrize("game", EVERY_GAME)
def test_every_games_pages_fit_80_by_24_with_nothing_left_out(make_cabinet, game):
    cabinet = make_cabinet(game=game).insert(9_999_999)
    guide = cabinet.view.game.help()
    for step in (lambda: cabinet.press("deal"), cabinet.finish_round):
        step()
        assert_every_card_shows(cabinet)
        assert all(hand in page_of(cabinet) for hand, _, _ in guide.pays)
    rules = " ".join(page_of(cabinet.choose("Help")).split())
    assert all(rule in rules for rule in guide.rules)
    pays = page_of(cabinet.choose("Pays"))
    assert all(f"{hand}: {pay}" in pays for hand, _, pay in guide.pays)
    assert "4. Five-Card Draw" in page_of(cabinet.choose("Back", "Games"))
    assert "Attendant pay No. 1" in page_of(cabinet.press("cash_out"))


@pytest.mark.parametrize("width", [80, 50])
@pytest.mark.parametrize("play", extremes.ROUNDS)
def test_extreme_rounds_keep_every_card(make_cabinet, play, width):
    cabinet = make_cabinet(extremes.TOML).insert(1000)
    play(cabinet)
    assert_every_card_shows(cabinet, width=width)


def test_free_play_from_attract_to_the_high_scores(make_cabinet):
    cabinet = make_cabinet("[cabinet]\nfree_play = true")
    assert "Coin" not in page_of(cabinet)
    cabinet.open("jacks-or-better").stack("Js Jd Jc 7h 9s 3d 4d")
    cabinet.press("deal", "hold1", "hold2", "hold3", "draw", "cash_out", "hold3", "deal")
    assert "Your initials: B[A]_" in page_of(cabinet)
    over = page_of(cabinet.press("deal", "deal"))
    assert "1. BAA 102" in over
    assert over.endswith("[space] Play again  [q] Quit")
