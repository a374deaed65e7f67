import pytest

from kiosk.cards.card import parse_cards
from kiosk.engine.catalogue import as_stored
from kiosk.errors import InputError
from tests.rig import settings_of, setup_from

GAME = '[games.mine]\nkind = "video-poker"\n'
FOUR = 'hand = "four-of-a-kind"'


def with_hand(keys, more="", pay=40):
    return f"{GAME}own_hands.prize = {{ {keys} }}\npays.prize = {pay}\n{more}"


def fault_of(toml):
    with pytest.raises(InputError) as raised:
        setup_from(toml)
    return str(raised.value)


def test_it_is_paid_shown_explained_and_stored(make_cabinet, tmp_path):
    toml = with_hand(f'{FOUR}, ranks = "J Q K", kicker = "A", title = "Court & ace"')
    cabinet = make_cabinet(toml, game="mine", data=tmp_path).insert(1).stack("Qc Qd Qh Qs Ad")
    cabinet.press("deal", "hold1", "hold2", "hold3", "hold4", "hold5").restart("").press("draw")
    assert (cabinet.results, cabinet.credits) == (["prize"], 40)
    game = setup_from(toml).games["mine"]
    assert game.help().pays[0][:2] == ("Court & ace", "Four jacks, queens or kings, plus any ace")
    assert (as_stored(game), game.editable_pays()[0].key) == (game, "prize")


@pytest.mark.parametrize("wild", ["none", "two-jokers", "sevens-and-joker"])
def test_every_form_is_stored_whole(paying_every_hand, wild):
    assert as_stored(paying_every_hand(wild)) == paying_every_hand(wild)


@pytest.mark.parametrize("ranks", ['"10 J Q"', '"t,j,q"', '"10-Q"', '"QJT"', '[10, "j", "Q"]'])
def test_ranks_as_people_write_them(ranks):
    game = setup_from(with_hand(f"{FOUR}, ranks = {ranks}")).games["mine"]
    assert game.pays.rows[0].hand.ranks == {10, 11, 12}


def test_on_equal_pays_the_narrower_hand_is_named():
    toml = with_hand(f'{FOUR}, ranks = "K"', "pays.four-of-a-kind = 40")
    pays = setup_from(toml).games["mine"].pays
    assert pays.winner(parse_cards("Kc Kd Kh Ks 2d"), 100).hand.key == "prize"


def test_both_jokers_can_be_dealt_and_no_third(make_cabinet):
    cabinet = make_cabinet(game="two-jokers").insert(1)
    with pytest.raises(InputError, match="Jk"):
        cabinet.stack("Jk Jk Jk")
    cabinet.stack("Jk Jk 9c 9d 9h").press("deal", "hold1", "hold2", "hold3", "hold4", "hold5")
    assert cabinet.press("draw").results == ["five-of-a-kind"]


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ('hand = "five-of-a-kind", kicker = "A"', "leaves no card for a kicker"),
        ('hand = "five-of-a-kind", natural = true', "needs a wild card. Remove natural"),
        (f'{FOUR}, ranks = "A", kicker = "A"', "a kicker is a card of another rank"),
        ('ranks = "A"', "needs a hand"),
        ('title = "Prize"', "needs hand or wilds"),
        ('hand = "flush"', '"pair", "three-of-a-kind", "four-of-a-kind" or "five-of-a-kind"'),
        ('hand = "four-of-a-knid"', 'did you mean "four-of-a-kind"'),
        (f'{FOUR}, ranks = "J X"', "ranks from 2 to 10"),
        (f'{FOUR}, ranks = "K-2"', "ranks from 2 to 10"),
        ("wilds = 6", "from 0 to 5"),
        (f'{FOUR}, suit = "spades"', 'unknown key "suit"'),
    ],
)
def test_a_hand_that_makes_no_sense_is_refused_by_name(keys, complaint):
    fault = fault_of(with_hand(keys))
    assert ("own_hands.prize" in fault, complaint in fault) == (True, True), fault


def test_a_built_in_name_cannot_be_taken():
    assert "is a built-in name" in fault_of(f"{GAME}own_hands.flush.wilds = 1\npays.flush = 1")


def test_there_are_at_most_forty():
    hands = "".join(f"own_hands.h{n}.wilds = 1\n" for n in range(41))
    assert "h40: is one hand too many" in fault_of(f"{GAME}{hands}pays.flush = 1")


@pytest.mark.parametrize(
    ("keys", "more", "warning"),
    [
        ('hand = "five-of-a-kind"', "", "can never be made without wild cards"),
        ("wilds = 3", 'wild = "two-jokers"', 'can never be made with wild = "two-jokers"'),
        (f'{FOUR}, ranks = "2", wilds = 0', 'wild = "deuces"', "can never be made with"),
        (f'{FOUR}, ranks = "J Q K"', "pays.four-5-k = 41", "can never be the best pay"),
        ("wilds = 4", 'wild = "deuces"\npays.five-of-a-kind = 41', "can never be the best pay"),
        (f'{FOUR}, ranks = "4 5"', "pays.four-2-4 = 50\npays.four-5-k = 50", "never be the best"),
        (f'{FOUR}, ranks = "4 A"', "pays.four-2-4 = 50\npays.four-5-k = 50", None),
        (f'{FOUR}, ranks = "K"', "pays.four-5-k = [0, 99, 999, 999, 999]", None),
    ],
)
def test_a_row_that_is_never_paid_is_named(keys, more, warning):
    warnings = settings_of(with_hand(keys, more)).warnings
    assert ["pays.prize" in each and warning in each for each in warnings] == [True] * bool(warning)


def test_a_hand_with_no_pay_is_named():
    [warning] = settings_of(f"{GAME}own_hands.prize.wilds = 1\npays.flush = 1").warnings
    assert "own_hands.prize: is never paid for" in warning


@pytest.mark.parametrize(
    "name", ["four-j-k", "five-aces", "four-kings", "four-3-5", "queens-or-better", "three-aces"]
)
def test_another_games_hand_is_not_taken_for_a_misspelling(name):
    fault = fault_of(f"{GAME}pays.{name} = 5")
    assert ("did you mean" in fault, "define it under own_hands" in fault) == (False, True)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("flsuh", "flush"), ("4-of-a-kind", "four-of-a-kind"), ("four-acse", "four-aces")],
)
def test_a_misspelling_is_given_its_nearest_name(typed, meant):
    assert f'did you mean "{meant}"' in fault_of(f"{GAME}pays.{typed} = 5")
