"""Letters that the bundled fonts lack."""

import pygame
import pytest

from kiosk.screen.art import fonts
from kiosk.screen.art.lettering import Font, text, wrapped
from kiosk.screen.art.pen import Pen
from kiosk.screen.theme import CLASSIC

pytestmark = pytest.mark.usefixtures("display")
NOWHERE = "\U00013000"  # a hieroglyph


def pixels(words, font=Font.BODY, track=0):
    return pygame.image.tobytes(text(Pen(1), words, 40, font=font, track=track).surface, "RGBA")


def needing(words):
    if fonts.missing(words):
        pytest.skip(f"no font here has {words}")
    return words


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "_system_fonts", lambda: iter(()))
    monkeypatch.setattr(fonts, "_found", [])
    monkeypatch.setattr(fonts, "_font_with", fonts._font_with.__wrapped__)
    monkeypatch.setattr(fonts, "runs", fonts.runs.__wrapped__)


@pytest.mark.usefixtures("no_system_fonts")
def test_a_letter_that_no_font_has_is_named_and_is_never_a_box():
    assert fonts.missing(f"Łódź 円円 {NOWHERE}\n") == f"円{NOWHERE}"
    assert pixels("円") == pixels("?")


def test_a_title_that_its_font_cannot_spell_is_all_in_the_heavy_one():
    assert pixels("Bar Иван", Font.TITLE) == pixels("Bar Иван", Font.HEAVY)
    assert pixels("Bar Łódź", Font.TITLE) != pixels("Bar Łódź", Font.HEAVY)


def test_hebrew_runs_from_right_to_left_with_its_figures_the_right_way_round():
    runs = fonts.runs(needing("Win: שלום 12 עולם!"), CLASSIC.body_font)
    assert [run.words for run in runs] == ["Win: ", "עולם", " ", "12", " ", "שלום", "!"]
    assert [run.words for run in runs if run.right_to_left and run.script] == ["עולם", "שלום"]


def test_arabic_letters_join_even_in_spaced_lettering():
    def width(words):
        return text(Pen(1), needing(words), 40, track=9).width

    assert width("ببب") < 2 * width("ب")


def test_money_is_not_broken_across_lines():
    assert wrapped(Pen(1), "Nur 3,50\xa0€", 40, 10) == ["Nur", "3,50\xa0€"]
