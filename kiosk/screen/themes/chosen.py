"""The theme that the settings choose, less whatever parts of it fail."""

from pathlib import Path

from msgspec.structs import replace

from kiosk.screen.passing_fault import PassingFault, file_names
from kiosk.screen.theme import CLASSIC
from kiosk.screen.themes.loading import built_in, theme_from
from kiosk.settings.screen import ScreenSettings
from kiosk.settings.theme_folder import read_theme
from kiosk.text import tr


class ChosenTheme:
    def __init__(self, fault: PassingFault) -> None:
        self.theme = self._base = CLASSIC
        self._fault = fault
        self._choice: object = None
        self._reported: set[Path] = set()

    def load(self, settings: ScreenSettings) -> None:
        """Reads the files afresh. Each that is broken is reported once for each choice."""
        if (choice := (settings.theme, settings.logo)) != self._choice:
            self._choice, self._reported = choice, set()
            self._fault.end()
        parts = read_theme(*choice)
        self.theme, self._base = theme_from(parts), built_in(parts.based_on)
        self.report(*(path for path, _ in parts.faults))

    def drop_picture(self, path: Path) -> None:
        roles = ("logo", "back_picture", "backdrop_picture")
        gone = {role: None for role in roles if getattr(self.theme, role) == path}
        slides = tuple(slide for slide in self.theme.slides if slide != path)
        self.theme = replace(self.theme, slides=slides, **gone)
        self.report(path)

    def drop_fonts(self) -> bool:
        """Goes back to the built-in theme's. False if those were in use already."""
        usual = {
            role: getattr(self._base, role) for role in ("body_font", "heavy_font", "title_font")
        }
        own = [path for role in usual if (path := getattr(self.theme, role)) != usual[role]]
        self.theme = replace(self.theme, **usual)
        self.report(*own)
        return bool(own)

    def report(self, *paths: Path) -> None:
        if new := [path for path in dict.fromkeys(paths) if path not in self._reported]:
            self._reported.update(new)
            words = tr(
                "The theme cannot use {files}. Attendant: run kiosk check.", files=file_names(new)
            )
            self._fault.show(words)
