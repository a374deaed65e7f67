"""The rules of each game: pure, with time and chance handed in. Variants are data."""
