"""`cabinet.toml`: finding it, reading it, and naming what is wrong with it."""
