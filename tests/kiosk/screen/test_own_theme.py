"""The built-in themes and an owner's folder: on screen, in the menu, and under `kiosk check`."""

import shutil
import wave
from contextlib import closing
from functools import partial

import pygame
import pytest
from PIL import Image

from hardware.signals import Fault, Mended
from kiosk.bundled_files import bundled
from kiosk.cli import main
from kiosk.screen import passing_fault
from kiosk.screen.art import fonts, lettering
from kiosk.screen.scenes import attract
from kiosk.screen.sound import Speaker
from kiosk.screen.theme import CLASSIC
from kiosk.screen.themes import colours, examine
from kiosk.screen.themes.chosen import ChosenTheme
from kiosk.screen.themes.loading import built_in
from kiosk.settings import theme_folder
from kiosk.settings.load import load
from kiosk.settings.model import SoundSettings
from kiosk.settings.screen import BUILT_IN_THEMES, ScreenSettings
from tests.service_rig import Operator

MAGENTA, LIME = (255, 0, 255), (0, 255, 0)
LETTERS = "ÄÖÜäöüßÁÉÍÓÚÑáéíóúñ¿¡ÀÂÆÇÈÊËÎÏÔŒÙÛŸàâæçèêëîïôœùûÿĄĆĘŁŃŚŹŻąćęłńśźż€"
ASCII = "".join(map(chr, range(32, 127)))
FONT = built_in("saloon").title_font


@pytest.fixture
def club(tmp_path):
    for part in ("Slides", "SOUNDS"):
        (tmp_path / "Club" / part).mkdir(parents=True)
    return tmp_path / "Club"


@pytest.fixture
def cabinet(make_rig, club):
    return partial(make_rig, size="320x240", screen=f"theme = '{club}'\nmock_panel = false")


def picture(path, colour=MAGENTA, size=(60, 40)):
    Image.new("RGB", size, colour).save(path)


def sound(path, seconds):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(b"\x80" * round(8000 * seconds))


def undecodable_jpeg(path):
    """Its header and its end are whole, so only decoding it shows the damage."""
    picture(path)
    path.write_bytes(path.read_bytes().replace(b"\xff\xc4\x00\x1f\x00", b"\xff\xc4\x00\x1f\x0f"))


def share_of(rig, colour):
    found = pygame.mask.from_threshold(rig.picture, colour, (12, 12, 12))
    return found.count() / (rig.picture.width * rig.picture.height)


def theme_of(folder):
    chosen = ChosenTheme(passing_fault.PassingFault("theme", [].append))
    chosen.load(ScreenSettings(theme=folder))
    return chosen.theme


@pytest.mark.parametrize("name", BUILT_IN_THEMES)
def test_a_built_in_theme_is_readable_in_every_language(name):
    theme = built_in(name)
    assert list(colours.unreadable(theme)) == []
    for font in (theme.body_font, theme.heavy_font, theme.title_font):
        assert [letter for letter in LETTERS + ASCII if not fonts.has(font, letter)] == []


def test_contrast_is_wcags():
    assert colours.contrast("#FFFFFF", "#000000") == pytest.approx(21)
    assert colours.contrast("#767676", ("#000000", "#FFFFFF")) == pytest.approx(4.54, abs=0.01)


def test_the_theme_changes_without_a_restart_and_back(make_rig):
    rig, seen = make_rig(size="320x240", game="jacks-or-better"), []
    for name in (*BUILT_IN_THEMES, "classic"):
        rig.screen.configure(rig.settings_with(screen={"theme": name}))
        seen.append(rig.wait(0).pixels)
    assert len(set(seen)) == 3 and seen[0] == seen[-1]


def test_an_empty_folder_is_the_classic_theme(club):
    assert theme_of(club) == CLASSIC


@pytest.mark.parametrize("name", theme_folder.COLOURS)
def test_each_colour_changes_a_theme(name):
    assert colours.recoloured(CLASSIC, {name: "#123456"}) != CLASSIC


