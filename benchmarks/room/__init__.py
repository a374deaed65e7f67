"""Many real bridges on one Mosquitto, at rest, at work, and killed at random. Linux only.

Each cabinet is the real dispatcher, ledger and link, with no screen, and all are in one process.
"""
