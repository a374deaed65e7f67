from collections import Counter

import pytest
from msgspec.structs import replace

from kiosk.cabinet.state import Book, Shoe
from kiosk.cards.card import STANDARD_DECK, parse_cards
from kiosk.engine.table import Beat, Cue
from kiosk.errors import InputError
from kiosk.ledger.audit import audit
from tests.rig import panel_with

FULL, SIMPLE = "blackjack", "blackjack-simple"
LOW, HIGH = "twenty-one-ace-low", "twenty-one-ace-high"
OPTIONS = {"Double", "Split", "Insurance", "Surrender"}


def deal(cabinet, player, dealer, then=""):
    """The dealer's hole card is written first."""
    first = (card for pair in zip(dealer.split(), player.split(), strict=True) for card in pair)
    return cabinet.stack(" ".join([*first, then])).press("deal")


def outcome(cabinet):
    assert not cabinet.shown["in_round"]
    return " ".join(cabinet.results), cabinet.shown["win"]


def options(cabinet):
    return OPTIONS & set(cabinet.keys)


def beats(cabinet):
    return [event for event in cabinet.events if isinstance(event, Beat)]


def shuffled(cabinet):
    return any(beat.cue is Cue.SHUFFLE for beat in beats(cabinet))


def shoe(cabinet):
    return cabinet.state.shoe_for(cabinet.view.game)


def leave_in_the_shoe(cabinet, cards):
    cabinet.state = replace(cabinet.state, shoes=(Shoe(cabinet.view.game, cards),))
    return cabinet


# Each row: the game, the player's cards, the dealer's, the cards to come, the presses, and what
# a bet of 5 comes to. The round must use exactly the cards given.
TABLE = {
    "an ace is 11": (FULL, "Ac 9d", "Th 9s", "", "stay", "win", 10),
    "an ace is 1": (FULL, "Ac 9d", "Th 9s", "Kc", "hit stay", "win", 10),
    "draws to 16": (FULL, "Tc 8d", "Th 6s", "3c", "stay", "lose", 0),
    "stands on hard 17": (FULL, "Tc 8d", "Th 7s", "", "stay", "win", 10),
    "stands on soft 17": (FULL, "Tc 8d", "Ah 6s", "", "stay", "win", 10),
    "dealer busts": (FULL, "Tc 2d", "Th 6s", "6c", "stay", "win", 10),
    "tie": (FULL, "Tc 8d", "Th 8s", "", "stay", "push", 5),
    "tie at 21": (FULL, "Tc 8d", "Th 6s", "3c 5c", "hit", "push", 5),
    "bust": (FULL, "Tc 8d", "Th 6s", "4c", "hit", "bust", 0),
    "natural": (FULL, "Ac Kd", "5h 6s", "", "", "blackjack", 12.5),
    "two naturals": (FULL, "Ac Kd", "Ah Ks", "", "", "push", 5),
    "dealer's natural": (FULL, "Tc Kd", "Ah Ks", "", "", "lose", 0),
    "simple: an ace is 11": (SIMPLE, "Ac 9d", "Th 9s", "", "stay", "win", 10),
    "simple: an ace is 1": (SIMPLE, "Ac 9d", "Th 9s", "Kc", "hit stay", "win", 10),
    "simple: draws to 16": (SIMPLE, "Tc 8d", "Th 6s", "3c", "stay", "lose", 0),
    "simple: stands on hard 17": (SIMPLE, "Tc 8d", "Th 7s", "", "stay", "win", 10),
    "simple: stands on soft 17": (SIMPLE, "Tc 8d", "Ah 6s", "", "stay", "win", 10),
    "simple: tie": (SIMPLE, "Tc 8d", "Th 8s", "", "stay", "push", 5),
    "simple: bust": (SIMPLE, "Tc 8d", "Th 6s", "4c", "hit", "bust", 0),
    "simple: natural": (SIMPLE, "Ac Kd", "5h 6s", "", "", "blackjack", 12.5),
    "simple: two naturals": (SIMPLE, "Ac Kd", "Kh As", "", "", "blackjack", 12.5),
    "simple: no peek": (SIMPLE, "Tc Kd", "Ah Ks", "", "stay", "lose", 0),
    "simple: dealer's natural is 21": (SIMPLE, "Tc 6d", "Ah Ks", "5c", "hit", "push", 5),
    "low: no natural": (LOW, "Ac", "Th", "Kd 7s", "hit stay", "lose", 0),
    "low: dealer's ace is 1": (LOW, "Tc", "Ah", "9d Ks 7s", "hit stay", "win", 10),
    "low: draws to 16": (LOW, "Tc", "Th", "8d 6s 3c", "hit stay", "lose", 0),
    "low: stands on 17": (LOW, "Tc", "Th", "8d 7s", "hit stay", "win", 10),
    "low: tie": (LOW, "Tc", "Th", "Kd Ks", "hit stay", "push", 5),
    "low: tie at 21": (LOW, "Tc", "Th", "Kd Ac 6s 5s", "hit hit", "lose", 0),
    "low: 21 wins evens": (LOW, "Tc", "Th", "Kd Ac Ks", "hit hit", "win", 10),
    "low: bust": (LOW, "Tc", "2h", "Kd 2c", "hit hit", "bust", 0),
    "high: an ace is 11": (HIGH, "Tc 2d", "Th 6s", "Ac", "hit", "bust", 0),
    "high: two aces": (HIGH, "Ac Ad", "Ah As", "", "", "bust", 0),
    "high: dealer's two aces": (HIGH, "2c 3d", "Ah As", "", "stay", "win", 10),
    "high: bust before the dealer": (HIGH, "Tc 3d", "Ah As", "Kc", "hit", "bust", 0),
    "high: stands when ahead": (HIGH, "Tc 2d", "Th 3s", "", "stay", "lose", 0),
    "high: level is a loss": (HIGH, "Tc 4d", "Th 2s", "2c", "stay", "lose", 0),
    "high: draws past 17": (HIGH, "Tc Kd", "Th 9s", "3c", "stay", "win", 10),
    "high: no natural": (HIGH, "Ac Kd", "Th 9s", "3c", "", "win", 10),
    "high: tie at 21": (HIGH, "Ac Kd", "Ah Ks", "", "", "lose", 0),
}


