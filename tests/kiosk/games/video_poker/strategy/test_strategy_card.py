import re
from gettext import NullTranslations
from pathlib import Path
from random import Random

import pytest
from pytest import approx

from kiosk.cards.card import parse_cards
from kiosk.cli import main
from kiosk.games.video_poker.presets import PRESETS
from kiosk.odds.game_odds import odds_of
from kiosk.settings.load import load
from kiosk.text import Language
from tests.kiosk.games.video_poker.strategy.card_reader import Reader
from tests.kiosk.games.video_poker.strategy.every_deal import EveryDeal

CONFIG = Path(__file__).with_name("odd_tables.toml")
GAMES = load(CONFIG).games
# Each of these is much like another table, so it is left to benchmarks.strategy_cards.
ALIKE = {"jacks-or-better-8-5", "tens-or-better", "aces-and-faces", "aces-and-eights"}
ALIKE |= {"bonus-poker", "bonus-deluxe", "double-bonus", "double-double-bonus", "triple-play"}
TABLES = [name for name, game in GAMES.items() if game.kind == "video-poker" and name not in ALIKE]
NINE_SIX = {"royal": 800, "straight flush": 50, "four": 25, "full house": 9, "flush": 6}
NINE_SIX |= {"straight": 4, "three": 3, "two pair": 2, "jacks": 1}
DEUCES = {"royal": 800, "four wilds": 200, "wild royal": 25, "five": 15, "straight flush": 9}
DEUCES |= {"four": 5, "full house": 3, "flush": 2, "straight": 2, "three": 1}


def card_of(name, short=False, bet=500):
    return odds_of(GAMES[name]).strategy_card(bet, short)


@pytest.fixture
def printed(capsys):
    def run(*words):
        assert main(["strategy", *words, "--config", str(CONFIG)]) == 0
        return capsys.readouterr().out

    return run


def test_nine_six_by_its_printed_words(printed):
    every_deal = EveryDeal(NINE_SIX)
    assert every_deal.perfect() == approx(0.99543904, abs=1e-8)
    for flags, least, most_lines in (([], 0.99535, 36), (["--short"], 0.9946, 16)):
        text = printed("jacks-or-better", *flags)
        reader = Reader(text)
        found = every_deal.return_of(reader)
        assert found >= least and len(reader.sections[0]) <= most_lines
        assert found == approx(card_of("jacks-or-better", bool(flags)).value, abs=1e-11)
        assert f"This card returns {found:.4%}" in text


def test_deuces_wild_by_its_printed_words(printed):
    every_deal, card = EveryDeal(DEUCES, wild_rank=2), card_of("deuces-wild")
    assert every_deal.perfect() == approx(card.perfect, abs=1e-11)
    assert every_deal.return_of(Reader(printed("deuces-wild"))) == approx(card.value, abs=1e-11)


@pytest.mark.parametrize(
    ("hand", "text", "held"),
    [
        ("Ah 4c Kd Js 7h", "2 high cards", {2, 3}),
        ("Ah 4c Kh Js 7d", "2 suited high cards", {0, 2}),
        ("8d 5c 7h 8s 6c", "Low pair", {0, 3}),
        ("Ks 3s Qs Ts Js", "4 to a royal flush", {0, 2, 3, 4}),
    ],
)
def test_familiar_plays(hand, text, held):
    card = card_of("jacks-or-better")
    place, places = card.follow(parse_cards(hand))
    assert (card.lines[place].text, places) == (text, held)


def test_a_mistake_has_a_line_only_if_the_card_describes_it():
    card, cards = card_of("jacks-or-better"), parse_cards("8d 5c 7h 8s 6c")
    assert card.lines[card.line_of(cards, frozenset({1, 2, 3, 4}))].text == "4 to an open straight"
    assert card.line_of(cards, frozenset()) == len(card.lines) - 1
    assert card.line_of(cards, frozenset({0, 1, 3})) is None


def test_a_wild_game_has_a_section_for_each_count_and_a_short_card():
    full, short = card_of("deuces-wild"), card_of("deuces-wild", short=True)
    sections = ["No wild cards", "1 wild card", *(f"{n} wild cards" for n in (2, 3, 4))]
    assert list(dict.fromkeys(line.section for line in short.lines)) == sections
    assert len(short.lines) <= 28 < len(full.lines)
    assert full.value - 0.001 < short.value < full.value


def test_bets_with_the_same_pays_share_a_card():
    one, four = (card_of("jacks-or-better", bet=bet) for bet in (100, 400))
    assert one is four
    assert one.perfect == approx(0.983735, abs=1e-6) and one.perfect - one.value < 0.0005


def test_a_bet_at_which_nothing_pays():
    low = card_of("pays-at-the-top-bet", bet=100)
    assert [line.text for line in low.lines] == ["Nothing: draw five"]
    assert low.value == low.perfect == 0


def test_every_word_can_be_translated():
    class Blanks(NullTranslations):
        def gettext(self, message):
            return " ".join(re.findall(r"{\w+}", message))

        def ngettext(self, singular, plural, n):
            return self.gettext(singular)

        def pgettext(self, context, message):
            return self.gettext(message)

    card = card_of("deuces-wild")
    words = [*card.notes, *(text for line in card.lines for text in (line.text, line.section))]
    assert not re.search("[a-z]", " ".join(map(Language("en", Blanks()).say, words)))


@pytest.mark.parametrize("name", TABLES)
def test_a_card_is_near_perfect_and_is_followed_as_printed(name, printed):
    card, wild, rng = card_of(name), GAMES[name].pays.wild, Random(name)
    assert -1e-12 < card.perfect - card.value < 0.0005
    assert max(len(line.text) for line in card.lines) <= 70 and len(card.notes) <= 3
    assert len({(line.section, line.text) for line in card.lines}) == len(card.lines)
    assert card.lines[0].text.startswith("Royal flush") or name not in PRESETS
    for place, line in enumerate(card.lines):
        assert card.follow(line.example)[0] == place
        assert all(line.example.count(each) <= wild.deck.count(each) for each in line.example)

    reader, wild_rank = Reader(printed(name)), wild.rank and "23456789TJQKA"[wild.rank - 2]
    deals = [line.example for line in card.lines] + [wild.deck] * 30
    for cards in (tuple(rng.sample(deal, 5)) for deal in deals):
        place, held = card.follow(cards)
        assert reader.play(list(map(str, cards)), wild_rank) == (place + 1, held)
        assert card.line_of(cards, held) == place
