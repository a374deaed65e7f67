"""Finds what would stop a cabinet. It claims no pin and opens no port, so one may be running."""
