import pytest


@pytest.fixture
def sit(make_cabinet):
    """Sits down at a table, with these lines changing its rules, and sets a bet of 5."""

    def sit(game="blackjack", rules="", credits=100, **options):
        cabinet = make_cabinet(f"[games.{game}]\n{rules}", game=game, **options).insert(credits)
        return cabinet if game == "blackjack-simple" else cabinet.press(*["bet"] * 4)

    return sit
