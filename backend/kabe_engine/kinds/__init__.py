"""The engine of each kind of puzzle, and the registry through which shared code finds it."""
