"""Boots the installed cabinet in qemu, and watches it from outside."""
