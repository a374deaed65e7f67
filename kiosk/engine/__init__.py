"""What every kind of game is built on: its interface, its table, replay and the catalogue."""
