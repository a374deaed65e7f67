"""An owner's dozen colours: the roles that follow from each, and whether words still read."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace
from pygame import Color

from kiosk.screen.theme import Fill, Theme, sheet_theme

Shades = float | tuple[float, ...]  # how far towards white, or if negative towards black

BACKDROP = (0, -0.3, -0.55, -0.8)
HIGHLIGHT = (0.75, 0.25, 0, -0.25)
ROLES: Mapping[str, Mapping[str, Shades]] = {
    "backdrop": {
        **dict.fromkeys(("main_backdrop", "novelty_backdrop", "ladder_backdrop"), BACKDROP),
        "title_backdrop": (0.1, 0, -0.55, -0.8),
        "title_rays": 0.7,
        "glow": 0.25,
        "menu_backdrop": (-0.55, -0.65, -0.75, -0.85),
    },
    "panel": {
        "panel": (0, -0.3),
        "menu_header": (0.08, -0.1),
        "tag": (0.1, 0, -0.4),
        "background": -0.3,
        "inset": 0,
        "letter_key": (0.2, 0.1, 0),
        "bar": (-0.1, -0.4),
        "meter": (-0.4, -0.1),
        "key_off": -0.2,
        "key_off_rim": 0.12,
        "quiet_rim": (0.2, 0.35),
        "line": 0.35,
    },
    "text": {"text": 0},
    "accent": {
        "accent": 0,
        "highlight": HIGHLIGHT,
        "title_fill": HIGHLIGHT,
        "highlight_line": 0,
        "subtitle": 0.5,
        "shine": 0.25,
        "felt_print": 0.4,
        "coin_ring": -0.35,
        "bevel": -0.5,
    },
    "trim": {
        "rim": (0.55, 0, -0.3, 0.2),
        "bar_line": (-0.55, 0.55, -0.55),
        "engraving": 0,
        "piping": -0.1,
        "marquee_frame": (-0.65, -0.85),
    },
    "sign": {"main_cloth": (0, -0.6), "marquee_cloth": (0.05, -0.25, -0.6)},
    "win": {"hot": (0, -0.3), "win_banner": 0},
    "keys": {"key": (0.1, 0, -0.3), "key_rim": (0.8, 0.2, -0.6)},
    "felt": dict.fromkeys(("felt", "three_card_felt"), (0, -0.15, -0.4, -0.7)),
    "card_back": {"card_back": (0, -0.45)},
}
FADED_TEXT = {"muted": 0.25, "faint": 0.4, "disabled": 0.58}  # how far towards its ground

LEAST_CONTRAST = 3.0  # WCAG's, for large text
# The roles of words and of what they lie on, each with the owner's colour that sets it.
PAIRS = (
    *(("text", "text", ground, ground) for ground in ("panel", "felt")),
    ("text", "text", "main_backdrop", "backdrop"),
    ("text", "text", "main_cloth", "sign"),
    ("text", "text", "hot", "win"),
    ("text", "text", "table_cloth", ""),
    ("bright", "", "tag", "panel"),
    ("bright", "", "hot", "win"),
    ("muted", "text", "meter", "panel"),
    ("accent", "accent", "panel", "panel"),
    ("accent", "accent", "main_cloth", "sign"),
    ("accent", "accent", "win_banner", "win"),
    ("on_highlight", "", "highlight", "accent"),
    ("felt_print", "accent", "felt", "felt"),
    ("key_text", "", "key", "keys"),
)
SHEET_PAIRS = (
    ("text", "pay_table_text", "panel", "pay_table"),
    ("accent", "pay_table_text", "panel", "pay_table"),
)


def recoloured(base: Theme, colours: Mapping[str, str]) -> Theme:
    roles = {
        role: _shaded(colours[name], shades, base.flat)
        for name in ROLES.keys() & colours.keys()
        for role, shades in ROLES[name].items()
    }
    theme = replace(base, **roles)
    if colours.keys() & {"text", "panel"}:
        theme = replace(theme, **_faded(theme.text, theme.panel[0]))
    if keys := colours.get("keys"):
        ink = _plainest(keys, theme.text, theme.on_highlight)
        theme = replace(theme, key_text=ink, key_mark=ink)
    if colours.keys() & {"pay_table", "pay_table_text"}:
        theme = replace(theme, sheet=tuple(_sheet(theme, colours).items()))
    return theme


def unreadable(theme: Theme) -> Iterator[str]:
    """A warning for each two colours that are too alike for words."""
    worst: dict[tuple[str, ...], float] = {}
    sheets = ((sheet_theme(theme), SHEET_PAIRS),) if theme.sheet else ()
    for look, pairs in ((theme, PAIRS), *sheets):
        for ink, ink_name, ground, ground_name in pairs:
            names = tuple(filter(None, (ink_name, ground_name)))
            ratio = contrast(getattr(look, ink), getattr(look, ground))
            worst[names] = min(ratio, worst.get(names, ratio))
    for names, ratio in worst.items():
        if ratio < LEAST_CONTRAST:
            yield (
                f"the theme's {' on '.join(names)} makes words hard to read: the contrast is"
                f" {int(10 * ratio) / 10} to 1, and should be {LEAST_CONTRAST:g} or more."
                f" Make {' or '.join(names)} lighter or darker, under [colours]"
            )


def contrast(ink: str, ground: Fill) -> float:
    """WCAG's ratio, from 1 to 21, where a gradient is most like the ink."""
    stops = (ground,) if isinstance(ground, str) else ground
    ratios = ((_luminance(ink) + 0.05) / (_luminance(stop) + 0.05) for stop in stops)
    return min(max(ratio, 1 / ratio) for ratio in ratios)


def _sheet(theme: Theme, colours: Mapping[str, str]) -> dict[str, Fill]:
    """The colours of pay tables. Those not given are whichever read best on the paper."""
    was = sheet_theme(theme)
    paper = colours.get("pay_table", was.panel[0])
    ink = colours.get("pay_table_text") or _plainest(paper, was.text, theme.text, theme.shadow)
    sheet: dict[str, Fill] = {"text": ink, "stripe": ink + "10", **_faded(ink, paper)}
    sheet["panel"] = _shaded(paper, (0, -0.08), theme.flat) if "pay_table" in colours else was.panel
    for role in ("accent", "good", "bad"):
        usual = getattr(was, role)
        sheet[role] = usual if contrast(usual, sheet["panel"]) >= LEAST_CONTRAST else ink
    marks_show = contrast(theme.highlight_line, paper) >= LEAST_CONTRAST
    sheet["highlight"] = theme.highlight if marks_show else (ink,) * len(HIGHLIGHT)
    sheet["on_highlight"] = theme.on_highlight if marks_show else paper
    return dict(theme.sheet) | sheet


def _plainest(ground: str, *inks: str) -> str:
    return max(inks, key=lambda ink: contrast(ink, ground))


def _faded(ink: str, ground: str) -> dict[str, str]:
    return {role: _written(Color(ink).lerp(ground, far)) for role, far in FADED_TEXT.items()}


def _shaded(colour: str, shades: Shades, flat: bool) -> Fill:
    def shade(amount: float) -> str:
        return _written(Color(colour).lerp("white" if amount > 0 else "black", abs(amount)))

    if not isinstance(shades, tuple):
        return shade(shades)
    return tuple(shade(min(shades, key=abs) if flat else amount) for amount in shades)


def _written(colour: Color) -> str:
    return f"#{colour.r:02X}{colour.g:02X}{colour.b:02X}"


def _luminance(colour: str) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in Color(colour).normalized[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
