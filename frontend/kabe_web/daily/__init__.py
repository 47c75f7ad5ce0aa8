"""The daily puzzle: its archive, and the player's streak."""
