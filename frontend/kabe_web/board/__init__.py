"""A board on screen, for the player, the editor and small pictures alike."""
