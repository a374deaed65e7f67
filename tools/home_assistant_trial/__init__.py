"""A real Home Assistant discovers two cabinets, shows a coin going in, and locks one.

It also runs the dashboard and the notification from docs/room.md. Home Assistant needs Python 3.14:
give one with --python, or have micromamba on the path. It is installed once, and kept.
"""
