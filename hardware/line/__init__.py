"""Acceptors behind a microcontroller that prints one line of text for each coin."""
