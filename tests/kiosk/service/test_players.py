import pytest

from kiosk.cabinet.inputs import SignIn, Typed
from tests.rig import FREE_PLAY


@pytest.fixture
def operator(make_operator):
    return make_operator(FREE_PLAY).give(SignIn("King"), SignIn("Ace"))


def test_the_menu_has_no_such_row_until_there_is_a_player(make_operator):
    assert "Players" not in make_operator(FREE_PLAY).press("service").rows


def test_a_player_is_renamed_on_the_buttons(operator):
    operator.go("Players", "Ace").key("Rename", "Erase", "Right", "Down").press("deal").key("Save")
    assert operator.rows == {"Acl": ("100 credits",), "King": ("100 credits",)}
    assert operator.restart().shown["player"] == "Acl"
    assert any("Ace is now called Acl" in row.cells[-1] for row in operator.go("Log").page.rows)


def test_a_name_that_is_taken_is_refused(operator):
    operator.go("Players", "Ace").key("Rename", *["Erase"] * 3).give(
        *map(Typed, [*"king", "return"])
    )
    assert operator.page.message == 'There is a player called "King" already.'


def test_removing_asks_twice(operator):
    operator.go("Players", "Ace").key("Remove")
    assert (operator.page.title, len(operator.key("Cancel").rows)) == ("Remove Ace?", 2)
    assert list(operator.go("Ace").key("Remove", "Remove").rows) == ["King"]
    assert "player" not in operator.restart().shown
