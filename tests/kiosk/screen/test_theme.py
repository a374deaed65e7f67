"""Every colour and font on the screen comes from the pen's theme."""

import ast
import re

import pygame
import pytest
from msgspec.structs import asdict, replace
from pygame.colordict import THECOLORS

from kiosk.bundled_files import PACKAGE
from kiosk.screen import appearance
from kiosk.screen.art.disk_cache import disk_cache
from kiosk.screen.art.lettering import Font, label
from kiosk.screen.art.pen import Pen
from kiosk.screen.theme import CLASSIC, Theme
from kiosk.screen.widgets.signs import marquee_sign

WRITTEN_COLOUR = re.compile(r'#[0-9a-fA-F]{3,8}\b|rgba?\(|(?:fill|stroke)="(?!none)[a-z]+')
MASKS = {"#fff", "white", "#00000000", "(255, 255, 255, 0)"}
MAY_HAVE = {
    "screen/compositor.py": {"black"},  # where there is no picture at all
    "screen/viewport.py": {"black"},
    "screen/themes/colours.py": {"black"},  # to darken an owner's colour
}
EXEMPT = {
    "screen/theme.py",
    "screen/themes/retro.py",
    "screen/themes/saloon.py",
    "screen/scenes/service/patterns.py",
}
TAKE_A_COLOUR = {"Color", "fill", "set_at", "render", "rect", "circle", "polygon", "aalines"}


def greyed(value):
    if isinstance(value, tuple):
        return tuple(map(greyed, value))
    return "#" + value[3:5] * 3 + value[7:] if str(value).startswith("#") else value


GREY = Theme(**{role: greyed(value) for role, value in asdict(CLASSIC).items()})


def has_colour(picture):
    data = pygame.image.tobytes(picture, "RGB")
    return not data[0::3] == data[1::3] == data[2::3]


def colours_in(source):
    found = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Constant(str(words)):
                found.update([words] if words in THECOLORS else WRITTEN_COLOUR.findall(words))
            case ast.Call(ast.Attribute(attr=name) | ast.Name(name)) if name in TAKE_A_COLOUR:
                written = [ast.unparse(part) for part in node.args]
                written.append(f"({', '.join(written)})")
                found.update(w for w in written if re.fullmatch(r"\(\d+(, \d+){2,3}\)", w))
    return found - MASKS


def test_no_colour_is_written_outside_the_theme():
    files = [*PACKAGE.glob("screen/**/*.py"), *PACKAGE.glob("games/**/*.py")]
    sources = {path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in files}
    found = {
        name: colours_in(source) - MAY_HAVE.get(name, set())
        for name, source in sources.items()
        if name not in EXEMPT and re.search("pygame|kiosk.screen", source)
    }
    assert len(found) > 40
    assert {name: colours for name, colours in found.items() if colours} == {}


@pytest.mark.parametrize(
    "source",
    [
        *('INK = "#C8142D"', 'f\'<g stroke="#000" x="{x}"/>\'', "'<g fill=\"red\"/>'"),
        *('out.fill("navy")', "out.set_at(point, (0, 0, 0, 12))", "pygame.Color(1, 2, 3)"),
    ],
)
def test_a_written_colour_is_found_in_any_form(source):
    assert colours_in(source)


def test_a_grey_theme_leaves_no_colour_on_the_screen(make_rig, monkeypatch):
    assert has_colour(make_rig(size="320x240", game="higher-or-lower").picture)
    monkeypatch.setattr(appearance, "CLASSIC", GREY)
    rig = make_rig(size="320x240", game="higher-or-lower").insert(50)
    assert not has_colour(rig.choose("Help").picture)
    for game, cards in (
        ("higher-or-lower", "7"),
        ("blackjack", "7d 8s 6c 3h"),
        ("triple-play", ""),
    ):
        rig.open(game)
        if cards:  # none is a court card, whose drawing has colours of its own
            rig.stack(cards).play("deal")
        assert not has_colour(rig.picture), game
        rig.cabinet.finish_round()


@pytest.mark.usefixtures("display")
@pytest.mark.parametrize("font", Font)
def test_each_font_is_the_themes(font):
    other = CLASSIC.title_font if font in (Font.BODY, Font.RANK) else CLASSIC.body_font
    pens = Pen(1), Pen(1, theme=replace(CLASSIC, **{font: other}))
    assert len({label(pen, "Royal flush", 60, font=font).width for pen in pens}) == 2


@pytest.mark.usefixtures("display")
def test_neither_cache_shows_one_themes_picture_in_another(tmp_path):
    with disk_cache.opened(tmp_path):
        signs = [marquee_sign(Pen(0.1, theme=theme), "Rex") for theme in (CLASSIC, GREY)]
    assert list(tmp_path.iterdir())
    assert [has_colour(sign.surface) for sign in signs] == [True, False]
