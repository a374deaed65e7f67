"""Cards, decks and what a hand is worth. Nothing here knows of bets or buttons."""
