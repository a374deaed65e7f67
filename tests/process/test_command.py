"""`kiosk` and its scripts, as a real process."""

import re

import pytest

HAND = (
    "coin 100\npress bet bet bet bet\nstack Js Jd 2c 7h 9s 3d 4d Jc\npress deal hold1 hold2\nstate"
)


def test_a_script_prints_state_lines_and_nothing_else_and_a_restart_resumes_the_round(kiosk):
    [left] = kiosk.play(HAND)
    assert left["hands"] == [
        {"cards": ["Js", "Jd", "2c", "7h", "9s"], "held": [1, 2], "result": None}
    ]
    resumed, drawn = kiosk.play("state\npress draw\nstate", "--game", "deuces-wild")
    assert resumed == left
    assert (drawn["hands"][0]["cards"], drawn["credits"]) == (["Js", "Jd", "3d", "4d", "Jc"], 110)


def test_a_bad_line_exits_2_and_earlier_lines_stay_committed(kiosk):
    done = kiosk.run("--mock", "--script", "-", script="coin 5\npress dael\ncoin 5")
    assert done.status == 2
    assert 'line 2: unknown button "dael"; did you mean "deal"?' in done.errors
    assert kiosk.meters()["credits"] == 5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--game", "deuce-wild"], 'did you mean "deuces-wild"?'),
        (["--size", "big"], "--size must be a size such as"),
        (["--script", "missing.txt"], "cannot read the script missing.txt"),
        (["--mok"], 'did you mean "--mock"?'),
        (["metres"], 'did you mean "meters"?'),
    ],
)
def test_bad_usage_is_explained(kiosk, arguments, message):
    done = kiosk.run(*arguments)
    assert (done.status, done.output) == (2, "")
    assert message in done.errors


def test_mock_money_is_refused_on_a_real_panel(kiosk):
    kiosk.configure('[panel]\nbackend = "gpio"')
    done = kiosk.run("--script", "-", script="coin 5", GPIOZERO_PIN_FACTORY="mock")
    assert (done.status, kiosk.meters()["coin_in"]) == (2, 0)
    assert "only with the mock panel" in done.errors


def test_a_second_cabinet_on_the_same_folder_is_refused_but_the_meters_can_be_read(kiosk):
    first = kiosk.start("--mock", "--script", "-").send("coin 3")
    assert first.state()["credits"] == 3
    second = kiosk.run("--mock", "--script", "-")
    assert second.status == 2
    assert "another cabinet is already running" in second.errors
    assert kiosk.meters()["credits"] == 3


def test_a_mock_run_imports_no_gpio_library_and_needs_no_sound_device(kiosk):
    entry = ("-X", "importtime", "-m", "kiosk")
    script = f"{HAND}\nwait 0.3"
    done = kiosk.run("--mock", "--script", "-", script=script, entry=entry, SDL_AUDIODRIVER="none")
    imported = {line.split("|")[-1].strip().split(".")[0] for line in done.errors.splitlines()}
    assert done.status == 0
    assert "pygame" in imported
    assert not imported & {"gpiozero", "lgpio", "RPi"}


def test_idling_returns_to_attract_mode_with_the_credits_kept(kiosk):
    kiosk.configure("[cabinet]\nattract_after = 0.2")
    cabinet = kiosk.start("--mock", "--script", "-").send("coin 4")
    assert cabinet.until(lambda state: state["mode"] == "attract")["credits"] == 4


def test_sigterm_is_a_clean_stop(kiosk):
    cabinet = kiosk.start("--mock", "--script", "-").send("coin 4")
    cabinet.state()
    cabinet.process.terminate()
    assert cabinet.process.wait(60) == 0
    cabinet.finish()
    assert kiosk.meters()["credits"] == 4


def test_it_knows_its_release_and_lists_each_flag_once(kiosk):
    assert re.fullmatch(r"Card Cabinet \d+\.\d+\.\d+\n", kiosk.run("--version").output)
    listed = re.findall(r"--[a-z-]+", kiosk.run("--qqqqqqqqq").errors.partition("choose from")[2])
    assert "--mock" in listed and len(listed) == len(set(listed))
