import pytest

from kiosk.cabinet.inputs import ClearPay, Collect, Refill
from kiosk.cli import main
from kiosk.ledger.file_names import FILE_NAME
from tests.rig import FREE_PLAY, query, tamper


def saved_with(key, value):
    return f"UPDATE state SET saved = json_set(saved, '$.{key}', {value})"


TAMPERING = {
    "DELETE FROM money WHERE id = 3": "money row 3 is missing",
    "DELETE FROM money WHERE id = 7": "holds 2 credits, but the rows add up to 3",
    "UPDATE money SET amount = 9000 WHERE id = 1": "money row 1 leaves 20 credits",
    "UPDATE money SET balance = 1 WHERE id = 4": "money row 4 leaves 0.01 credits",
    "UPDATE money SET meter = 'tips' WHERE id = 1": "tips",
    "UPDATE money SET source = 'coin acceptor' WHERE id = 1": "mock_in meter reads 20, not 0",
    "UPDATE money SET source = 'bonus-poker' WHERE id = 4": "money rows round 2 of bonus-poker",
    "UPDATE money SET source = 'hopper' WHERE id = 5": "1 attendant pays were booked, but 0",
    "UPDATE money SET number = 'one' WHERE id = 5": "money.number holds a value that is not",
    "DELETE FROM rounds WHERE id = 2": "by the money rows round 2 of jacks-or-better",
    "UPDATE rounds SET won = 100 WHERE id = 2": "round 2 of jacks-or-better staked 5 and won 1,",
    "UPDATE rounds SET won = 'lots'": "rounds.won holds a value that is not integer",
    "UPDATE rounds SET cards = x'00'": "rounds.cards holds a value that is not text",
    "UPDATE rounds SET cards = replace(cards, '4d', '5d')": "not what its cards and rules give",
    "UPDATE rounds SET cards = replace(cards, 'Kd', 'Ks')": "deck does not hold those cards",
    "UPDATE rounds SET cards = 'Ks Kd'": "round 1 cannot be replayed: it has too few cards",
    "UPDATE rounds SET cards = 'Zz'": "round 1 cannot be replayed: unknown card",
    "UPDATE rounds SET moves = 'draw draw' WHERE id = 2": "'draw' was not on offer",
    "UPDATE rounds SET moves = ''": "not what its cards and rules give",
    "UPDATE rounds SET bet = 700": "has no such bet",
    "UPDATE rules SET definition = replace(definition, '\"45\"', '\"40\"')": "round 1 of",
    "DELETE FROM rules WHERE id = 1": "rule set 1 is missing",
    "UPDATE meters SET value = 1 WHERE meter = 'won'": "jacks-or-better won meter reads 0.01",
    "UPDATE meters SET value = 9 WHERE meter = 'games_played'": "games_played meter reads 9",
    "DELETE FROM meters WHERE meter = 'cash_out'": "cash_out meter reads 0, not 55",
    "INSERT INTO meters VALUES ('coin', '', 'pending', -500, 0)": "pending meter reads -5, not 0",
    "UPDATE money SET number = 4 WHERE id = 5": "money row 5 is attendant pay 4, where 1 was due",
    "UPDATE rounds SET staked = 1 WHERE id = 2": "at rounds row 2,",
    "UPDATE played SET won = 1": "totals of jacks-or-better at a bet of 5 are not",
    "DELETE FROM played": "totals of jacks-or-better at a bet of 5 are not",
    saved_with("uncleared", "json('[]')"): "differ on whether pay 1 is owed",
    saved_with("uncleared[0][1]", 2): "differ on whether pay 2 is owed",
    saved_with("credits", 900): "holds 9 credits, but the rows add up to 2",
    saved_with("pays_booked", 0): "0 attendant pays were booked, but 1",
    saved_with("rounds_dealt", 7): "by the rules round 7",
    saved_with("play.bet", 500): "by the rules round 3 of deuces-wild staked 5",
    saved_with("play", "NULL"): "by the rules there is no such round",
}


