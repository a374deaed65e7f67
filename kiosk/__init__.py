"""Card Cabinet. Whatever docs/compatibility.md does not list is private."""
