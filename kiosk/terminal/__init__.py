"""The front end for SSH and serial consoles. It shows any game from its view alone."""
