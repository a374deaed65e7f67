"""The coach on screen, and behind attract mode's demos."""

import subprocess
import sys
import threading

import pytest

from hardware.signals import Pressed
from kiosk import coach
from kiosk.screen.scenes import attract
from tests.tour import NO_PANEL

TRAINER = '[cabinet]\nfree_play = true\ncoach = "trainer"'
FOUR_TO_A_ROYAL = "Th Jh Qh Kh Kc  Ks 3d 7s"


@pytest.fixture
def coached(proofreader, make_rig):
    return make_rig(TRAINER, "480x270", "jacks-or-better", NO_PANEL).stack(FOUR_TO_A_ROYAL)


def says(proofreader, words):
    return words in " ".join(proofreader.read())


def test_a_hint_is_offered_after_the_deal_and_marks_the_cards(proofreader, coached):
    coached.begin("max_bet").wait(0.6)
    assert not says(proofreader, "hint")
    coached.settle()
    assert says(proofreader, "Press Bet for a hint")
    assert coached.click(0.88, 0.41)[0] == Pressed("bet")
    coached.cabinet.give(coach.answer(coached.asked[-1]))
    coached.show(())
    assert says(proofreader, "Best play: hold 10 J Q K")
    assert proofreader.read().count("BEST") == 4


def test_a_mistake_is_told_beside_the_result_once_the_cards_are_drawn(proofreader, coached):
    coached.play("max_bet", "hold4", "hold5").begin("draw")
    coached.cabinet.give(coach.answer(coached.asked[-1]))
    coached.show(()).wait(0.3)
    assert not says(proofreader, "Best was")
    coached.wait(3)
    assert says(proofreader, "THREE OF A KIND  •  WIN 15")
    assert says(proofreader, "that cost")


def test_help_states_the_return_and_game_over_the_accuracy(proofreader, coached):
    coached.play("max_bet", "draw").choose("Help")
    assert says(proofreader, "Best play returns 99.54%")
    coached.choose("Back").play("cash_out")
    assert says(proofreader, "0 of 1 play right")


def test_demos_are_worked_out_on_another_thread_and_a_failure_only_leaves_them_out(
    proofreader, make_rig, monkeypatch, capsys
):
    threads = []

    def broken(question):
        threads.append(threading.current_thread())
        raise MemoryError

    monkeypatch.setattr(coach, "advise", broken)
    rig = make_rig('[cabinet]\ngames = ["deuces-wild"]', "320x240", screen=NO_PANEL)
    rig.skip(attract.PLAN_DEMOS_AFTER).skip(attract.TITLE_SECONDS)
    assert threads
    assert threading.main_thread() not in threads
    assert says(proofreader, "FOUR DEUCES")
    assert "a demo was left out" in capsys.readouterr().err


def test_a_late_demo_is_not_waited_for(proofreader, make_rig):
    rig = make_rig('[cabinet]\ngames = ["deuces-wild"]', "320x240", screen=NO_PANEL)
    free = threading.Event()
    coach.executor.submit(free.wait, 30)
    for seconds in (attract.PLAN_DEMOS_AFTER, attract.TITLE_SECONDS):
        rig.screen.draw(rig.now + seconds, 0)
    free.set()
    assert says(proofreader, "PAYS")


def test_the_first_frame_comes_without_numpy(request):
    program = (
        "import sys, kiosk.screen.screen; from tests.screen_rig import ScreenRig;"
        "ScreenRig(size='320x240').wait(1); print('numpy' in sys.modules)"
    )
    folder = request.config.rootpath
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, cwd=folder)
    assert done.stdout.split()[-1:] == [b"False"], done.stderr