@pytest.mark.parametrize("case", TABLE)
def test_a_hand_at_a_built_in_table(sit, case):
    game, player, dealer, then, presses, result, win = TABLE[case]
    cabinet = deal(sit(game), player, dealer, then)
    for button in presses.split():
        assert cabinet.dealer.startswith("??")
        cabinet.press(button)
    assert (outcome(cabinet), cabinet.credits) == ((result, win), 95 + win)
    on_the_table = f"{cabinet.hands[0]} {cabinet.dealer}"
    assert sorted(on_the_table.split()) == sorted(f"{player} {dealer} {then}".split())


@pytest.mark.parametrize(
    ("game", "bets"),
    [(FULL, range(1, 26)), (SIMPLE, range(5, 26, 5)), (LOW, range(1, 6)), (HIGH, range(1, 6))],
)
def test_the_bets(make_cabinet, game, bets):
    cabinet = make_cabinet(game=game).insert(100)
    assert [cabinet.press("bet").shown["bet"] for _ in bets] == [*bets[1:], bets[0]]
    assert (cabinet.press("max_bet").shown["bet"], cabinet.hands) == (bets[-1], [])


@pytest.mark.parametrize(
    ("game", "player", "dealer"),
    [
        (FULL, "3c 5c", "?? 4c"),
        (SIMPLE, "3c 5c", "?? 4c"),
        (HIGH, "3c 5c", "?? 4c"),
        (LOW, "3c", "??"),
    ],
)
def test_the_first_deal_starts_with_the_hole_card(sit, game, player, dealer):
    cabinet = sit(game).stack("2c 3c 4c 5c").press("deal")
    assert (cabinet.hands, cabinet.dealer) == ([player], dealer)


