import pytest

from kiosk.engine.catalogue import as_stored
from kiosk.errors import InputError
from kiosk.odds.game_odds import odds_of
from tests.rig import HOME_MADE, settings_of, setup_from


def settings_with(rules, game="blackjack"):
    return settings_of(f"[games.{game}]\n{rules}")


def test_a_released_table_is_stored_with_the_released_keys():
    released = """decks shuffle_under shuffle_each_round min_bet max_bet bet_step first_cards aces
        dealer dealer_hits_soft_17 ties natural_pays peek insurance double double_after_split
        split_to surrender"""
    said = 'hole_card = true\nresplit_aces = false\ncharlie = "none"\nside_bets.pairs = {}'
    definition = settings_with(said).games["blackjack"].definition()
    assert (list(definition), definition["double"]) == (released.split(), True)


@pytest.mark.parametrize("name", ["blackjack-european", "blackjack-side-bets", "every-rule"])
def test_a_table_equals_its_stored_self(name):
    game = setup_from(HOME_MADE).games[name]
    assert as_stored(game) == game


def test_other_spellings_work():
    game = settings_with('Double = "9 – 11"\nSide-Bets.Poker = { Straight_Flush = 9 }').games
    definition = game["blackjack"].definition()
    assert definition["double"] == "9-11"
    assert definition["side_bets"] == {"poker": {"straight-flush": 9}}


def test_an_empty_table_takes_a_built_in_side_bet_off():
    game = settings_with("side_bets.pairs = {}", "blackjack-side-bets").games["blackjack-side-bets"]
    assert list(game.side_bet_sizes()) == ["poker"]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ('double = "8-11"', 'true, false, "9-11" or "10-11"'),
        ("charlie = 4", "from 5 to 7"),
        ("charlie = true", "from 5 to 7"),
        ("side_bets.pairs = true", "a table"),
        ("side_bets.pairs = { mixed = -1 }", "from 0 to 10,000"),
        ("first_cards = 1\nhole_card = false", "must be true with first_cards = 1"),
        ("first_cards = 1\nside_bets.pairs = { mixed = 6 }", "need two first cards"),
        *((f"{key} = true", "hole_card = false") for key in ("european", "enhc", "no_hole_card")),
        ("no_peek = true", "hole_card = false"),
        ("no_surrender = true", "set the rule to false"),
        ("hit_split = true", 'did you mean "hit_split_aces"'),
        ("resplit_ace = true", 'did you mean "resplit_aces"'),
        ("split_aces = true", "resplit_aces and hit_split_aces"),
        ("resplit = true", "split_to is the most hands"),
        ("double_split_aces = true", "never doubled"),
        ('double_on = "9-11"', 'double = "9-11"'),
        ("double_afer_split = true", 'did you mean "double_after_split"'),
        ("dealer_stands_soft_17 = true", "dealer_hits_soft_17 = false"),
        ("early_surrender = true", "late surrender"),
        ("five_card_charlie = true", "charlie = 5"),
        ("perfect_pairs = true", "side_bets.pairs"),
        ("side_bets.perfect_pairs = { mixed = 6 }", "side_bets.pairs"),
        ('"21+3" = true', "side_bets.poker"),
        ('side_bets."21+3" = { flush = 5 }', "side_bets.poker"),
        ("side_bets.lucky_ladies = {}", "choose from pairs, poker"),
        ("side_bets.pairs = { colored = 12 }", 'write "coloured"'),
        ("side_bets.pairs = { perfect = 25 }", "choose from suited, coloured, mixed"),
        ("side_bets.poker = { suited-three-of-a-kind = 9 }", "choose from suited-trips"),
    ],
)
def test_a_fault_says_what_to_write(rules, words):
    with pytest.raises(InputError) as refusal:
        settings_with(rules)
    assert words in str(refusal.value)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("peek = false", "not the European rule"),
        ("hole_card = false\npeek = true", "no hole card to peek at"),
        ("resplit_aces = true\nsplit_to = 2", "at least 3"),
        ("hit_split_aces = true\nsplit_to = 1", "at least 2"),
        ('hit_split_aces = true\naces = "always-11"', "two aces are bust"),
        ("decks = 1\nside_bets.pairs = { suited = 25, mixed = 6 }", "fewer than 2 decks"),
        ("decks = 2\nside_bets.poker = { suited-trips = 100 }", "fewer than 3 decks"),
        ("side_bets.poker = { straight-flush = 4, flush = 5 }", "gets more as flush"),
    ],
)
def test_a_key_that_does_not_do_as_it_seems_is_warned_of(rules, words):
    (warning,) = settings_with(rules).warnings
    assert words in warning


@pytest.mark.parametrize("rules", ["", "hole_card = false\npeek = false"])
def test_the_built_in_tables_and_the_european_game_get_no_warning(rules):
    assert settings_with(rules).warnings == ()


def test_par_says_that_no_peek_is_not_european():
    game = settings_with("peek = false").games["blackjack"]
    assert "write hole_card = false" in odds_of(game).notes()[-1]
