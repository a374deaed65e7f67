import io

import pytest

from kiosk import pin_code
from kiosk.cabinet.inputs import BatchDoubtful, HopperRead, Press
from kiosk.cli import main
from kiosk.ledger.history import recent_events
from kiosk.settings.load import load
from tests.service_rig import every_page

OPERATORS = f'service.pin_hash = "{pin_code.hashed("4251")}"\n'
ATTENDANTS = f'service.attendant_pin_hash = "{pin_code.hashed("3315")}"\n'


def test_it_is_set_in_the_menu_and_needs_another_for_the_operator(operator):
    operator.go("Settings").find("Attendant's PIN")
    assert (operator.page.message, "Open" in operator.keys) == (
        "Set the operator's PIN first.",
        False,
    )
    operator.go("PIN").enter("4251").enter("4251").go("Attendant's PIN")
    assert "different PINs" in operator.enter("4251").enter("4251").page.message
    assert operator.enter("331544").enter("331544").rows["Attendant's PIN"] == ("On",)
    operator.go("PIN").key("Change").enter("331544").enter("331544")
    assert "different PINs" in operator.page.message
    assert operator.press("service", "service").enter("331544").page.title == "Attendant"
    operator.press("service", "service").enter("4251").go("Settings", "PIN").key("Remove")
    assert "scrypt" not in operator.config.read_text()
    logged = [e.text for e in recent_events(operator.data, 99) if "attendant_pin" in e.text]
    assert logged == ["service.attendant_pin_hash: removed", "service.attendant_pin_hash: set"]


def test_it_clears_pays_and_records_refills_and_the_log_says_who_did(make_operator, coin_bus):
    operator = make_operator(OPERATORS + ATTENDANTS + coin_bus[1])
    operator.insert(1).press("cash_out").insert(1).press("cash_out").insert(2)
    operator.give(Press("cash_out"), HopperRead(1, 0), BatchDoubtful(1, "It reset."))
    titles = {view.page.title for view in every_page(operator.press("service").enter("3315"))}
    assert titles == {"Attendant", "Attendant Pay No. 1", "Attendant Pay No. 2", "Hopper Refill"}
    assert operator.find("Held payout No. 1").page.message == "Only the operator can settle this"
    operator.go("Attendant pay No. 1").key("Paid").go("Hopper refill").key("More 1", "Record")
    operator.key("Exit").press("service").enter("4251")
    operator.go("Pays and cash", "Attendant pay No. 2").key("Paid")
    events = [event for event in recent_events(operator.data, 9) if event.kind != "fault"]
    assert [(event.source, event.text) for event in events[:5]] == [
        ("operator", "Attendant pay No. 2 cleared: 1 credit"),
        ("service menu", "The service menu was opened"),
        ("attendant", "By the attendant: Hopper refilled with 2 credits"),
        ("attendant", "By the attendant: Attendant pay No. 1 cleared: 1 credit"),
        ("attendant", "The attendant's menu was opened"),
    ]


def test_it_shares_the_wait_and_buys_no_more_guesses(make_operator):
    operator = make_operator(OPERATORS + ATTENDANTS).press("service").enter("1111").enter("1111")
    operator.enter("3315").key("Exit").restart().press("service").enter("1111")
    assert ("30 seconds" in operator.page.text[0], list(operator.keys)) == (True, ["Back"])
    operator.wait(31).press("service").enter("3315").key("Exit")
    assert "60 seconds" in operator.press("service").enter("1111").page.text[0]


@pytest.mark.parametrize(
    ("toml", "complaint"), [("", "operator's PIN first"), (OPERATORS, "different PINs")]
)
def test_the_command_refuses_it_alone_or_alike(tmp_path, monkeypatch, capsys, toml, complaint):
    (config := tmp_path / "cabinet.toml").write_text(toml)
    monkeypatch.setattr("sys.stdin", io.StringIO("4251\n"))
    assert main(["pin", "--attendant", "--config", str(config), "--data", str(tmp_path)]) == 2
    assert (complaint in capsys.readouterr().err, config.read_text()) == (True, toml)


def test_the_command_replaces_a_faulty_one_and_removes_it(tmp_path, monkeypatch):
    (config := tmp_path / "cabinet.toml").write_text(
        OPERATORS + "service.attendant_pin_hash = 3315"
    )
    command = ["pin", "--attendant", "--config", str(config), "--data", str(tmp_path)]
    monkeypatch.setattr("sys.stdin", io.StringIO("3315\n"))
    assert main(command) == 0
    assert pin_code.matches("3315", load(config).attendant_pin_hash)
    assert (main([*command, "--remove"]), config.read_text().strip()) == (0, OPERATORS.strip())


def test_one_that_is_left_alone_in_the_config_is_a_warning(tmp_path):
    (config := tmp_path / "cabinet.toml").write_text(ATTENDANTS)
    [warning] = load(config).warnings
    assert "does nothing until the operator has a PIN" in warning
