"""The service menu and the wizard: what the operator and the builder do from the buttons."""
