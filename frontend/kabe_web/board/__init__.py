"""A board on the screen and the pointers on it, for the game, the editor and still pictures alike."""
