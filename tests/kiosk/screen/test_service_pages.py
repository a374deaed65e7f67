import math

import pytest

from hardware.signals import Pressed
from kiosk.cabinet.outcome import CabinetEvent
from kiosk.cabinet.page_content import LargeText, Page, Pattern, ReturnBand, Row
from kiosk.screen.scenes.service.return_plot import ticks_for
from kiosk.screen.sound import Speaker
from kiosk.screen.widgets import dealing
from tests import extremes
from tests.tour import HOLD_ALL, NO_PANEL

PAGES = extremes.service_pages()


@pytest.fixture
def sounds(monkeypatch):
    played = []
    monkeypatch.setattr(Speaker, "play", lambda speaker, name: played.append(name))
    return played


def test_every_word_of_a_page_is_shown(proofreader, make_rig):
    page = PAGES["figures"]
    make_rig(screen=NO_PANEL).show_page(page)
    read = " ".join(proofreader.read()).lower()
    parts = (page.title, *page.text, *page.headings, *page.rows[0].cells, page.message, "Open")
    assert [part for part in parts if part.lower() not in read] == []


@pytest.mark.parametrize("play", extremes.ROUNDS)
def test_a_recalled_round_has_every_card(make_rig, monkeypatch, play):
    rig, laid = make_rig(size="320x240", screen=NO_PANEL), []
    monkeypatch.setattr(dealing, "lay", lambda canvas, spot: laid.append(spot.card))
    page = PAGES[f"recall {play.__name__}"]
    rig.show_page(page)
    table, dealt = page.figure.hands, page.figure.dealt
    hands = filter(None, [table.dealer, *(dealt.hands if dealt else ()), *table.hands])
    assert laid == [each.card for hand in hands for each in hand.cards]


def test_a_page_lights_its_keys_takes_touches_and_never_dims(make_rig):
    rig = make_rig(game="jacks-or-better", screen=NO_PANEL).insert(5).play("deal")
    picture = rig.show_page(PAGES["menu"]).pixels
    assert rig.lit == {"hold1", "hold2", "hold3", "hold5"}
    assert (rig.skip(7200).pixels, rig.due) == (picture, math.inf)
    assert rig.click(0.86, 0.97)[0] == Pressed("hold5")


def test_a_test_pattern_has_the_whole_picture_even_during_a_tilt(make_rig):
    rig = make_rig(screen=NO_PANEL)
    rig.faults = ("The hopper is empty.",)
    assert set(rig.show_page(Page("Screen", figure=Pattern.WHITE)).pixels) == {255}


def test_a_win_is_not_celebrated_again_after_the_menu_where_notices_still_sound(sounds, rig):
    rig.stack("Ts Js Qs Ks As").play("max_bet", *HOLD_ALL).begin("draw").wait(1.5)
    assert "win-large" in sounds
    sounds.clear()
    rig.show_page(PAGES["menu"], events=(CabinetEvent.CASHED_OUT,)).wait(1)
    rig.show(()).wait(2)
    assert sounds == ["cash-out"]


@pytest.mark.parametrize(
    "odd", ["", "\0", "a\r\nb\x1b", "\udc80", "🂡漢", "W" * 3000, "word " * 400], ids=len
)
def test_any_text_can_be_drawn_in_any_part_of_a_page(proofreader, make_rig, odd):
    rig = make_rig(size="320x240", screen=NO_PANEL)
    rig.faults = (odd,)
    rows = Row((odd, odd)), Row((odd,))
    page = Page(
        odd, (odd,), LargeText(odd), (odd, odd), rows, selected=0, position=odd, message=odd
    )
    rig.show_page(page, labels=(odd, "", "", "", "Back"))
    assert "BACK" in proofreader.read()


@pytest.mark.parametrize("actual", [0, 0.9954, 1, 800, 1e6])
def test_the_plots_axis_takes_in_every_mark(actual):
    ticks = ticks_for((ReturnBand("Game", actual, 0.9954, -3.2, 1.02),))
    assert ticks[0] == 0
    assert ticks[-1] >= max(actual, 1.02)
    assert 2 <= len(ticks) <= 7
