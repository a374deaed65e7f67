import json
import os
from xml.etree import ElementTree

import pytest
from pytest import approx

from kiosk.cards.card import parse_cards
from kiosk.cli import main
from kiosk.cli.strategy_sheet import SheetLine, StrategySheet
from kiosk.cli.strategy_svg import HEIGHT, WIDTH, sheet_svg

TEXT = "{http://www.w3.org/2000/svg}text"


@pytest.fixture
def kiosk(capsys):
    def run(*words, config=os.devnull):
        return main([*map(str, words), "--config", str(config)]), *capsys.readouterr()

    return run


def test_each_example_leads_hint_to_its_line(kiosk):
    card = json.loads(kiosk("strategy", "deuces-wild", "--json")[1])
    assert card["perfect"] == approx(1.00762, abs=1e-6)
    assert 0 < card["perfect"] - card["return"] < 0.0005
    assert card["lines"][-1]["text"] == "4 wild cards: Only the wild cards"
    assert len({line["text"] for line in card["lines"]}) == len(card["lines"])
    for number, line in list(enumerate(card["lines"], 1))[::4]:
        hint = json.loads(kiosk("hint", "deuces-wild", *line["example"], "--json")[1])
        assert hint["by_card"] == {"line": number, "hold": line["hold"]}


def test_the_svg_is_a_page_with_every_line_and_the_owners_title_as_text(kiosk, tmp_path):
    config, picture = tmp_path / "cabinet.toml", tmp_path / "card.svg"
    config.write_text('[games.deuces-wild]\ntitle = "<b>Tom & Jo</b>"\n')
    status, output, _ = kiosk("strategy", "deuces-wild", "--svg", picture, "--json", config=config)
    page, card = ElementTree.parse(picture).getroot(), json.loads(output)
    texts = [text.text for text in page.iter(TEXT)]
    assert (status, page.get("width"), page.get("height")) == (0, "210mm", "297mm")
    assert {"<b>Tom & Jo</b>", "Four deuces", "1000", "2 wild cards"} <= set(texts)
    assert all(line["text"].partition(": ")[2] in texts for line in card["lines"])
    assert f"{card['return']:.4%}" in texts[-1]


@pytest.mark.parametrize("count", [1, 30, 150, 600])
def test_any_number_of_lines_stays_on_the_page_and_above_the_notes(count):
    cards = parse_cards("Jk Th 2c 3c 4c")
    lines = [SheetLine(n, f"Part {n // 25}", "Line", cards, frozenset({1})) for n in range(count)]
    sheet = StrategySheet("Title", "", [("Flush", "6")] * 40, lines, ("A note.",), "")
    texts = list(ElementTree.fromstring(sheet_svg(sheet)).iter(TEXT))
    places = [(float(t.get("x")), float(t.get("y"))) for t in texts if t.text == "Line"]
    note = next(float(text.get("y")) for text in texts if text.text == "A note.")
    assert len(set(places)) == count
    assert all(0 < x < WIDTH and 0 < y < note < HEIGHT for x, y in places)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("blackjack", "Try kiosk par blackjack --chart"),
        ("five-card-draw", "five-card-draw has no strategy card; those are for video poker"),
        ("deuces-wlid", 'did you mean "deuces-wild"'),
        ("deuces-wild --bet 6", "a bet of 6 is out of range"),
        ("deuces-wild --svg {folder}/cabinet.toml", "a file whose name ends in .svg"),
        ("deuces-wild --svg {folder}/no/card.svg", "No such file or directory. Check its folder."),
    ],
)
def test_bad_input_is_named(kiosk, tmp_path, words, message):
    status, output, errors = kiosk("strategy", *(w.format(folder=tmp_path) for w in words.split()))
    assert (status, output, list(tmp_path.iterdir())) == (2, "", [])
    assert message in errors
