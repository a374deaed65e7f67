"""Drivers that turn buttons and coins into signals. They know nothing of cards."""
