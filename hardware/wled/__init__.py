"""A WLED controller for a strip of lights, driven by JSON over its serial port."""
