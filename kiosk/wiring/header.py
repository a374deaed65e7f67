"""The 40-pin header of every Raspberry Pi since the B+."""

from collections.abc import Mapping

LOW_POWER, HIGH_POWER, GROUND = "3.3 V", "5 V", "Ground"

# In order of position, odd beside even as on the board. A number is a BCM number.
ROWS: tuple[tuple[int | str, int | str], ...] = (
    (LOW_POWER, HIGH_POWER),
    (2, HIGH_POWER),
    (3, GROUND),
    (4, 14),
    (GROUND, 15),
    (17, 18),
    (27, GROUND),
    (22, 23),
    (LOW_POWER, 24),
    (10, GROUND),
    (9, 25),
    (11, 8),
    (GROUND, 7),
    (0, 1),
    (5, GROUND),
    (6, 12),
    (13, GROUND),
    (19, 16),
    (26, 20),
    (GROUND, 21),
)
PINS: Mapping[int, int | str] = dict(enumerate((pin for row in ROWS for pin in row), 1))
POSITIONS: Mapping[int, int] = {pin: place for place, pin in PINS.items() if isinstance(pin, int)}
