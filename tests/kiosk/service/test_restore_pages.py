"""A card dies, and a new one is restored from the stick."""

import itertools
import shutil
from argparse import Namespace
from functools import partial
from pathlib import Path

import pytest
from PIL import Image

from hardware.signals import Coin, Pressed, Released, SwitchChanged, Wiring
from hardware.system import sticks
from kiosk import pin_code
from kiosk.cabinet.inputs import OpenMenu, Press
from kiosk.cli import main, play, run_flags, take_config
from kiosk.errors import InputError
from kiosk.ledger import backup_file, backups, history
from kiosk.ledger.audit import audit
from kiosk.ledger.errors import LedgerError
from kiosk.ledger.identity import cabinet_id
from kiosk.ledger.ledger import Ledger
from kiosk.ledger.state_reader import meters_in
from kiosk.loop.recorded_cabinet import RecordedCabinet
from kiosk.loop.worker import Task
from kiosk.recovery import config_files, notices
from kiosk.service import first_pages, stick_offer
from kiosk.settings.default_paths import restore_is_due
from kiosk.settings.document import Document
from kiosk.settings.load import load
from tests.service_rig import Operator

FRESH = "cabinet.free_play = true\n"
OLD = """# The bar's
cabinet.id = "bar-left"
games.shirts = { kind = "higher-or-lower", deck = 3, calls = 2, pictures = "art/shirts" }
"""
FILES = ("art/shirts/1.png", "art/shirts/2.png", "art/shirts/3.png", "themes/mine/back.png")
ROW = "System", "Restore from USB stick"


@pytest.fixture(scope="module")
def last_week(tmp_path_factory):
    """A stick that the old cabinet's menu wrote, with 7 credits on the machine."""
    home, stick = tmp_path_factory.mktemp("old"), tmp_path_factory.mktemp("stick")
    for name in (*FILES, "art/unused.png"):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (4, 4)).save(home / name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sticks, "mounted_by_desktop", lambda *_: stick)
        patch.setattr("os.sync", lambda: None)
        Operator(home, OLD).insert(7).go("System", "Copy to USB stick").key("Copy").close()
    return stick


@pytest.fixture
def copy(last_week, tmp_path_factory, monkeypatch):
    """That copy's folder, on a stick that is plugged in."""
    stick = shutil.copytree(last_week, tmp_path_factory.mktemp("usb") / "stick")
    monkeypatch.setattr(sticks, "mounted_by_desktop", lambda *_: stick)
    monkeypatch.setattr("os.sync", lambda: None)
    monkeypatch.setattr("os.fsync", lambda _: None)
    return next(stick.iterdir())


@pytest.fixture
def new(make_operator, copy):
    return make_operator(FRESH)


def finish(config, data):
    run_flags.finish_restore(Namespace(config=str(config), data=str(data)))


def start_again(operator, offers_to_learn=False):
    operator.close()
    finish(operator.config, operator.data)
    menu = operator.restart().dispatcher.menu
    return operator.give(Task(lambda: first_pages.begin(menu, offers_to_learn, True)))


def held(operator):
    return sum(payout.amount for payout in operator.meters.held_payouts)


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and "ledger" not in path.name)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def test_the_copy_is_named_by_id_and_date_and_has_the_configs_files(copy):
    assert copy.name.startswith("card-cabinet-bar-left-20")
    assert set(files_in(copy)) == {"backup.db", "cabinet.toml", "meters.csv", *FILES}