@pytest.mark.parametrize("game", [SIMPLE, LOW, HIGH])
def test_the_other_tables_have_no_options(sit, game):
    cabinet = sit(game).stack("5c 8d As 8h" if game != LOW else "As 8d 8h").press("deal")
    if game == LOW:
        cabinet.press("hit")
    assert (cabinet.hands, list(cabinet.keys)) == (["8d 8h"], ["Hit", "Stay"])


def test_totals_are_shown_and_soft_ones_marked(sit):
    cabinet = deal(sit(), "Ac Ad", "9h 8s", "Th")
    table = cabinet.view.table
    assert (table.hands[0].caption, table.dealer.caption) == ("Soft 12", "8")
    assert cabinet.choose("Hit").view.table.hands[0].caption == "12"
    assert (cabinet.shown["hands"][0]["total"], cabinet.shown["in_round"]) == (12, True)


class TestDouble:
    @pytest.mark.parametrize(
        ("player", "card", "settled"),
        [
            ("6c 5d", "9c", ("win", 20)),
            ("2c 3d", "2d", ("lose", 0)),
            ("Ac 7d", "Kd", ("push", 10)),
            ("Tc 9d", "Kd", ("bust", 0)),
        ],
    )
    def test_any_two_cards_take_one_more_for_twice_the_bet(self, sit, player, card, settled):
        cabinet = deal(sit(), player, "Th 8s", card).choose("Double")
        assert (cabinet.hands, outcome(cabinet)) == ([f"{player} {card}"], settled)
        assert (cabinet.credits, cabinet.shown["bet"]) == (90 + settled[1], 5)

    def test_no_option_outlasts_a_third_card(self, sit):
        cabinet = deal(sit(rules="surrender = true"), "2c 2d", "Th 8s", "2h")
        assert options(cabinet) == {"Double", "Split", "Surrender"}
        assert options(cabinet.press("hit")) == set()

    def test_neither_it_nor_split_is_offered_without_the_credits(self, sit):
        cabinet = deal(sit(credits=9), "8c 8d", "Th 8s")
        before = cabinet.shown
        assert (options(cabinet), cabinet.press("hold3", "hold4").shown) == (set(), before)
        assert options(cabinet.insert(1)) == {"Double", "Split"}


