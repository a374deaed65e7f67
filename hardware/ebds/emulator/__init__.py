"""A stand-in for an EBDS bill acceptor."""
