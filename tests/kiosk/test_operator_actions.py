"""The operator's actions on a real cabinet and ledger, with no menu."""

from contextlib import closing
from datetime import datetime
from random import Random

import pytest

from hardware.system import System, sticks
from kiosk import operator_actions as actions
from kiosk import pin_code, system_actions
from kiosk.buttons import Button
from kiosk.cabinet.inputs import BatchDoubtful, HopperRead, Insert, Press
from kiosk.cabinet.step import boot
from kiosk.errors import InputError
from kiosk.ledger import backup_file
from kiosk.ledger.audit import audit
from kiosk.ledger.ledger import Ledger
from kiosk.loop.recorded_cabinet import RecordedCabinet
from kiosk.settings.load import load
from tests.rig import query, settings_of

SOURCE = "a test"
HOPPER = settings_of('hopper = { port = "none", credits_per_coin = 1 }').setup
CASH_OUT = Insert(2000, "coin acceptor"), Press(Button.CASH_OUT)


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def config(tmp_path):
    return tmp_path / "cabinet.toml"


@pytest.fixture
def cabinet(data):
    setup = settings_of().setup
    with closing(Ledger(data)) as ledger:
        yield RecordedCabinet(setup, ledger, boot(setup, ledger.state), Random(1))


def give(cabinet, *inputs):
    for given in inputs:
        cabinet.apply(given)


def logged(data):
    return query(data, f"SELECT kind, text FROM log WHERE source = '{SOURCE}' ORDER BY id")


def test_a_pay_is_cleared_once(cabinet, data):
    give(cabinet, *CASH_OUT)
    assert audit(data)["coin"].owed_total == 2000
    actions.clear_pay(cabinet, 1)
    with pytest.raises(InputError, match="is not owed"):
        actions.clear_pay(cabinet, 1)
    assert audit(data)["coin"].owed_total == 0


@pytest.mark.parametrize(("to_meter", "credits", "owed"), [(True, 1700, 0), (False, 0, 1700)])
def test_a_held_payout_is_settled_once(cabinet, data, to_meter, credits, owed):
    cabinet.setup = HOPPER
    give(cabinet, *CASH_OUT, HopperRead(1, 0), BatchDoubtful(1, "It was reset."))
    with pytest.raises(InputError, match="from 0 to 20 credits"):
        actions.settle_held_payout(cabinet, 1, 2001, to_meter)
    actions.settle_held_payout(cabinet, 1, 300, to_meter)
    with pytest.raises(InputError, match="is not held"):
        actions.settle_held_payout(cabinet, 1, 300, to_meter)
    meters = audit(data)["coin"]
    assert (meters.credits, meters.owed_total, meters.held_payouts) == (credits, owed, ())


def test_credit_a_refill_and_a_collection_reach_the_meters(cabinet, data):
    actions.add_service_credit(cabinet, 500)
    actions.collect(cabinet)
    actions.refill(cabinet, 900)
    meters = audit(data)["coin"]
    assert (meters.credits, meters.total("service_in"), meters.refilled) == (500, 500, 900)
    assert meters.since_collection.total("service_in") == 0


@pytest.mark.parametrize("action", [actions.add_service_credit, actions.refill])
def test_an_amount_out_of_range_is_refused(cabinet, action):
    for amount in (0, -100, 10**12):
        with pytest.raises(InputError, match="must be more than 0"):
            action(cabinet, amount)


def test_each_saved_setting_is_logged_and_a_bad_one_saves_none(cabinet, data, config):
    changes = {("cabinet", "free_play"): True, ("cabinet", "credit_limit"): None}
    with pytest.raises(InputError, match="from 0 to 100"):
        actions.save_settings(cabinet, SOURCE, config, changes | {("sound", "volume"): 101})
    assert (config.exists(), logged(data)) == (False, [])
    assert actions.save_settings(cabinet, SOURCE, config, changes).cabinet.free_play
    assert load(config).cabinet.free_play
    assert logged(data) == [
        ("setting", "cabinet.free_play: true"),
        ("setting", "cabinet.credit_limit: removed"),
    ]


def test_a_pin_is_set_and_removed_and_never_logged(cabinet, data, config):
    assert pin_code.matches("4251", actions.set_pin(cabinet, SOURCE, config, "4251").pin_hash)
    assert actions.set_pin(cabinet, SOURCE, config, None).pin_hash is None
    assert [text for _, text in logged(data)] == [
        "service.pin_hash: set",
        "service.pin_hash: removed",
    ]


@pytest.mark.parametrize("pin", ["", "123", "1" * 13, "12634", "12 34"])
def test_a_pin_that_the_buttons_could_not_enter_is_refused(config, pin):
    with pytest.raises(InputError, match="4 to 12 of the digits 1 to 5"):
        actions.set_pin(None, SOURCE, config, pin)
    assert not config.exists()


def test_a_stick_gets_a_backup_and_one_that_has_gone_is_an_error(
    cabinet, data, config, tmp_path, monkeypatch
):
    stick = tmp_path / "stick"
    monkeypatch.setattr(sticks, "mounted_by_desktop", lambda *_: stick)
    monkeypatch.setattr("os.sync", lambda: None)  # of every disk on the machine
    with pytest.raises(InputError, match="No such file"):
        system_actions.copy_to_stick(data, config, None)
    stick.mkdir()
    folder = stick / system_actions.copy_to_stick(data, config, None)[0]
    assert sorted(path.name for path in folder.iterdir()) == ["backup.db", "meters.csv"]
    assert backup_file.checked(folder / "backup.db").made_at


@pytest.mark.parametrize(
    ("name", "values", "line"),
    [
        ("restart", (), "Restart was asked for"),
        ("shut_down", (), "Shut down was asked for"),
        (
            "set_clock",
            (datetime(2030, 1, 2, 3, 4),),
            "Clock change requested, to 2030-01-02 03:04",
        ),
    ],
)
def test_a_system_job_is_logged_and_then_done_by_its_slow_part(
    cabinet, data, monkeypatch, name, values, line
):
    with pytest.raises(InputError, match="Only an installed cabinet"):
        getattr(system_actions, name)(cabinet, SOURCE, data, *values)()
    asked = []
    monkeypatch.setattr(System, name, lambda _, *given: asked.append(given))
    slow_part = getattr(system_actions, name)(cabinet, SOURCE, data, *values)
    assert (asked, [text for _, text in logged(data)]) == ([], [line, line])
    slow_part()
    assert asked == [values]


@pytest.mark.parametrize("action", [system_actions.restart, system_actions.shut_down])
def test_the_power_stays_on_during_a_payout(cabinet, data, action):
    cabinet.setup = HOPPER
    give(cabinet, *CASH_OUT)
    with pytest.raises(InputError, match="under way"):
        action(cabinet, SOURCE, data)
    assert logged(data) == []
