"""Replaying a game along a timeline, with a stop at each moment that the player can learn from."""
