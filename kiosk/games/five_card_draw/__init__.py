"""Five-card draw, against the computer."""
