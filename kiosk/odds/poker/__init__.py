"""Draw poker: the value of every hold, by inclusion and exclusion over sets of ranks."""
