"""Blackjack off a fresh shoe. A value is what comes back less further stakes, in first bets."""
