"""A game for the fault runs, whose jackpot is won every few rounds."""

JACKPOT = "quick-jackpot"
JACKPOT_TABLE = f"""
[games.{JACKPOT}]
kind = "video-poker"
pays = {{ any-pair = 1, two-pair = 2, flush = 6 }}
own_hands.any-pair = {{ hand = "pair" }}
progressive = {{ hand = "any-pair", rate = 3.33 }}
"""
