"""Long runs whose figures are in the docs."""