def test_a_theme_file_as_windows_saves_it(club):
    shutil.copy(FONT, club / "Sign.TTF")
    text = 'Based-On = "RETRO"\r\n[Colours]\r\nFelt = "0b5d3b"\r\nkeys = "Dark Red"\r\n'
    (club / "Theme.TOML").write_text(text + "[fonts]\r\nbody = '.\\sign.ttf'", "utf-16")
    theme = theme_of(club.with_name("club"))
    assert (theme.flat, theme.felt[0], theme.key[0]) == (True, "#0B5D3B", "#8B0000")
    assert (theme.key_text, theme.body_font.name) == ("#FFFFFF", "Sign.TTF")
    assert theme.heavy_font == theme.body_font


@pytest.mark.parametrize(
    ("file", "game", "shown"),
    [
        ("LOGO.PNG", None, MAGENTA),
        ("Card_Back.jpeg", "jacks-or-better", MAGENTA),
        ("backdrop.jpg", "jacks-or-better", (155, 0, 155)),  # darkened, for the words on it
    ],
)
def test_each_picture_is_shown(cabinet, club, file, game, shown):
    picture(club / file)
    assert share_of(cabinet(game=game), shown) > 0.03


def test_the_configs_logo_beats_the_themes(make_rig, club):
    picture(club / "logo.png")
    picture(logo := club.parent / "other.png", LIME)
    rig = make_rig(size="320x240", screen=f"theme = '{club}'\nlogo = '{logo}'")
    assert share_of(rig, LIME) > 0.02 and not share_of(rig, MAGENTA)


def test_slides_take_turns_and_a_broken_one_is_passed_over(cabinet, club):
    picture(club / "Slides/10.png", LIME)
    picture(club / "Slides/9.png")
    undecodable_jpeg(club / "Slides/1.jpg")
    rig = cabinet().skip(attract.TITLE_SECONDS)
    assert share_of(rig, MAGENTA) > 0.4
    assert ["1.jpg" in signal.text for signal in rig.poll()] == [True]
    assert share_of(rig.skip(attract.PAYS_SECONDS), LIME) > 0.4


def test_the_disk_cache_never_shows_an_old_font(cabinet, club, tmp_path):
    (club / "theme.toml").write_text('fonts.title = "a.ttf"')
    seen = []
    for font in (FONT, CLASSIC.body_font):
        shutil.copy(font, club / "a.ttf")
        seen.append(cabinet(cache=tmp_path / "cache").pixels)
    assert list((tmp_path / "cache").iterdir()) and seen[0] != seen[1]


def test_files_that_go_during_play_do_not_stop_it(cabinet, club):
    shutil.copy(FONT, club / "a.ttf")
    (club / "theme.toml").write_text('fonts.body = "a.ttf"')
    picture(club / "card-back.png")
    rig = cabinet()
    shutil.rmtree(club)
    rig.open("jacks-or-better")
    assert not share_of(rig, MAGENTA)
    assert ["card-back.png" in signal.text for signal in rig.poll()] == [True]


def test_a_font_that_fails_on_a_rare_letter_gives_way(cabinet, club, monkeypatch):
    def parts(pen, words, *rest, real=lettering._parts, **named):
        if "Ж" in words and pen.theme.title_font.name == "a.ttf":
            raise pygame.error("Couldn't find glyph")
        return real(pen, words, *rest, **named)

    classic = cabinet('cabinet.name = "Ж"').pixels
    monkeypatch.setattr(lettering, "_parts", parts)
    shutil.copy(FONT, club / "a.ttf")
    (club / "theme.toml").write_text('fonts.title = "a.ttf"')
    rig = cabinet('cabinet.name = "Ж"')
    assert rig.pixels == classic
    assert ["a.ttf" in signal.text for signal in rig.poll()] == [True]


def test_a_broken_part_is_reported_once_for_a_while_and_the_rest_is_used(cabinet, club):
    (club / "logo.png").write_text("not a picture")
    picture(club / "card-back.png")
    rig = cabinet(game="jacks-or-better")
    assert share_of(rig, MAGENTA) > 0.03
    words = "The theme cannot use logo.png. Attendant: run kiosk check."
    assert rig.poll() == [Fault("theme", words)]
    rig.screen.configure(rig.settings)
    assert rig.skip(passing_fault.SECONDS).poll() == [Mended("theme")]


