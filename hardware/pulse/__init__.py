"""Acceptors that pulse a wire. Each pulse is credited, as quick coins leave no gap between them."""
