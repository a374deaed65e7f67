"""Screen dumps, and telling whether two show the same thing."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

VISIBLE = 48  # of 255, in any one colour


@dataclass(frozen=True)
class Picture:
    pixels: NDArray[np.int16]  # by column, row and colour

    @classmethod
    def load(cls, path: Path) -> "Picture":
        return cls(pygame.surfarray.array3d(pygame.image.load(path)).astype(np.int16))

    def save(self, path: Path) -> None:
        pygame.image.save(pygame.surfarray.make_surface(self.pixels), path)

    def difference(self, other: "Picture") -> float:
        """The share of pixels that differ visibly."""
        if self.pixels.shape != other.pixels.shape:
            return 1.0
        return float((abs(self.pixels - other.pixels).max(axis=2) > VISIBLE).mean())
