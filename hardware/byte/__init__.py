"""Acceptors that send a coin's code as one byte, alone or in a short frame (the DG600F)."""
