"""One script gives the same `state` lines on the screen and in the terminal."""

import pytest

from tests.rig import setup_from

GAMES = setup_from().games
KEEP_THREE = "deal hold1 hold2 hold3 draw"
CALLS = "deal hit stay hit stay hit"
ROUNDS = {  # by kind, or by name where that differs: every card that is dealt, and the presses
    "video-poker": ("Js Jd Jc 7h 9s  3d 4d  Kc Kh  5h Jh", KEEP_THREE),
    "blackjack": ("Tc 9s 7d 3h  8c Kd", "deal hit stay"),
    "higher-or-lower": ("1 20 2 19 3 18", CALLS),
    "higher-or-lower-52": ("2c Ks 3d Qh 4c Js", CALLS),
    "blackjack-european": ("9s 7d 3h  8c Kd", "deal hit stay"),
    "three-card": ("Qs Qd 4c  Kh 7s 2d", "deal hold1"),
    "five-card-draw": ("As Ad Ac 7h 9d  Ks Kd 2c 5h 8d  Qc Qh  4s Jd 6c 3h 3s", KEEP_THREE),
}


def watched(presses):
    return [line for button in presses.split() for line in (f"press {button}", "state")]


def in_both(kiosk, lines, *flags):
    script = "\n".join(lines)
    on_screen = kiosk.play(script, *flags)
    kiosk.data = kiosk.folder / "terminal data"
    assert kiosk.play(script, "terminal", *flags) == on_screen
    return on_screen


@pytest.mark.parametrize("kind", sorted({game.kind for game in GAMES.values()}))
def test_every_game_from_first_coin_to_cash_out(kiosk, kind):
    names = [name for name, game in GAMES.items() if game.kind == kind]
    lines = []
    for name in names:
        cards, presses = ROUNDS.get(name) or ROUNDS[kind]
        lines += ["coin 20", f"game {name}", f"stack {cards}", *watched(f"{presses} cash_out")]
    states = in_both(kiosk, lines)
    endings = [states[n - 1] for n, state in enumerate(states) if state["mode"] == "cash-out"]
    assert [state["game"] for state in endings] == names
    assert all(hand["result"] for state in endings for hand in state["hands"])
    meters = kiosk.meters()
    assert (meters["games_played"], meters["credits"]) == (len(names), 0)
    assert meters["cash_out"] == sum(state["credits"] for state in endings)


def test_free_play_with_a_double_up_a_split_and_a_high_score(kiosk):
    lines = ["game jacks-or-better", "stack Js Jd Jc 7h 9s 3d 4d", *watched(KEEP_THREE)]
    lines += ["stack 5c Kd 2c 3c 4c", *watched("hold5 hold2")]
    lines += ["game blackjack", "stack Tc 8s 7d 8h  Kd Qd", *watched("deal hold4 stay stay")]
    states = in_both(kiosk, [*lines, *watched("cash_out hold3 deal deal deal")], "--free-play")
    assert states[-1]["mode"] == "game-over"
    assert [score["score"] for score in kiosk.meters()["free_play"]["high_scores"]] == [107]
