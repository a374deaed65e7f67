"""Programs for the developer. None is part of the cabinet."""
