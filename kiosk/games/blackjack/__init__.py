"""Blackjack and its relatives: one set of rules, with each table as data."""