class TestSplit:
    def test_the_first_hand_is_played_out_before_the_second_gets_its_card(self, sit):
        cabinet = deal(sit(), "8c 8d", "Th 7s", "2c 9c Kd").choose("Split")
        assert (cabinet.hands, cabinet.credits) == (["8c 2c", "8d"], 90)
        assert cabinet.press("hit").hands == ["8c 2c 9c", "8d"]
        assert cabinet.press("stay").hands == ["8c 2c 9c", "8d Kd"]
        assert outcome(cabinet.press("stay")) == ("win win", 20)

    def test_one_hand_bust_and_one_pushed_returns_one_bet(self, sit):
        cabinet = deal(sit(), "8c 8d", "Th 8s", "Kc Qc Kd").choose("Split").press("hit")
        assert (cabinet.results, cabinet.hands[1]) == (["bust", None], "8d Kd")
        assert (outcome(cabinet.press("stay")), cabinet.credits) == (("bust push", 5), 95)

    def test_a_bust_hand_stays_lost_when_the_dealer_busts(self, sit):
        cabinet = deal(sit(), "8c 8d", "Th 6s", "Kc Qc Kd Ks").choose("Split")
        assert outcome(cabinet.press("hit", "stay")) == ("bust win", 10)

    def test_the_dealer_does_not_draw_against_two_bust_hands(self, sit):
        cabinet = deal(sit(), "8c 8d", "2h 3s", "Kc Qc Kd Qd").choose("Split").press("hit", "hit")
        assert (outcome(cabinet), cabinet.dealer) == (("bust bust", 0), "2h 3s")

    @pytest.mark.parametrize(("player", "offered"), [("Kc Td", True), ("9c Td", False)])
    def test_it_takes_equal_values(self, sit, player, offered):
        assert ("Split" in deal(sit(), player, "Th 8s").keys) == offered

    @pytest.mark.parametrize(("rules", "hands"), [("", 4), ("split_to = 2", 2)])
    def test_it_stops_at_the_most_hands(self, sit, rules, hands):
        cabinet = deal(sit(rules=rules), "8c 8d", "Th 7s", "8h 8s 8c")
        cabinet.choose(*["Split"] * (hands - 1))
        assert [hand.count("8") for hand in cabinet.hands] == [2] + [1] * (hands - 1)
        assert (options(cabinet), cabinet.credits) == ({"Double"}, 100 - 5 * hands)

    def test_a_resplit_hand_is_played_next(self, sit):
        cabinet = deal(sit(), "8c 8d", "Th 7s", "8h Tc 9c 7c").choose("Split", "Split")
        cabinet.press("stay", "stay", "stay")
        assert cabinet.hands == ["8c Tc", "8h 9c", "8d 7c"]
        assert outcome(cabinet) == ("win push lose", 15)

    def test_aces_get_one_card_no_resplit_and_no_natural(self, sit):
        cabinet = deal(sit(), "Ac Ad", "Th 7s", "Ah Kc").choose("Split")
        assert (cabinet.hands, outcome(cabinet)) == (["Ac Ah", "Ad Kc"], ("lose win", 10))

    def test_21_on_split_tens_stays_and_can_be_tied(self, sit):
        cabinet = deal(sit(), "Kc Kd", "Th 6s", "Ac Ad 5c").choose("Split")
        assert outcome(cabinet) == ("push push", 10)

    def test_each_hand_may_double(self, sit):
        cabinet = deal(sit(), "8c 8d", "Th 7s", "3c Kc 2c 2d").choose("Split", "Double", "Double")
        assert (outcome(cabinet), cabinet.credits) == (("win lose", 20), 100)

    def test_a_double_tap_never_stays_the_second_hand(self, sit):
        cabinet = deal(sit(), "8c 8d", "Th 7s", "Kc 2c").choose("Split")
        assert cabinet.press("stay", "stay", seen=cabinet.view.focus).shown["in_round"]


class TestInsuranceAndThePeek:
    def test_a_ten_is_peeked_under_at_once_and_never_insured(self, sit):
        cabinet = deal(sit(), "Tc 9d", "9h Ks")
        assert "checks for blackjack" in beats(cabinet)[-1].table.message
        assert (cabinet.dealer, options(cabinet)) == ("?? Ks", {"Double"})

    def test_it_costs_half_and_pays_two_to_one(self, sit):
        cabinet = deal(sit(), "Tc 9d", "Kh As").choose("Insurance")
        assert (outcome(cabinet), cabinet.credits) == (("lose", 7.5), 100)

    def test_when_it_loses_the_hand_goes_on(self, sit):
        cabinet = deal(sit(), "Tc 9d", "7h As").choose("Insurance")
        assert (cabinet.credits, cabinet.dealer, options(cabinet)) == (92.5, "?? As", {"Double"})
        assert outcome(cabinet.press("stay")) == ("win", 10)

    @pytest.mark.parametrize(
        ("hole", "key", "settled", "credits"),
        [
            ("Kh", "Insurance", ("push", 12.5), 105),
            ("5h", "Insurance", ("blackjack", 12.5), 105),
            ("Kh", "Stay", ("push", 5), 100),
            ("5h", "Stay", ("blackjack", 12.5), 107.5),
        ],
    )
    def test_a_natural_waits_for_the_answer(self, sit, hole, key, settled, credits):
        cabinet = deal(sit(), "Ac Kd", f"{hole} As")
        assert list(cabinet.keys) == ["Stay", "Insurance"]
        assert (outcome(cabinet.choose(key)), cabinet.credits) == (settled, credits)
        assert cabinet.dealer == f"{hole} As"

    @pytest.mark.parametrize("play", ["Hit", "Stay", "Double", "Split", "Surrender"])
    def test_against_a_natural_another_play_is_not_made(self, sit, play):
        cabinet = deal(sit(rules="surrender = true"), "8c 8d", "Kh As").choose(play)
        assert (outcome(cabinet), cabinet.hands, cabinet.credits) == (("lose", 0), ["8c 8d"], 95)

    def test_with_no_natural_another_play_declines_it_and_is_made(self, sit):
        cabinet = deal(sit(), "2c 3d", "7h As", "4c").press("hit")
        assert (cabinet.hands, options(cabinet), cabinet.credits) == (["2c 3d 4c"], set(), 95)

    @pytest.mark.parametrize(("credits", "waits"), [(7, False), (8, True)])
    def test_the_peek_waits_only_if_it_is_affordable(self, sit, tmp_path, credits, waits):
        cabinet = deal(sit(credits=credits, data=tmp_path), "Tc 9d", "Kh As")
        assert cabinet.shown["in_round"] == ("Insurance" in cabinet.keys) == waits
        assert audit(tmp_path)[Book.COIN].credits == (credits - 5) * 100

    def test_a_coin_after_the_peek_buys_none(self, sit, tmp_path):
        cabinet = deal(sit(credits=5, data=tmp_path), "Tc 9d", "7h As").insert(10)
        assert options(cabinet) == options(cabinet.restart()) == {"Double"}


