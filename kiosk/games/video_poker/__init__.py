"""Video poker, and the double up that can follow a win."""
