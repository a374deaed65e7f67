"""Card Cabinet. Its commands, config keys and JSON are public; its Python names are private."""