class TestSettings:
    def test_surrender_returns_half_and_the_dealer_only_shows(self, sit):
        cabinet = deal(sit(rules="surrender = true"), "Tc 6d", "2h Ks").choose("Surrender")
        assert (outcome(cabinet), cabinet.dealer) == (("surrender", 2.5), "2h Ks")

    def test_no_surrender_after_a_split(self, sit):
        cabinet = deal(sit(rules="surrender = true"), "8c 8d", "9h Ks", "7c").choose("Split")
        assert options(cabinet) == {"Double"}

    @pytest.mark.parametrize(("dealer", "final"), [("Ah 6s", "Ah 6s 2c"), ("Th 7s", "Th 7s")])
    def test_the_dealer_hits_soft_17_but_not_hard(self, sit, dealer, final):
        cabinet = deal(sit(rules="dealer_hits_soft_17 = true"), "Tc 8d", dealer, "2c")
        assert cabinet.press("stay").dealer == final

    @pytest.mark.parametrize(
        ("odds", "settled"),
        [("6:5", ("blackjack", 11)), ("2 to 1", ("blackjack", 15)), ("none", ("win", 10))],
    )
    def test_a_naturals_pay(self, sit, odds, settled):
        assert outcome(deal(sit(rules=f'natural_pays = "{odds}"'), "Ac Kd", "Th 7s")) == settled

    def test_no_double_after_a_split(self, sit):
        cabinet = deal(sit(rules="double_after_split = false"), "8c 8d", "Th 7s", "3c")
        assert "Double" in cabinet.keys
        assert options(cabinet.choose("Split")) == set()

    def test_without_insurance_an_ace_is_peeked_under_at_once(self, sit):
        assert outcome(deal(sit(rules="insurance = false"), "Tc 9d", "Kh As")) == ("lose", 0)

    def test_six_labels_take_two_pages(self, sit):
        cabinet = deal(sit(rules=f"surrender = true\n{panel_with('bet')}"), "8c 8d", "7h As")
        first = cabinet.keys
        assert list(first) == ["Hit", "Stay", "Double", "Split", "More"]
        assert list(cabinet.press("hold5").keys) == ["Insurance", "Surrender", "More"]
        assert cabinet.press("hold5").keys == first
        cabinet.choose("Insurance")
        assert list(cabinet.keys) == ["Hit", "Stay", "Double", "Split", "Surrender"]

    def test_help_follows_the_settings(self, sit):
        rules = 'natural_pays = "6:5"\ndealer_hits_soft_17 = true\ndecks = 2\nsurrender = true'
        shown = sit(rules=rules).view.game.help()
        assert shown.pays[0][::2] == ("Blackjack", "2.2 × bet")
        for words in ("hits soft 17", "2 decks", "Surrender"):
            assert words in " ".join(shown.rules)


