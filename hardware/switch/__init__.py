"""Plain switches on a pin, a USB encoder or a key: a coin switch, a credit button, a door."""
