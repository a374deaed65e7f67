"""Builds the simulated chip, and plays on it as three Pis. Needs gcc, and Python 3.11 or 3.12."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tools import host

HERE = Path(__file__).parent
PI_4, PI_5 = "c03114", "c04170"  # revision codes
DECOY = "gpio-brcmstb@107d508500"
# The model, the header's chip, and every chip's label. gpiozero alone would pick 0 or 4.
COMPUTERS = (
    (PI_4, 0, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio", 4: DECOY}),
    (PI_5, 4, {0: DECOY, 1: DECOY, 2: DECOY, 3: DECOY, 4: "pinctrl-rp1"}),
    (PI_5, 15, {0: DECOY, 4: DECOY, 10: DECOY, 11: DECOY, 15: "pinctrl-rp1"}),
)


def main() -> None:
    host.need({"gcc": "gcc"})
    folder = host.work_folder("lgpio")
    library, packages = folder / "chip.so", folder / sys.implementation.cache_tag
    host.output("gcc", "-shared", "-fPIC", "-Wall", "-o", library, HERE / "chip.c")
    if not packages.exists():
        pip = (sys.executable, "-m", "pip", "install", "--only-binary=:all:")
        host.output(*pip, "--target", packages, "lgpio>=0.2.2")
    for revision, header, labels in COMPUTERS:
        print(f"The header is chip {header}, among {sorted(labels)}", flush=True)
        with tempfile.TemporaryDirectory(dir=folder) as chips:
            for number, label in labels.items():
                Path(chips, f"gpiochip{number}").write_text(label)
            settings = {"LD_PRELOAD": library, "PYTHONPATH": packages, "CHIPS": chips}
            environment = {name: str(path) for name, path in settings.items()}
            environment |= {"HEADER": str(header), "REVISION": revision}
            environment |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
            for part in ("panel", "no-debounce", "cabinet"):
                command = (sys.executable, "-m", "tools.lgpio_trial.player", part)
                if subprocess.run(command, env=os.environ | environment, check=False).returncode:
                    sys.exit(1)


if __name__ == "__main__":
    main()
