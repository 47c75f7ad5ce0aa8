"""The daily puzzle, with its calendar and the player's streak."""
