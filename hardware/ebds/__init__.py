"""EBDS, the RS-232 protocol of Pyramid and MEI bill acceptors."""
