"""The file as people's editors save it."""

import pytest

CLEAN = """\
[cabinet]
name = "Café ♠"
games = ["deuces-wild"]
speed = "fast"
[panel]
debounce_ms = 5
[screen]
mock_panel = false
"""
TYPED = """\
[Cabinet]
  NAME = " Café ♠ "
  Games = ["Deuces Wild",]
  speed = 'FAST'
[ PANEL ]
  debounce-ms = "5"
[screen]
  Mock_Panel = "False"
"""


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_any_editors_file_reads_like_a_clean_one(settings_of, faults_of, encoding, mark, end):
    def saved(text):
        return (mark + text.replace("\n", end)).encode(encoding)

    assert settings_of(saved(CLEAN)) == settings_of(CLEAN)
    assert faults_of(saved(CLEAN + "size = 5\n"))[0].startswith("9: screen.size: ")


def test_letter_case_hyphens_and_spare_quotes_do_not_matter(settings_of):
    assert settings_of(TYPED) == settings_of(CLEAN)


def test_another_encoding_is_refused_rather_than_guessed(faults_of):
    assert faults_of('[cabinet]\ncurrency = "£"'.encode("cp1252")) == [
        "2: is not UTF-8 text; save the file as UTF-8"
    ]


def test_the_limit_is_one_megabyte(settings_of, faults_of):
    at_limit = "sound.volume = 7 #".ljust(1_000_000, "x")
    assert settings_of(at_limit).sound.volume == 7
    assert "is over 1 MB" in faults_of(at_limit + "x")[0]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("name = “Lucky”", "straight ones"),
        ("name = Lucky", "put text in quotes"),
        ("name: Lucky", "with an equals sign"),
        ("fullscreen = True", "lower case"),
        (r'pattern = "COIN:(\d+)"', "single quotes"),
        ("volume = 05", "leading zero"),
        ('name = "Lucky', "check its quotes"),
        ("[cabinet]", "given twice"),
        ("```toml", "delete this line"),
    ],
)
def test_a_slip_of_syntax_is_shown_with_its_fix(faults_of, line, advice):
    [fault] = faults_of(f"[cabinet]\n{line}\n[sound]\n")
    assert fault.startswith("2: is not valid TOML")
    assert advice in fault
    assert fault.endswith(line)


@pytest.mark.parametrize("line", ["volume =\xa05", "\xa0\xa0volume = 5", "\u200bvolume = 5"])
def test_an_invisible_space_from_a_web_page_is_named(faults_of, line):
    [fault] = faults_of(f"[sound]\n{line}\n")
    assert fault.startswith("2: ")
    assert "no-break or invisible space" in fault


def test_wide_letters_and_joined_emoji_are_ordinary_text(settings_of):
    name, fast = "Ace\u3000👨\u200d🎨", "\uff46\uff41\uff53\uff54"
    cabinet = settings_of(f'[cabinet]\nname = "{name}"\nspeed = "{fast}"').cabinet
    assert (cabinet.name, cabinet.speed) == (name, "fast")


OVERSIZED = {
    "nesting": ("a = " + "[" * 100_000, "too deeply nested"),
    "digits": ("sound.volume = " + "9" * 100_000, "too long"),
    "hex number": ("sound.volume = 0x" + "f" * 100_000, "so large a number"),
    "hex size": ("screen.size = 0x" + "f" * 100_000, "so large a number"),
    "exponent": ("sound.volume = 1e99999999999999999999", "too long"),
    "dotted key": ("a." * 5000 + "a = 1", "too many dots"),
    "dotted inline key": ("a = { b = 1, " + "a." * 5000 + "a = 1 }", "too many dots"),
    "coin code": (
        f'[acceptor]\nprotocol = "line"\nport = "p"\ncoins.{"0" * 5000}x = 1',
        "shorten it to 200",
    ),
}


@pytest.mark.parametrize(("config", "message"), OVERSIZED.values(), ids=OVERSIZED)
def test_an_oversized_value_is_refused_briefly(faults_of, config, message):
    [fault] = faults_of(config)
    assert message in fault
    assert len(fault) < 200


def test_dots_in_text_are_not_dots_in_a_key(settings_of):
    name = "." * 30
    assert settings_of(f'[cabinet]\nname = """\n{name}"""\n# so, "{name}"').cabinet.name == name
