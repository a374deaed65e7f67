"""A panel with no pins, which only remembers what is lit."""

from collections.abc import Collection


class MockPanel:
    def __init__(self) -> None:
        self.lit: frozenset[str] = frozenset()

    def light(self, buttons: Collection[str]) -> None:
        self.lit = frozenset(buttons)

    def close(self) -> None:
        self.light(())
