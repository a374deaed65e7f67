"""What the config puts on each pin of the 40-pin header, as a list or a picture."""
