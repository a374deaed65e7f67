"""Higher or lower."""
