"""Every colour, font and manner of drawing of the screen, each named for its role.

A colour is "#RRGGBB", so that drawing code can append an opacity. Those marked `sheer` may have
their own. A tuple is a gradient: top to bottom, or from the centre outwards.
"""

import math
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from kiosk.bundled_files import bundled

Stops = tuple[str, ...]
Fill = str | Stops
Lens = tuple[Stops, Stops]  # of a button: lit, then unlit


class Weave(Enum):
    LATTICE = auto()
    PLAID = auto()
    CHECKS = auto()
    SCAN_LINES = auto()
    PLANKS = auto()


class Emblem(Enum):
    ROSETTE = auto()
    DIAMONDS = auto()
    STAR = auto()


class Scenery(Enum):
    RAYS = auto()
    GRID = auto()
    DESERT = auto()


class BadPicture(BaseException):
    """An owner's picture cannot be used. It is no Exception, so that no scene is blamed for it."""

    def __init__(self, path: Path, cause: str) -> None:
        self.path, self.cause = path, cause


class Theme(Struct, frozen=True, cache_hash=True):
    """A look for the cabinet. The defaults are the classic one."""

    body_font: Path = bundled("assets", "fonts", "RobotoCondensed_700Bold.ttf")
    heavy_font: Path = bundled("assets", "fonts", "RobotoCondensed_900Black.ttf")
    title_font: Path = bundled("assets", "fonts", "AbrilFatface_400Regular.ttf")
    rank_font: Path = body_font
    sounds: str = ""  # its folder in assets/sounds

    # The manner of drawing
    largest_corner: float = math.inf  # the radius of a box's; a disc stays round
    least_rim: float = 0
    pixel: float = 0  # the side of the blocks that suits and figures are made of, if they are
    flat: bool = False  # gradients are bands, and shadows are hard
    antique: bool = False  # paper is stained, and large panels have brass corners
    texture: Weave = Weave.LATTICE  # of backdrops and signs
    back_pattern: Weave = Weave.LATTICE
    emblem: Emblem = Emblem.ROSETTE
    scenery: Scenery = Scenery.RAYS  # behind the marquee
    title_shade: tuple[float, float] = (0, 1)  # right and down, in bevels; 2 at most
    sheet: tuple[tuple[str, Fill], ...] = ()  # the colours that differ on pay tables and rules

    # An owner's files
    logo: Path | None = None
    back_picture: Path | None = None
    backdrop_picture: Path | None = None
    slides: tuple[Path, ...] = ()
    own_sounds: tuple[tuple[str, Path], ...] = ()
    file_stamps: str = ""  # changes with any of them, so that no cache shows a stale picture

    # Words and marks, on a dark ground
    text: str = "#FFFDF6"
    bright: str = "#FFFFFF"
    subtitle: str = "#FBE9A6"
    muted: str = "#A9BCF0"
    faint: str = "#8794C2"
    disabled: str = "#66739F"
    accent: str = "#FFD54A"
    good: str = "#5CE69A"
    bad: str = "#FF8A80"
    good_disc: str = "#0B7A3B"
    bad_disc: str = "#D0112B"
    stripe: str = "#FFFFFF0B"  # sheer, over every other row of a table

    # Titles, coins and whatever is chosen or lit
    highlight: Stops = ("#FFF6CF", "#FFDF73", "#F2B632", "#C4821A")
    on_highlight: str = "#14141E"
    highlight_line: str = "#F2B632"
    title_fill: Stops = highlight
    bevel: str = "#8A4E0C"
    title_outline: str = "#1C0C02"
    title_glint: str = "#FFFFF0"
    coin_ring: str = "#A86A12"
    shine: str = "#FFE07A"
    glow: str = "#5A8CFF"
    shadow: str = "#000000"

    # Panels and their trim
    background: str = "#040820"
    inset: str = "#0A1650"
    panel: Stops = ("#0A1444", "#03061C")
    rim: Stops = ("#FBE9A6", "#C8962E", "#8A5E14", "#E2BC5C")
    quiet_rim: Stops = ("#3A4A8C", "#5D70B8")
    line: str = "#5D70B8"
    engraving: str = "#C8962E"
    piping: str = "#B98A2A"
    hot: Stops = ("#E01E3C", "#96091F")  # the bet's column, a loss, a higher card
    cool: Stops = ("#2A5CF0", "#0A1650")
    coach: Stops = ("#12A060", "#0A7040", "#054826")
    tag: Stops = ("#1638B8", "#0A1650", "#040820")
    win_banner: str = "#C8142D"
    fault_banner: Stops = ("#FFD54A", "#F2A91E")
    dimmer: str = "#01020C"
    held_receipt: Stops = ("#3A3F52", "#14161F")
    menu_header: Stops = ("#1B2C6E", "#0A1238")

    # The cloths and backdrops that a game's scene chooses from
    main_cloth: Stops = ("#B5102A", "#45040F")
    plain_cloth: Stops = ("#2A5CF0", "#0A1650")
    table_cloth: Stops = ("#12935A", "#03301C")
    european_cloth: Stops = ("#0E8FA8", "#032A38")
    side_bet_cloth: Stops = ("#B4560E", "#3A1403")
    novelty_cloth: Stops = ("#8234C8", "#260A48")
    ladder_cloth: Stops = ("#E06A10", "#5A1E04")
    three_card_cloth: Stops = ("#0E9CB0", "#032C3A")
    main_backdrop: Stops = ("#1638B8", "#0F2684", "#0A1650", "#040820")
    novelty_backdrop: Stops = ("#6A28B0", "#431478", "#240A48", "#040820")
    ladder_backdrop: Stops = ("#B8500C", "#7A2C08", "#3A1206", "#040820")
    gamble_backdrop: Stops = ("#C8142D", "#7A0A1C", "#30040E", "#040820")

    # For lobby tiles that would have a neighbour's cloth
    tile_cloths: tuple[Stops, ...] = (
        ("#0E9AA8", "#03323C"),
        ("#D2600E", "#4A1C02"),
        ("#8234C8", "#260A48"),
        ("#12935A", "#03301C"),
        ("#D0288C", "#480630"),
        ("#2A5CF0", "#0A1650"),
        ("#565C6E", "#101218"),
    )

    # Other backdrops, and the marquee
    menu_backdrop: Stops = ("#26324E", "#182238", "#0C1222", "#040820")
    title_backdrop: Stops = ("#2A5CF0", "#1638B8", "#0A1650", "#040820")
    title_rays: str = "#BFD2FF"
    jackpot_backdrop: Stops = ("#FF5A2A", "#C8142D", "#640616", "#20020A")
    jackpot_rays: str = "#FFE9A0"
    jackpot_glow: str = "#FFB428"
    marquee_frame: Stops = ("#4A2A08", "#241202")
    marquee_cloth: Stops = ("#D41834", "#8A0A1E", "#45040F")
    bulb_glow: Stops = ("#FFE9A0F0", "#FFB42870", "#FF960000")  # sheer
    bulb_on: Stops = ("#FFFFFF", "#FFFFFF", "#FFE07A")
    bulb_off: Stops = ("#F5CE7A", "#9A5E14")

    # The bottom bar
    bar: Stops = ("#0A1238", "#02040F")
    bar_line: Stops = ("#5A3D0C", "#FBE9A6", "#5A3D0C")
    meter: Stops = ("#01020C", "#0A1238")
    key: Stops = ("#3C68F0", "#1A3CBC", "#0C1F78")
    letter_key: Stops = key  # for spelling a name
    key_text: str = text
    key_mark: str = accent
    key_rim: Stops = ("#DCE6FF", "#5D70B8", "#0A1650")
    key_off: str = "#0A1030"
    key_off_rim: str = "#252F5E"

    # Cards
    card_paper: Stops = ("#FFFFFF", "#FFFDF6", "#F1EBDB")
    card_edge: str = "#B9B2A0"
    fanned_card_edge: str = "#969182"
    court_paper: str = "#FFF8E4"
    card_back: Stops = ("#C8142D", "#640616")
    back_ink: str = "#FFD54A58"  # sheer
    black_suit: str = "#14141E"
    red_suit: str = "#D0112B"
    four_colour_clubs: str = "#0B7A3B"
    four_colour_diamonds: str = "#0B5FD0"

    # The card table
    felt: Stops = ("#0F7D4B", "#0C6A40", "#084D30", "#032416")
    three_card_felt: Stops = ("#0C7088", "#0A5E76", "#074258", "#031E2C")
    felt_print: str = "#F5DE96"
    felt_small_print: str = "#DDF0E0"
    rail: str = "#1A0B06"
    rail_sheen: str = "#7A4424"
    shoe: Stops = ("#1C1410", "#070403")
    chip_1: str = "#1B4FC8"
    chip_5: str = "#C8142D"
    chip_25: str = "#0B7A3B"
    chip_100: str = "#16161E"
    chip_500: str = "#6A2AA8"
    chip_1000: str = "#C77A0A"
    chip_side: str = "#A8A8A8"  # multiplied by the chip's own colour
    chip_base: str = "#1A0508"

    # The mock panel
    mock_panel: Stops = ("#262833", "#16181F", "#0D0E13")
    bezel: str = "#050507"
    bezel_rim: Stops = ("#C9CEDB", "#4A4F5E", "#1C1E26", "#6A7082")
    unlit_text: str = "#A0A3AE"
    hold_lens: Lens = ("#FFFFFF", "#FFF3CC", "#F2C55C"), ("#45423C", "#2A2824")
    deal_lens: Lens = ("#D8FFDC", "#4FE57A", "#14A845"), ("#1C4029", "#102618")
    bet_lens: Lens = ("#FFF6CF", "#FFD54A", "#E09A14"), ("#4E3C14", "#2E220A")
    move_lens: Lens = ("#DCE9FF", "#6FA4FF", "#2A5CF0"), ("#1E2E58", "#121B36")
    cash_out_lens: Lens = ("#FFD8DC", "#FF5468", "#D0112B"), ("#541A22", "#320E14")
    coin_plate: Stops = ("#E6E9F0", "#9AA0B0", "#666C7E", "#A9AFBE")
    coin_plate_rim: Stops = ("#FFFFFF", "#3A3E4A")
    coin_slot: str = "#020203"
    coin_slot_rim: Stops = ("#22252F", "#F2F4F8")
    coin_lens: Stops = ("#FF5468", "#B5102A")
    coin_lens_rim: str = "#45040F"
    keycap: Stops = ("#343846", "#22252F")
    keycap_rim: str = "#5B6174"
    keycap_text: str = "#D5D9E6"

    @property
    def pale_highlight(self) -> Stops:
        """The highlight without its darkest end, for dark words to lie on."""
        return self.highlight[:3]


CLASSIC = Theme()


@lru_cache(maxsize=2)
def sheet_theme(theme: Theme) -> Theme:
    """The theme as it is on pay tables and pages of rules."""
    return replace(theme, **dict(theme.sheet)) if theme.sheet else theme
