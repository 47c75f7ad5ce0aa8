"""Double Choco, in which the player cuts the board into rooms with a white and a gray half of one shape."""
