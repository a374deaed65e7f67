"""The first release's path to these names. A new game imports from `kiosk.plugin`."""

from kiosk.engine.table import Beat, Cue, Dealt, Hand, Result, Table, face_up

__all__ = ["Beat", "Cue", "Dealt", "Hand", "Result", "Table", "face_up"]