class TestTheShoe:
    @pytest.mark.parametrize(
        ("game", "rules", "decks"),
        [
            (FULL, "", 6),
            (SIMPLE, "", 6),
            (LOW, "", 1),
            (HIGH, "", 1),
            (FULL, "decks = 1", 1),
            (FULL, "decks = 8", 8),
        ],
    )
    def test_it_holds_so_many_decks(self, sit, game, rules, decks):
        cabinet = sit(game, rules).stack("As " * decks)
        with pytest.raises(InputError, match=f"the deck has {decks}"):
            cabinet.stack("As " * (decks + 1))

    @pytest.mark.parametrize(
        ("game", "rules", "least"),
        [(FULL, "", 78), (SIMPLE, "", 26), (FULL, "shuffle_under = 200", 200)],
    )
    @pytest.mark.parametrize("short", [0, 1])
    def test_it_is_shuffled_only_under_its_mark(self, sit, game, rules, least, short):
        cabinet = leave_in_the_shoe(sit(game, rules), (STANDARD_DECK * 6)[: least - short])
        deal(cabinet, "Tc 9c", "Jc 8c")
        assert (shuffled(cabinet), cabinet.hands) == (short, ["Tc 9c"])
        assert len(shoe(cabinet.press("stay"))) == (312 if short else least) - 4

    @pytest.mark.parametrize(
        ("game", "rules"), [(LOW, ""), (HIGH, ""), (FULL, "decks = 1\nshuffle_each_round = true")]
    )
    def test_a_shuffle_each_round_brings_every_card_back(self, sit, game, rules):
        cabinet = sit(game, rules)
        rounds = [cabinet.stack("Tc 9c 8c Jc").press("deal", "stay").hands for _ in range(2)]
        assert (rounds[0], shoe(cabinet)) == (rounds[1], ())

    def test_a_dealt_card_is_gone_until_the_shuffle(self, sit):
        cabinet = deal(sit(rules="decks = 1"), "Tc 9c", "Jc 8c").press("stay")
        with pytest.raises(InputError, match="no more Jc"):
            cabinet.stack("Jc")

    def test_it_never_runs_dry_within_a_round(self, sit):
        cabinet = sit(rules="decks = 1\nshuffle_under = 1")
        leave_in_the_shoe(cabinet, parse_cards("2c 8c 3c 8d 8h")).press("deal")
        cabinet.choose("Split", "Split").finish_round()
        cards = " ".join([*cabinet.hands, cabinet.dealer]).split()
        assert len(set(cards)) == len(cards) >= 10
        assert shuffled(cabinet.press("deal"))

    def test_play_takes_from_it_exactly_the_cards_that_were_shown(self, sit):
        cabinet, seen = sit(credits=500), Counter()
        for _ in range(25):
            cabinet.press("deal").finish_round()
            seen.update(parse_cards(" ".join([*cabinet.hands, cabinet.dealer])))
        assert seen + Counter(shoe(cabinet)) == Counter(STANDARD_DECK * 6)

    def test_it_survives_power_cuts_and_visits_to_other_tables(self, sit, tmp_path):
        steady, cut = sit().press("deal"), sit(data=tmp_path).press("deal")
        for seed in range(1, 6):
            cut.rng.seed(seed)
            assert cut.restart().finish_round().shown == steady.finish_round().shown
            for cabinet in (steady, cut.restart()):
                cabinet.open(SIMPLE).stack("Tc 9c Jc 8c").press("deal", "stay").open(FULL)
            assert shoe(cut) == shoe(steady) != ()
            assert not shuffled(cut.press("deal"))
            steady.press("deal")

    def test_new_rules_get_a_new_one(self, sit, tmp_path):
        cabinet = deal(sit(data=tmp_path), "Tc 9c", "Jc 8c")
        cabinet.restart("[games.blackjack]\ndecks = 2").press("stay")
        assert len(shoe(deal(cabinet, "Tc 9c", "Jc 8c").press("stay"))) == 100
