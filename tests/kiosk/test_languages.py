"""The catalogues, and an owner's own lines."""

from decimal import Decimal

import pytest
from babel.messages.pofile import read_po

from kiosk import languages
from kiosk.errors import InputError
from kiosk.money import Currency, credits_phrase
from kiosk.text import ENGLISH, ngettext, tr
from tools.languages import FOLDER, messages

TRANSLATED = [code for code in languages.BUILT_IN if code != "en"]
INSERT, HAND = tr("Insert coin"), tr("Hand {n}", n=2)
OWN_LINE = 'msgid "Insert coin"\nmsgstr "Münze her"\n'


@pytest.fixture(scope="module")
def in_the_source():
    return {(line.context, line.id) for line in messages() if line.id}


@pytest.fixture
def load_with(tmp_path):
    def load(data, name="en.po", code="en"):
        (tmp_path / "languages").mkdir(exist_ok=True)
        (tmp_path / "languages" / name).write_bytes(data if type(data) is bytes else data.encode())
        language, faults = languages.load(code, tmp_path)
        return language, [sentence for _, sentence in faults]

    return load


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_has_every_line_of_the_source_and_no_other(code, in_the_source, tmp_path):
    with (FOLDER / f"{code}.po").open("rb") as file:
        lines = [line for line in read_po(file) if line.id]
    assert {(line.context, line.id) for line in lines} == in_the_source, "run make languages"
    assert [line.id for line in lines if line.fuzzy or not any(line.string)] == []
    assert languages.load(code, tmp_path)[1] == []


@pytest.mark.parametrize(
    ("code", "written"),
    [
        (None, "€1,234.50"),
        ("de", "1.234,50 €"),
        ("de_AT", "€ 1.234,50"),
        ("es", "1.234,50 €"),
        ("fr", "1 234,50 €"),
        ("pl", "1 234,50 €"),
    ],
)
def test_money_is_written_in_each_ones_way(code, written, tmp_path):
    said = languages.load(code, tmp_path)[0].say(Currency("€", Decimal("0.1")).text(1234500))
    assert " ".join(said.split()) == written


def test_yen_follow_the_figure_and_have_no_cents():
    assert Currency("円", Decimal(100)).text(1238500) == "1,238,500円"


def test_polish_has_its_three_plurals(tmp_path):
    polish, _ = languages.load("pl", tmp_path)
    said = [polish.say(credits_phrase(n * 100)) for n in (1, 2, 5, 12, 22)]
    assert said == ["1 kredyt", "2 kredyty", "5 kredytów", "12 kredytów", "22 kredyty"]


@pytest.mark.parametrize("code", [None, "en"])
def test_english_loads_nothing(code, tmp_path):
    assert languages.load(code, tmp_path) == (ENGLISH, [])


@pytest.mark.parametrize("written", ["de_AT", "DE-at", " de_at.UTF-8 "])
def test_a_code_may_be_written_in_any_manner(written):
    assert languages.language_code(written) == "de_AT"


def test_a_language_may_be_given_by_its_name():
    assert [*map(languages.language_code, ("German", "deutsch", "Français"))] == ["de", "de", "fr"]


@pytest.mark.parametrize(
    ("written", "fault"),
    [("Germn", 'did you mean "de"'), ("xx", 'such as "en"'), ("../de", "such as"), (5, "such as")],
)
def test_an_unknown_language_is_refused(written, fault):
    with pytest.raises(InputError, match=fault):
        languages.language_code(written)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_owners_line_replaces_ours_however_it_was_saved(load_with, encoding):
    german, faults = load_with(OWN_LINE.replace("\n", "\r\n").encode(encoding), "DE.PO", "de_AT")
    assert (german.say(INSERT), faults) == ("Münze her", [])
    assert german.say(tr("Settings")) == "Einstellungen"


def test_the_owners_language_is_offered_and_its_gaps_are_english(load_with, tmp_path):
    italian, _ = load_with(OWN_LINE, "it.po", "it")
    assert (italian.say(INSERT), italian.say(HAND)) == ("Münze her", "Hand 2")
    assert languages.choices(tmp_path) == languages.BUILT_IN | {"it": "Italiano"}


@pytest.mark.parametrize("line", ["", "{m}", "{n} {n.real}", "{n:>999999999}", "{n!r}", "{n", "{}"])
def test_a_line_with_a_wrong_placeholder_is_named_and_left_out(load_with, line):
    language, [fault] = load_with(f'{OWN_LINE}\nmsgid "Hand {{n}}"\nmsgstr "Blatt {line}"\n')
    assert 'en.po:4: "Hand {n}" must keep {n}' in fault
    assert (language.say(INSERT), language.say(HAND)) == ("Münze her", "Hand 2")


def test_a_plural_with_a_form_missing_is_left_out(load_with):
    lines = 'msgid "{n} credit"\nmsgid_plural "{n} credits"\nmsgstr[0] "a token"\n'
    language, [fault] = load_with(lines)
    assert "lacks one of its plural forms" in fault
    language, faults = load_with(lines + 'msgstr[1] "{n} tokens"\n')
    said = [language.say(ngettext("{n} credit", "{n} credits", n)) for n in (1, 2)]
    assert (said, faults) == (["a token", "2 tokens"], [])


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (OWN_LINE.encode("latin-1"), "save it as UTF-8"),
        ("Insert coin = Münze her\n", "en.po:1: is not a .po line"),
        ('msgid "Insert coin"\nmsgstr Marke einwerfen\n', "en.po:2: is not a .po line"),
        ('msgid "Insert coin"\nmsgstr "Marke"\n" einwerfen\n', "en.po:3: is not a .po line"),
        (b"#" * 2_000_001, "at most 2 MB"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n;\\n"\n', "a form that it lacks"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=exit();\\n"\n', "cannot be used"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_broken_file_is_named_and_changes_nothing(load_with, data, fault):
    language, [found] = load_with(data)
    assert fault in found
    assert language.say(INSERT) == INSERT


def test_the_folder_may_have_any_letter_case(tmp_path):
    (tmp_path / "Languages").mkdir()
    (tmp_path / "Languages" / "en.po").write_text(OWN_LINE, "utf-8")
    assert languages.load("en", tmp_path)[0].say(INSERT) == "Münze her"
