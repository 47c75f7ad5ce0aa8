"""The kinds of puzzle. Each has a folder with its puzzle, checks, notation, painter and messages."""
