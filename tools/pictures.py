"""Takes the manual's screenshots by playing scripts on the real cabinet.

Usage: python tools/pictures.py FOLDER [NAME...]

With no names it also makes the README's animation, and the contact sheets in build/pictures.
"""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHEETS, ANIMATION = ROOT / "build" / "pictures", "play.webp"
SIZE = "1280x720"
THEMES = ("classic", "retro", "saloon")
HOLD_ALL = "hold1 hold2 hold3 hold4 hold5"


@dataclass(frozen=True)
class Screenshot:
    script: str  # lines, parted by semicolons
    size: str = SIZE
    mock_panel: bool = False
    free_play: bool = False
    games: str = ""  # TOML
    theme: str = "classic"

    def take(self, path: Path) -> None:
        lines = [*self.script.split(";"), "screenshot picture.png"]
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "cabinet.toml").write_text(self._config(), encoding="utf-8")
            flags = ["--mock", "--config", "cabinet.toml", "--data", "data", "--script", "-"]
            subprocess.run(
                [sys.executable, "-m", "kiosk", *flags],
                input="\n".join(lines),
                text=True,
                cwd=folder,
                env=os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
                check=True,
            )
            path.write_bytes((folder / "picture.png").read_bytes())

    def _config(self) -> str:
        cabinet = f"[cabinet]\nfree_play = {self.free_play}\n"
        screen = f'[screen]\nsize = "{self.size}"\nmock_panel = {self.mock_panel}\n'
        screen += f'touch_buttons = false\ntheme = "{self.theme}"\n'
        return (cabinet + screen).lower() + self.games


FULL_HOUSE = "coin 100; stack Kh 4c Ks Kd 7s  9s 9d; press max_bet hold1 hold3 hold4 draw"


def free_game(cards: str, initials: str) -> str:
    """One winning hand, cash out, and these presses for the initials."""
    return f"game jacks-or-better; stack {cards}; press max_bet {HOLD_ALL} draw cash_out {initials}"


SCREENSHOTS = {
    "attract": Screenshot(""),
    "laptop": Screenshot(
        "coin 100; stack Js Jd 2c 7h Ts; press max_bet hold1 hold2", "1200x846", mock_panel=True
    ),
    "jacks-or-better": Screenshot(FULL_HOUSE),
    **{f"theme-{name}": Screenshot(FULL_HOUSE, "800x450", theme=name) for name in THEMES},
    "hundred-hands": Screenshot(
        "coin 20000; game bonus-poker; hands 100;"
        f"press {'max_bet draw ' * 30}; stack Qs Js Ts 7h 2d  Ks 9s;"
        "press max_bet hold1 hold2 hold3 draw",
        games='[games.bonus-poker]\nprogressive = { hand = "royal-flush", rate = 0.5 }',
    ),
    "side-bets": Screenshot(
        "coin 125; game blackjack-side-bets; side pairs 5; side poker 2; stack 7d 8s Kc 8c;"
        f"press {'bet ' * 9} deal"
    ),
    "ladder": Screenshot(
        "coin 50; game higher-or-lower-ladder; stack 7 15 9 13; press max_bet deal hit stay hit"
    ),
    "three-card": Screenshot(
        "coin 50; game three-card; side pair 2; stack 9h Th Jc  Qs Qd 4c; press max_bet deal hold1"
    ),
    "double-up": Screenshot(f"{FULL_HOUSE}; stack 8c 3d Qh 6s Tc; press hold5 hold3"),
    "blackjack": Screenshot(
        "coin 125; game blackjack; stack 7d 8s Kc 8h  3d Qh  Ac;"
        f"press {'bet ' * 9} deal hold4 hold3"
    ),
    "higher-or-lower": Screenshot(
        "coin 50; game higher-or-lower; stack 4 17 9 13; press max_bet deal hit stay hit"
    ),
    "five-card-draw": Screenshot(
        "coin 50; game five-card-draw; stack As Ad 3c 7h 9d  Ks Kd 2c 5h 8d  Qc Qh 4s  Jd 6c 3h;"
        "press max_bet deal hold1 hold2 draw"
    ),
    "lobby": Screenshot("coin 50; press hold1 hold1 hold4; wait 3"),
    "coach": Screenshot(
        "game jacks-or-better; stack Th Jh Qh Kh Kc; press max_bet bet; wait 3; press hold1 hold2",
        free_play=True,
    ),
    "strategy": Screenshot(
        "game jacks-or-better; press bet bet bet bet hold2 hold4", free_play=True
    ),
    "service": Screenshot(
        f"{FULL_HOUSE} deal draw deal draw service hold3 hold3 hold5 hold3 hold3"
    ),
    "wizard": Screenshot("press service hold2 hold2 hold5 hold2 hold2 hold2 hold2 hold5 hold5"),
    "high-score": Screenshot(
        ";".join(
            [
                free_game("5h 6h 7h 8h 9h", "deal hold3 hold3 deal hold4 hold2 deal deal"),
                free_game("Kh Ks Kd 9s 9d", "hold3 deal hold4 deal hold4 deal deal"),
                free_game("7c 7d 7h 7s 2d", "hold4 hold4 hold2 deal hold4 hold4"),
            ]
        ),
        free_play=True,
    ),
}


def main(folder: Path, names: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in names or SCREENSHOTS:
        SCREENSHOTS[name].take(folder / f"{name}.png")
    if not names:  # they need the tests' rig, whose clock can be stopped
        arguments = [str(SHEETS), "--animation", str(folder.resolve() / ANIMATION)]
        for command in (
            ["tests.contact_sheets", *arguments],
            ["tests.manual_pictures", str(folder.resolve())],
        ):
            subprocess.run([sys.executable, "-m", *command], cwd=ROOT, check=True)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(SCREENSHOTS):
        sys.exit(f"{__doc__}Names: {', '.join(SCREENSHOTS)}")
    main(Path(sys.argv[1]), sys.argv[2:])