def test_sounds_are_the_owners_then_the_themes_then_the_classic_ones(club):
    (club / "theme.toml").write_text('based_on = "saloon"')
    sound(club / "SOUNDS/Win_Small.WAV", 3)
    sound(club / "SOUNDS/coin.wav", 11)
    speaker, reported = Speaker(SoundSettings()), []
    speaker.connect()
    pygame.mixer.pause()
    speaker.use(theme_of(club), reported.append)
    for channel, path in enumerate(
        (club / "SOUNDS/Win_Small.WAV", bundled("assets/sounds/saloon/coin.wav"))
    ):
        speaker.play(("win-small", "coin")[channel])
        played = pygame.mixer.Channel(channel).get_sound()
        assert played.get_raw() == pygame.mixer.Sound(path).get_raw()
    speaker.play("card")
    assert pygame.mixer.Channel(2).get_sound()
    speaker.close()
    assert [path.name for path in reported] == ["coin.wav"]


def sparse(path):
    with path.open("wb") as file:
        file.truncate(20_000_000)


@pytest.mark.parametrize(
    ("file", "content", "said"),
    [
        ("theme.toml", "[colours]\nfelt = #123456", "theme.toml:2: is not valid TOML"),
        ("theme.toml", '[colours]\nfelt = "grean"', "theme.toml:2: colours.felt: must be a colour"),
        ("theme.toml", '[colours]\nfelt = "#12345678"', "must be a colour"),
        ("theme.toml", '[colours]\nacent = "red"', 'did you mean "accent"?'),
        ("theme.toml", 'card_back = "red"', "belongs under [colours]"),
        ("theme.toml", 'based_on = "salon"', 'did you mean "saloon"?'),
        ("theme.toml", 'fonts.title = "gone.ttf"', "no file can be read at"),
        ("theme.toml", 'fonts.title = "theme.toml"', "is not a whole TrueType"),
        ("theme.toml", 'colours.felt = "white"', "text on felt makes words hard to read"),
        ("theme.toml", '[colours]\npay_table="tan"\npay_table_text="tan"', "on pay_table makes"),
        ("theme.toml", sparse, "is over 1 MB"),
        ("theme.toml.txt", "", "only theme.toml is read"),
        ("logo.gif", picture, "is not a whole PNG or JPEG"),
        ("logo.png", partial(picture, size=(5001, 1)), "5000 pixels a side"),
        ("backdorp.png", picture, 'did you mean "backdrop"?'),
        ("Slides/1.png", sparse, "is over 10 MB"),
        ("Slides/1.jpg", undecodable_jpeg, "is damaged"),
        ("SOUNDS/coin.mp3", "ID3", "is not a WAV file"),
        ("SOUNDS/coin.wav", partial(sound, seconds=11), "over 10 seconds"),
        ("SOUNDS/coins.wav", partial(sound, seconds=1), 'did you mean "coin"?'),
    ],
)
def test_a_broken_part_is_named(club, file, content, said):
    if callable(content):
        content(club / file)
    else:
        (club / file).write_text(content)
    found = list(examine.problems(ScreenSettings(theme=club)))
    assert any(said in problem for problem in found), found


@pytest.mark.parametrize(("count", "said"), [(51, "over 50 slides"), (201, "over 200 files")])
def test_too_many_slides_are_refused(club, count, said):
    for number in range(count):
        (club / f"Slides/{number}.png").touch()
    assert said in next(examine.problems(ScreenSettings(theme=club)))


def test_check_names_a_misspelt_theme_and_a_missing_logo(tmp_path, capsys):
    config = tmp_path / "cabinet.toml"
    config.write_text('cabinet.free_play = true\n[screen]\ntheme = "retor"\nlogo = "a.png"')
    assert main(["check", "--config", str(config), "--data", str(tmp_path)]) == 0
    said = capsys.readouterr().out
    assert 'did you mean "retro"?' in said and f"no file can be read at {tmp_path}/a.png" in said


def test_the_menu_offers_the_built_in_themes_and_the_owners(tmp_path):
    with closing(Operator(tmp_path, '[screen]\ntheme = "club"')) as operator:
        for name in ("club", "themes/retro"):
            (tmp_path / name).mkdir(parents=True)
        operator.go("Settings", "Theme")
        assert list(operator.rows) == ["Classic", "Retro", "Saloon", "retro", "club"]
        for label, saved in (("Saloon", "saloon"), ("retro", tmp_path / "themes/retro")):
            operator.find(label).press("deal")
            assert load(tmp_path / "cabinet.toml").screen.theme == saved