def test_a_configs_files_are_found_however_their_paths_are_written(tmp_path):
    for name in ("Languages/de.po", "themes/.DS_Store", "themes/mine/back.png"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    toml = rf"""
    screen = {{ Logo = 'art\club.png', theme = "{tmp_path}/club/theme.toml" }}
    games = {{ a.pictures = "../deck", b.pictures = "themes/deck" }}
    """
    named = config_files.named(Document("", toml), tmp_path, tmp_path)
    inside = {"art/club.png", "club", "Languages/de.po", "themes/mine", "themes/deck"}
    assert set(named) == {tmp_path.parent / "deck", *map(Path, inside)}


def test_a_configs_files_are_copied_under_any_spelling_that_loads(tmp_path):
    home, stick, files = (
        tmp_path / "home",
        tmp_path / "stick",
        ("my_theme/a.png", "Our Art/b_c.png"),
    )
    for name in files:
        (home / name).parent.mkdir(parents=True)
        (home / name).touch()
    document = Document("", 'screen = { theme = "my theme", logo = "our-art/B C.png" }')
    assert config_files.copy(config_files.named(document, home, home), home, stick) == []
    assert {str(path.relative_to(stick)) for path in stick.rglob("*.png")} == set(files)


def test_files_past_the_limits_are_named_and_the_rest_is_copied(new, copy, monkeypatch):
    monkeypatch.setattr(config_files, "MOST_FILES", 2)
    shutil.copytree(copy / "art", new.config.parent / "art")
    new.config.write_text(OLD)
    page = new.go("System", "Copy to USB stick").key("Copy").page
    assert page.message == "Done" and page.text[2].startswith("Could not copy art/shirts.")


def test_books_and_settings_come_back_and_it_is_said_and_logged(new, copy):
    asked = " ".join(new.go(*ROW).key("Look").go("Books and settings").page.text)
    assert "Card Cabinet" not in asked and "bar-left, made on 20" in asked and "7 credits" in asked
    assert not restore_is_due(new.data)
    start_again(new.key("Restore"))
    assert (new.config.read_text(), held(new), new.meters.credits) == (OLD, 700, 0)
    assert "shirts" in load(new.config).card_pictures
    assert (new.config.parent / FILES[-1]).exists()
    assert next(new.config.parent.glob("replaced-*/cabinet.toml")).read_text() == FRESH
    assert len(list(new.data.glob("set-aside-*/ledger.db"))) == 1
    logged = {event.text for event in history.recent_events(new.data, 20)}
    assert len(new.page.text) == 3 and logged >= set(new.page.text)
    assert not new.key("Continue").page and not start_again(new).page
    audit(new.data)


@pytest.mark.parametrize(
    ("row", "config", "amount"), [("Books only", FRESH, 700), ("Settings only", OLD, 0)]
)
def test_one_part_leaves_the_other_alone(new, row, config, amount):
    start_again(new.go(*ROW).key("Look").go(row).key("Restore"))
    assert (new.config.read_text(), held(new)) == (config, amount)


def test_a_stick_that_cannot_be_read_is_refused_in_words(new, monkeypatch):
    def pulled_out(_):
        raise OSError("the stick has gone")

    monkeypatch.setattr("kiosk.system_actions.copies_on_stick", pulled_out)
    page = new.go(*ROW).key("Look").page
    assert (page.message, page.text) == ("Not done", ("The stick has gone",))


def test_backing_out_leaves_no_trace(new):
    before = files_in(new.config.parent)
    new.go(*ROW).key("Look").go("Books and settings").key("Cancel").press("service")
    assert files_in(new.config.parent) == before


def test_old_folder_names_and_the_commands_files_are_listed_own_books_first(new, copy):
    copy.rename(copy.with_name("card-cabinet-2026-01-02-030405"))
    own = backups.back_up(new.insert(2).data, copy.parent)
    new.go(*ROW).key("Look")
    assert (len(new.page.rows), new.page.message) == (2, own.name)
    assert new.page.rows[0].cells[0] == cabinet_id(None, new.data)
    page = new.key("Down", "Open").go("Books and settings").page
    assert "another cabinet" in page.message and "They have 2 credits" in page.text[2]
    assert "had 2 credits" in " ".join(start_again(new.key("Restore")).page.text)


@pytest.mark.parametrize(
    ("name", "row", "said"),
    [
        ("backup.db", "Books only", "The backup is damaged"),
        ("cabinet.toml", "Settings only", "cabinet.toml:1: is not valid TOML"),
        (FILES[0], "Settings only", "art/shirts/1.png is not a whole PNG"),
    ],
)
def test_a_bad_part_says_why_and_the_other_is_still_offered(new, copy, name, row, said):
    (copy / name).write_bytes(b"rubbish" * 200)
    new.go(*ROW).key("Look")
    lit = {label for label in new.rows if "hold5" in new.find(label).view.lit}
    assert lit == {"Books only", "Settings only"} - {row}
    assert said in new.find(row).page.message


def test_a_wrong_stick_says_so(new, copy):
    shutil.rmtree(copy)
    (copy.parent / "Thumbs.db").write_bytes(b"\xd0\xcf" * 999)
    assert "right stick" in new.go(*ROW).key("Look").page.text[0]


def test_settings_may_use_files_that_only_the_cabinet_has(new, copy):
    shutil.move(copy / "art", new.config.parent)
    start_again(new.go(*ROW).key("Look").go("Settings only").key("Restore"))
    assert not (new.config.parent / "art/shirts").is_symlink()
    assert "shirts" in load(new.config).card_pictures


def test_it_is_refused_during_a_payout(new, monkeypatch):
    new.go(*ROW).key("Look").go("Books only")
    monkeypatch.setattr(RecordedCabinet, "paying", True)
    assert "payout is under way" in new.key("Restore").page.message
    assert not restore_is_due(new.data)


def test_with_no_pin_or_service_button_only_books_with_no_money_are_replaced(new):
    assert "Look" in new.give(OpenMenu()).go(*ROW).keys
    new.press("service").insert(1).give(OpenMenu()).go(*ROW)
    assert "Look" not in new.keys and "service button or a PIN" in new.page.text[0]


def test_settings_with_no_pin_do_not_remove_the_cabinets(make_operator, copy):
    pin_hash, attendants = map(pin_code.hashed, ("1234", "55555"))
    pins = f'service = {{ pin_hash = "{pin_hash}", attendant_pin_hash = "{attendants}" }}'
    new = make_operator(pins).press("service").enter("1234")
    start_again(new.go(*ROW).key("Look").go("Settings only").key("Restore"))
    assert (load(new.config).pin_hash, load(new.config).cabinet.id) == (pin_hash, "bar-left")
    assert load(new.config).attendant_pin_hash == attendants


def test_money_that_comes_in_before_the_last_press_is_shown_first(new):
    new.go(*ROW).key("Look").go("Books only").insert(3).key("Restore")
    assert "just come in" in new.page.message and "They have 3 credits" in new.page.text[2]
    assert not restore_is_due(new.data) and restore_is_due(new.key("Restore").data)


def test_a_refused_boot_config_leaves_a_due_restore_alone(new, tmp_path_factory):
    new.go(*ROW).key("Look").go("Settings only").key("Restore").close()
    (bad := tmp_path_factory.mktemp("boot") / "cabinet.toml").write_text("sound.volume = 900")
    assert not take_config.take(new.config, new.data, [bad])[0]
    assert start_again(new).config.read_text() == OLD


def test_if_the_books_fail_at_the_last_the_settings_stay_too(new, monkeypatch):
    def full(*_, **__):
        raise LedgerError("there is no room")

    new.go(*ROW).key("Look").go("Books and settings").key("Restore")
    monkeypatch.setattr(backup_file, "write", full)
    assert start_again(new).page.text[1] == "There is no room"
    assert (new.config.read_text(), held(new), restore_is_due(new.data)) == (FRESH, 0, False)


def test_a_restore_waits_for_a_cabinet_that_is_still_running(new):
    new.go(*ROW).key("Look").go("Books only").key("Restore")
    with pytest.raises(InputError, match="already running"):
        finish(new.config, new.data)
    assert held(start_again(new)) == 700


def test_a_cut_at_any_rename_is_finished_by_the_next_start(new, tmp_path_factory, monkeypatch):
    class Cut(BaseException):
        pass

    shutil.copytree(new.config.parent / "data", new.config.parent / "themes/mine/earlier")
    new.insert(2).go(*ROW).key("Look").go("Books and settings").key("Restore").close()
    rename = Path.replace
    for cut_at in itertools.count():
        home = shutil.copytree(new.config.parent, tmp_path_factory.mktemp("cut") / "card")
        places, renames = (home / "cabinet.toml", home / "data"), itertools.count()

        def rename_then_cut(path, to, renames=renames, cut_at=cut_at):
            rename(path, to)
            if next(renames) == cut_at:
                raise Cut

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", rename_then_cut)
            try:
                finish(*places)
                break
            except Cut:
                pass
        finish(*places)
        Ledger(places[1]).close()
        assert [payout.amount for payout in meters_in(places[1])["coin"].held_payouts] == [700]
        assert (places[0].read_text(), (home / "themes/mine/earlier").exists()) == (OLD, False)
        assert all((home / name).exists() for name in FILES)
        assert "The books that were set aside had 2 credits." in notices.waiting(places[1])[0].lines
        for kept in ("data/set-aside-*", "replaced-*/themes/mine/earlier"):
            assert len(list(home.glob(kept))) == 1
    assert cut_at > 10


@pytest.fixture
def first_boot(new, monkeypatch):
    monkeypatch.setattr(first_pages, "is_installed_data", lambda _: True)
    monkeypatch.setattr(stick_offer, "PAUSES", (0,))

    def answer(seconds):
        new.give(SwitchChanged(Wiring.KEY, "x", True)).wait(seconds)
        return new.give(SwitchChanged(Wiring.KEY, "x", False)).wait(1).page

    return answer


def test_a_new_cabinet_offers_the_stick_and_any_key_restores_it(new, first_boot):
    assert "bar-left" in start_again(new, offers_to_learn=True).page.text[0]
    assert "7 credits" in first_boot(3).text[1] and not restore_is_due(new.data)
    first_boot(3)
    assert (held(start_again(new)), new.config.read_text()) == (700, OLD)


def test_a_press_declines_the_stick_and_books_with_money_are_not_offered_it(new, first_boot):
    start_again(new, offers_to_learn=True)
    assert first_boot(0.1).title == "Language"
    assert start_again(new.insert(1), offers_to_learn=True).page.title == "Language"


class Attendant:
    """A front end that takes a step whenever a new page is ready, and closes when play starts."""

    on_show = None

    def __init__(self, steps, _session, emit):
        self._steps, self._emit, self._page, self._playing = steps, emit, None, False

    def show(self, update, now):
        page = update.view.page
        self._playing = not page
        if page and page != self._page and page.message != "Please wait" and self._steps:
            step = self._steps.pop(0)
            self._emit(step if isinstance(step, Coin) else Pressed(step))
            if not isinstance(step, Coin):
                self._emit(Released(step))
        self._page = page

    def admit(self, button, at):
        return Press(button)

    def poll(self):
        return not self._playing

    def draw(self, now, idle, waiting):
        return now + 1

    def close(self):
        pass


def test_the_repair_page_restores_and_play_goes_on_with_a_coin_that_came_meanwhile(
    new, copy, monkeypatch
):
    new.close()
    (new.data / "ledger.db").write_bytes(b"\xff" * 5000)
    down, choose, answer = "hold3", "hold5", "hold3"
    steps = [Coin("slot", 2), "service", down, down, choose, answer, choose, answer, "deal"]
    monkeypatch.setattr(play, "_screen", partial(Attendant, steps))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setenv("NOTIFY_SOCKET", str(copy / "nobody listens"))
    assert main(["--mock", "--config", str(new.config), "--data", str(new.data)]) == 0
    assert (steps, held(new), new.meters.credits, new.config.read_text()) == ([], 700, 200, OLD)
