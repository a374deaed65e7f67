"""The first release's path to `KINDS`. A new game registers by an entry point."""

import sys

from kiosk.engine import catalogue
from kiosk.engine.catalogue import KINDS, Kinds

__all__ = ["KINDS", "Kinds"]
sys.modules[__name__] = catalogue  # so that assigning to KINDS here still takes effect
