"""Drivers that turn buttons and coins into signals. They know nothing of cards.

Each coin protocol is one folder, which implements `hardware.acceptor` and is found by its entry
point. Its `settings.py` is loaded with every config, so it imports its driver only on `open`.
"""
