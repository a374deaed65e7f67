from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from kiosk import coach
from kiosk.buttons import Button
from kiosk.cabinet.inputs import Press
from kiosk.cabinet.page_content import LargeText, Page, Row
from kiosk.cabinet.step import step
from kiosk.settings.document import Document
from kiosk.settings.load import settings_from
from kiosk.terminal.style import Style, width_of
from kiosk.terminal.view_layout import ViewLayout
from tests import extremes
from tests.rig import EVERY_GAME, FREE_PLAY, Person, settings_of
from tests.tour import service_views

SETTINGS = settings_from(Document("cabinet.toml", ""))
FANCY = Style(moves_cursor=True, colour=True, signs=True)


def page_of(cabinet, width=80, height=24, style=FANCY):
    """The text, which must fit and end with the keys."""
    lines = ViewLayout(SETTINGS, style, True, width, height).lines(cabinet.view)
    assert len(lines) <= height
    assert max(map(width_of, lines)) < width
    assert lines[-1].endswith("[ctrl-c] Quit" if "Your initials" in "".join(lines) else "[q] Quit")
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
    for act in (lambda: cabinet.press("deal"), cabinet.finish_round):
        act()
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


def service_page_of(cabinet, page, style=FANCY):
    view = extremes.service_view(cabinet, page, faults=("The hopper is empty.",) * 3)
    return page_of(SimpleNamespace(view=view), style=style)


@pytest.mark.parametrize("page", extremes.service_pages().values(), ids=lambda page: page.title)
def test_a_service_page_fits_80_by_24(cabinet, page):
    service_page_of(cabinet, page)
    plain = service_page_of(cabinet, page, Style())
    assert plain.isascii()
    assert all(part in plain for part in (page.title, page.position, *page.headings, "[5] Open"))
    assert sum(line.startswith("> ") for line in plain.split("\n")) == (page.selected is not None)
    assert all(row.cells[1] in plain for row in page.rows)


def test_the_real_menu_loses_no_word(cabinet):
    for view in service_views().values():
        words = page_of(SimpleNamespace(view=view), style=Style(signs=True)).split()
        cells = (cell for row in view.page.rows for cell in row.cells)
        wanted = " ".join([*view.page.text, *cells, view.page.message]).split()
        assert [word for word in wanted if word not in words] == []


def test_ten_recalled_hands_show_with_their_holds_and_pays(cabinet):
    page = service_page_of(cabinet, extremes.recall_of(extremes.ten_hands), Style())
    assert page.count("Ac*  Ad*  Ah*  As*  2c*") == 11
    assert page.count("pays 2000") == 10


def test_a_log_line_cannot_work_the_terminal(cabinet):
    words = "\x1b[2J\x07\r\n\x9b" + "漢" * 90
    page = Page(words, (words,), LargeText(words), (words,), (Row((words, words)),), message=words)
    assert not set(service_page_of(cabinet, page, Style())) & set("\x1b\x07\r\x9b")


def test_an_owners_wide_spaces_and_joined_emoji_are_shown_as_typed(cabinet):
    name = "Ace\u3000👨\u200d🎨\xa0\U0001fae9"
    page = service_page_of(cabinet, Page(name, ("two\nlines",)))
    assert name in page and "two lines" in page


def test_the_coach_offers_a_hint_and_marks_the_keys(make_cabinet):
    cabinet = make_cabinet(FREE_PLAY, game="jacks-or-better").stack("Js Jd 2c 7h 9s").press("deal")
    assert "[b] Hint" in page_of(cabinet)
    [request] = step(cabinet.setup, cabinet.state, Press(Button.BET), cabinet.rng).requests
    page = page_of(cabinet.press("bet").give(coach.answer(request)))
    assert "Best play: hold J♠ J♦" in page
    assert "[1] Hold (best)  [2] Hold (best)  [3] Hold  " in page


def test_a_fault_cannot_work_the_terminal(cabinet):
    view = replace(cabinet.view, faults=("Port \x1b[2Jgone",))
    text = "".join(ViewLayout(SETTINGS, Style(), True).lines(view))
    assert "gone" in text and "\x1b" not in text


def test_a_hundred_hands_are_the_first_and_a_tally_with_the_jackpot(make_cabinet):
    toml = '[games.bonus-poker]\nhands = 100\nprogressive = { hand = "flush", rate = 1 }'
    cabinet = make_cabinet(toml, game="bonus-poker").insert(500).stack("2c 4c 6c 8c Tc")
    page = page_of(cabinet.press("max_bet", "hold1", "hold2", "hold3", "hold4", "hold5"))
    assert "Jackpot 5 " in page and "Bet 500 (100 hands of 5)" in page
    page = page_of(cabinet.press("draw"))
    assert "Flush × 100" in page and "Jackpot of 5 credits won!" in page


@pytest.mark.parametrize("game", ["deuces-wild", "blackjack"])
def test_every_line_of_a_strategy_fits_80_by_24(game):
    person = Person(game=game).choose("Help", "Strategy")
    while True:
        lines = ViewLayout(settings_of(), Style(), False, 80, 24).lines(person.view)
        words = [line.split() for line in lines]
        assert len(lines) <= 24
        for row in person.rows:
            assert " ".join(row).replace("–", "-") in " ".join(map(" ".join, words))
        if "Next" not in person.keys:
            break
        person.choose("Next")
