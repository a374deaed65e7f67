"""Runs the panel and a pulse acceptor on real lgpio, over a simulated GPIO chip."""
