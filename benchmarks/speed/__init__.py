"""Each speed and memory target beside its floor: make bench, or make bench ARGS="start frames"."""
