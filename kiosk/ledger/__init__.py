"""The books, in SQLite: money, rounds, running meters and the saved state."""
