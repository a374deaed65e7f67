import json

import pytest

from kiosk.cli import main
from tests.rig import FREE_PLAY


@pytest.fixture
def recall(capsys):
    def run(folder, *words, status=0):
        assert main(["recall", *words, "--data", str(folder)]) == status
        return capsys.readouterr()

    return run


def test_it_shows_the_deal_the_holds_the_draw_and_the_pay(recall, books):
    newer, older = recall(books).out.split("\n\n")
    heading, *lines = (" ".join(line.split()) for line in older.splitlines())
    assert (newer[:8], heading[:8], heading[-24:]) == (
        "Round 2,",
        "Round 1,",
        "Jacks or Better, stacked",
    )
    assert lines == [
        "Deal Player Ks* Kd* Kc* 4h* 9s Three of a kind",
        "Draw Player Ks* Kd* Kc* 4h* 4d Full house, pays 45",
        "Bet 5, staked 5, won 45",
        "Credits 20 before, 60 after",
    ]


def test_json_has_the_last_table_and_each_step(recall, make_cabinet, books):
    cabinet = make_cabinet(FREE_PLAY, data=books, game="blackjack").stack("9c Ts Td 7h")
    cabinet.press("deal").choose("Stay")
    [recalled] = json.loads(recall(books, "1", "--json").out)
    first, last = recalled.pop("steps")
    assert recalled.pop("at") > 0
    assert (first["move"], first["dealer"]["cards"][0], last["move"]) == ("deal", "??", "stay")
    assert "??" not in last["dealer"]["cards"]
    assert recalled == {
        "round": 1,
        "free_play": True,
        "stacked": True,
        "game": "blackjack",
        "bet": 1,
        "wagered": 1,
        "won": cabinet.shown["win"],
        "credits_before": 100,
        "credits_after": cabinet.shown["credits"],
        "hands": cabinet.shown["hands"],
        "dealer": cabinet.shown["dealer"],
    }


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_card_that_was_never_shown_is_not_recalled(recall, make_cabinet, tmp_path, flags):
    cabinet = make_cabinet(data=tmp_path, game="five-card-draw").insert(5)
    dealt = {str(card) for card in cabinet.press("deal").state.play.cards}
    shown = set(cabinet.hands[0].split())
    shown |= {*cabinet.finish_round().hands[0].split(), *cabinet.dealer.split()}
    assert len(shown) < cabinet.state.play.round.cards_used  # the computer's discards
    words = recall(tmp_path, *flags).out.translate(str.maketrans('"*', "  ")).split()
    assert dealt & set(words) == shown


@pytest.mark.parametrize("count", ["0", "-3", "ten", "2.5", "", "10001", "9" * 5000])
def test_a_bad_count_is_explained(recall, books, count):
    assert "from 1 to 10000" in recall(books, count, status=2).err


def test_with_no_ledger_the_list_is_empty(recall, tmp_path):
    printed = recall(tmp_path / "none", "--json")
    assert (json.loads(printed.out), "no round" in printed.err) == ([], True)