@pytest.fixture
def verify(capsys):
    def run(folder):
        status = main(["verify", "--data", str(folder)])
        return status, "".join(capsys.readouterr())

    return run


def test_sound_books_pass_even_while_the_cabinet_runs(verify, make_cabinet, books):
    passed = (0, "The books balance. Rounds replayed: 3. On the machine: 2 credits.\n")
    assert verify(books) == passed
    make_cabinet(data=books).press("hold1")
    assert verify(books) == passed


@pytest.mark.parametrize("change", TAMPERING)
def test_tampering_is_named(verify, books, change):
    tamper(books, change)
    status, said = verify(books)
    assert TAMPERING[change] in said
    assert status == 1


def test_a_damaged_file_is_a_fault(verify, books):
    (books / FILE_NAME).write_bytes(b"")
    status, said = verify(books)
    assert (status, "is damaged" in said) == (1, True)


def test_a_newer_ledger_is_not_called_faulty(verify, books):
    query(books, "PRAGMA user_version = 999")
    status, said = verify(books)
    assert (status, "newer release" in said) == (2, True)


def test_an_empty_folder_passes_and_stays_empty(verify, tmp_path):
    assert verify(tmp_path)[0] == 0
    assert list(tmp_path.iterdir()) == []


def test_a_mistyped_folder_does_not_pass(verify, tmp_path):
    status, said = verify(tmp_path / "none")
    assert (status, "no data folder" in said) == (2, True)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("DELETE FROM log WHERE id = 1", "log row 1 is missing"),
        ("UPDATE log SET figure = 7 WHERE id = 1", "log row 1 clears attendant pay 7"),
        ("UPDATE log SET figure = 100 WHERE id = 3", "the refilled meter reads 9, not 1"),
        ("UPDATE log SET after_money = 5", "coin_in meter since the collection reads 0, not 3"),
        ("UPDATE meters SET since = 0", "since the collection reads 0"),
        ("UPDATE played SET won_since = 1", "at a bet of 5 since the collection are not"),
        ("UPDATE log SET kind = 'void', source = 'coin' WHERE id = 1", "pay 1 is owed"),
    ],
)
def test_tampering_with_the_attendants_actions_is_named(
    verify, make_cabinet, books, change, complaint
):
    make_cabinet(data=books).give(ClearPay(1)).give(Collect()).give(Refill(900)).close()
    assert verify(books)[0] == 0
    tamper(books, change)
    status, said = verify(books)
    assert complaint in said
    assert status == 1


class TestWithFreePlay:
    @pytest.fixture(autouse=True)
    def played_free(self, make_cabinet, books):
        cabinet = make_cabinet(FREE_PLAY, data=books, game="blackjack")
        cabinet.stack("9c As 7d Kh").press("deal").insert(1).close()

    def test_both_books_are_replayed_and_only_money_is_counted(self, verify, books):
        passed = "The books balance. Rounds replayed: 4. On the machine: 3 credits.\n"
        assert verify(books) == (0, passed)

    @pytest.mark.parametrize(
        ("change", "complaint"),
        [
            (saved_with("credits", 900), "in free play, the machine holds 9 credits"),
            (saved_with("shelved.credits", 900), "balance: the machine holds 9 credits"),
            (saved_with("shoes[0].cards", "'Jk'"), "the shoe of blackjack has cards"),
            (
                "DELETE FROM rounds WHERE book = 'free'",
                "free play, at money row 9, by the rules there",
            ),
            ("UPDATE money SET book = 'coin' WHERE source = 'free play'", "money row 8 leaves"),
            ("UPDATE rounds SET book = 'other' WHERE id = 1", "an unknown book"),
        ],
    )
    def test_tampering_is_named(self, verify, books, change, complaint):
        tamper(books, change)
        status, said = verify(books)
        assert complaint in said
        assert status == 1
