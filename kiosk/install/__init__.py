"""Turns a Pi into the cabinet, and back.

It runs from a bare clone, so it imports nothing beyond the standard library, not even msgspec.
"""
