"""The themes other than the classic one, and an owner's own. None loads on a default start."""
