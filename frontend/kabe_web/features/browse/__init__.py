"""The Puzzles tab, where the player browses the catalogue."""
