"""The machine itself: an input goes in, a new state comes out. No clock, file, pin or pixel."""
