"""Three Cards."""
