"""Tells a coin's pulses from noise, by their length and the gaps between them."""

import math

SHORTEST_SECONDS, LONGEST_SECONDS = 0.01, 0.15
# Closer than this is one pulse with a dropout in it, or mains hum.
SHORTEST_GAP_SECONDS = 0.015


class PulseTimer:
    def __init__(self) -> None:
        self._began_at: float | None = None
        self._ended_at = -math.inf

    def edge(self, active: bool, at: float) -> bool:
        """Whether this edge ends a true pulse."""
        if active:
            self._began_at = at
            return False
        began_at, self._began_at = self._began_at, None
        if began_at is None or at - began_at < SHORTEST_SECONDS / 2:
            return False  # a spike, which must not spoil the pulse after it
        gap, self._ended_at = began_at - self._ended_at, at
        return SHORTEST_SECONDS <= at - began_at <= LONGEST_SECONDS and gap >= SHORTEST_GAP_SECONDS
