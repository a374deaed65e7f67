"""Makes pictures, sized in grid units and drawn at the screen's own resolution."""
