"""Colours. A tuple is a gradient: top to bottom, or from the centre outwards."""

Stops = tuple[str, ...]
Fill = str | Stops

NIGHT, NAVY, ROYAL, SKY = "#040820", "#0A1650", "#1638B8", "#5A8CFF"
AMBER, CREAM, IVORY, WHITE = "#FFD54A", "#FBE9A6", "#FFFDF6", "#FFFFFF"
MIST, STEEL, DIM = "#A9BCF0", "#5D70B8", "#66739F"
INK, RED, BLUE, GREEN = "#14141E", "#D0112B", "#0B5FD0", "#0B7A3B"
MINT, CORAL = "#5CE69A", "#FF8A80"  # good and bad news, on a dark ground
SHADOW = "#00000098"
STRIPE = "#FFFFFF0B"  # over every other row of a table

GOLD: Stops = ("#FFF6CF", "#FFDF73", "#F2B632", "#C4821A")
BRIGHT_GOLD: Stops = GOLD[:3]
BRASS: Stops = (CREAM, "#C8962E", "#8A5E14", "#E2BC5C")
CRIMSON: Stops = ("#E01E3C", "#96091F")
VELVET: Stops = ("#B5102A", "#45040F")
SAPPHIRE: Stops = ("#2A5CF0", NAVY)
EMERALD: Stops = ("#12935A", "#03301C")
JADE: Stops = ("#12A060", "#0A7040", "#054826")  # the coach's
AMETHYST: Stops = ("#8234C8", "#260A48")
DAYBREAK: Stops = ("#2A5CF0", ROYAL, NAVY, NIGHT)  # behind a marquee
DAYLIGHT = "#BFD2FF"
GLASS: Stops = ("#0A1444", "#03061C")
PAPER: Stops = (WHITE, IVORY, "#F1EBDB")
