"""Plays one animation, and prints each frame's CPU time on the main thread and its uploaded bytes.

It runs as a file in this release's tree or the first one's, and is told the cabinet's class there.
"""

import json
import pkgutil
import sys
import time
from contextlib import suppress
from typing import Any

HOLDS = [f"hold{n}" for n in range(1, 6)]
ROYAL, ROUNDS = "Ts Js Qs Ks 2d As", 2
# Each is a config, a game, the stacked cards and the presses.
ANIMATIONS = {
    "a royal flush": ("", "jacks-or-better", ROYAL, ["max_bet", *HOLDS[:4], "deal"]),
    "ten winning hands": (
        *("[games.triple-play]\nhands = 10", "triple-play", "Qs Qd Qh Qc 9s"),
        ["max_bet", *HOLDS[:4], "deal"],
    ),
    "blackjack": ("", "blackjack", "7d 8s Kc 3h 9d 5s", ["deal", "hit", "stay"]),
    "a hundred hands": (
        *("[games.bonus-poker]\nhands = 100", "bonus-poker", "9s 9d 9h 2c 7h"),
        ["max_bet", *HOLDS[:3], "deal"],
    ),
    "a jackpot": (
        *('[games.bonus-poker.progressive]\nhand = "royal-flush"\nrate = 1', "bonus-poker", ROYAL),
        ["max_bet", *HOLDS[:4], "deal"],
    ),
}


def frames_of(cabinet_class: Any, name: str) -> list[tuple[float, int]]:
    from kiosk.buttons import Button

    toml, game, stack, presses = ANIMATIONS[name]
    cabinet, uploads = cabinet_class(toml), _counted_uploads()
    draw, frames, taken = cabinet.screen.draw, [], 0.0

    def timed(*arguments: Any, **named: Any) -> Any:
        nonlocal taken
        uploads.clear()
        began = time.thread_time()
        due = draw(*arguments, **named)
        taken = time.thread_time() - began
        return due

    cabinet.screen.draw = timed
    for _ in range(ROUNDS):
        cabinet.after_each_frame = lambda: None
        cabinet.open(game, stack)
        cabinet.after_each_frame = lambda: frames.append((taken, sum(uploads)))
        cabinet.press(*map(Button, presses))
        assert not cabinet.state.open_play
    cabinet.screen.close()
    return frames


def _counted_uploads() -> list[int]:
    """A list that grows by the bytes of each upload."""
    import pygame

    uploads: list[int] = []
    update, screen = pygame.display.update, pygame.display.get_surface()
    assert screen

    def as_one_band(patches: Any) -> None:
        uploads.append(patches[0].unionall(patches).height * screen.get_pitch())
        update(patches)

    pygame.display.update = as_one_band  # type: ignore[assignment]
    with suppress(ImportError):  # the first release has none
        sdl = pkgutil.resolve_name("kiosk.screen.uploader:sdl")()
        update_texture = sdl.SDL_UpdateTexture

        def as_it_is(texture: int, box: Any, *pixels: int) -> Any:
            uploads.append(box[2] * box[3] * screen.get_bytesize())
            return update_texture(texture, box, *pixels)

        sdl.SDL_UpdateTexture = as_it_is
    return uploads


if __name__ == "__main__":
    print(json.dumps(frames_of(pkgutil.resolve_name(sys.argv[1]), sys.argv[2])))
