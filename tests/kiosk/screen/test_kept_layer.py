import pytest

from kiosk.screen import kept_layer
from kiosk.screen.clock import Clock
from kiosk.screen.widgets import dealing

POKER = "9s 9d 9h 2c 7h", ["max_bet", "hold1", "hold2", "hold3", "deal"]
ROUNDS = {
    "ten hands": ("[games.bonus-poker]\nhands = 10", "bonus-poker", *POKER),
    "a hundred hands": ("[games.bonus-poker]\nhands = 100", "bonus-poker", *POKER),
    "a royal flush": ("", "bonus-poker", "Ts Js Qs Ks 2d As", [*POKER[1][:4], "hold4", "deal"]),
    "blackjack": ("", "blackjack", "7d 8s Kc 3h 9d 5s", ["deal", "hit", "stay"]),
}


def drawn_again(rig):
    rig.screen._due = 0
    return rig.wait(0).pixels


def test_what_flies_is_kept_apart_for_a_gpu(make_rig):
    rig = make_rig(size="320x240")
    renderer, laid = rig.screen._renderer, []

    def lay_out(layer):
        laid.append(layer)
        layer.fly(layer.pen.blank((9, 9)), topleft=(0, 0))

    kept, counts = {}, []
    for has_gpu in True, True, False:
        canvas = renderer.begin(Clock(rig.now), rig.settings, (), 0)
        canvas.kept, canvas.flying = kept, [] if has_gpu else None
        kept_layer.draw(canvas, "coin", (), lay_out)
        counts.append((len(canvas.flying or ()), len(canvas.sprites), len(laid)))
    assert counts == [(1, 0, 1), (1, 0, 1), (0, 1, 2)]


@pytest.mark.parametrize(("toml", "game", "cards", "presses"), ROUNDS.values(), ids=ROUNDS)
def test_each_frame_is_as_if_nothing_had_been_kept(make_rig, toml, game, cards, presses):
    rig, frames = make_rig(toml, "320x240", game).insert(500).stack(cards), set()
    for button in presses:
        rig.press(button)
        while rig.screen._playback.busy:
            frames.add(with_layers := drawn_again(rig.skip(0.09)))
            rig.screen._renderer._kept.clear()
            assert drawn_again(rig) == with_layers
    assert len(frames) > 25 and not rig.cabinet.shown["in_round"]


def test_still_cards_are_laid_once_while_another_moves(make_rig, monkeypatch):
    rig = make_rig(size="320x240", game="jacks-or-better").insert(5).press("deal").wait(0.8)
    rig.now = rig.screen._playback._motion.start + 0.02
    drawn_again(rig)
    before, laid = rig.pixels, []
    rig.screen._renderer.prefetcher = None
    monkeypatch.setattr(dealing, "lay", lambda *given: laid.append(given))
    assert rig.skip(0.03).pixels != before and not laid


def test_a_still_frame_leaves_nothing_kept(make_rig):
    rig = make_rig(size="320x240", game="jacks-or-better").insert(5).press("deal").wait(0.8)
    assert rig.screen._renderer._kept
    assert not rig.settle().screen._renderer._kept
