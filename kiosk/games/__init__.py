"""One folder for each built-in kind of game. Beside them are the first release's import paths."""
