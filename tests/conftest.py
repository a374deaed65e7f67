import gc
import os
from contextlib import ExitStack, closing

import pytest
from hypothesis import HealthCheck, settings

from kiosk.engine import catalogue
from kiosk.ledger.audit import audit
from tests.rig import FREE_PLAY, MONDAY, Cabinet, Person, settings_of, setup_from
from tools.mosquitto import Mosquitto, Subscriber

# The same examples on every run, and no verdict that depends on the machine's speed.
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait on a process or a disk."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Keeps the garbage collector from walking every test and module, over and over."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def make_cabinet():
    """Builds a `Cabinet` from the text of a cabinet.toml, and closes it afterwards."""
    made = []

    def make(toml="", **options):
        made.append(Cabinet(toml, **options))
        return made[-1]

    yield make
    for cabinet in made:
        cabinet.close()


@pytest.fixture
def install(monkeypatch):
    """Makes these the only kinds besides the built-in ones, as pip and a restart would."""
    built_in = dict(catalogue.KINDS)

    def with_kinds(*kinds):
        monkeypatch.setattr(catalogue, "KINDS", built_in | {kind.kind: kind for kind in kinds})
        monkeypatch.setattr(catalogue, "REGISTERED", catalogue.KINDS)
        settings_of.cache_clear()
        setup_from.cache_clear()

    yield with_kinds
    with_kinds()


@pytest.fixture
def cabinet(make_cabinet):
    """The default cabinet, new and in attract mode."""
    return make_cabinet()


@pytest.fixture
def books(make_cabinet, tmp_path):
    """A closed data folder after an evening's play.

    20 credits in; round 1 bets 5 and wins 45; round 2 bets 5 and loses; attendant pay 1 is 55;
    3 more credits in; round 3, of deuces-wild, bets 1 and is still open.
    """
    folder = tmp_path / "books"
    cabinet = make_cabinet(game="jacks-or-better", data=folder).insert(20)
    cabinet.stack("Ks Kd Kc 4h 9s  4d").press("max_bet", "hold1", "hold2", "hold3", "hold4", "draw")
    cabinet.stack("2c 3c 4c 5c 6c  2d 4h 7s 9d Jc").press("deal", "draw", "cash_out")
    cabinet.insert(3, "coin acceptor").open("deuces-wild").press("deal", "hold2").close()
    return folder


@pytest.fixture
def make_person(tmp_path):
    """Builds a `Person` on a real ledger, which must pass its audit however the test leaves it."""
    made = []

    def make(toml=FREE_PLAY, game="jacks-or-better", **options):
        made.append(Person(toml, game=game, data=tmp_path / f"person {len(made)}", **options))
        return made[-1].on_day(MONDAY)

    yield make
    for person in made:
        person.close()
        audit(person.data)


@pytest.fixture
def person(make_person):
    """A guest at Jacks or Better, in free play."""
    return make_person()


@pytest.fixture
def make_broker(tmp_path):
    """Starts a Mosquitto with these lines of its config, and kills it afterwards."""
    with ExitStack() as started:
        yield lambda *lines: started.enter_context(closing(Mosquitto(tmp_path, *lines)))


@pytest.fixture
def broker(make_broker):
    return make_broker()


@pytest.fixture
def phone(broker):
    """A client that hears everything on the broker."""
    with closing(Subscriber(broker)) as subscriber:
        yield subscriber
