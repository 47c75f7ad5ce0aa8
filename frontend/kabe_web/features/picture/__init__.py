"""Opening a puzzle from a screenshot or a photo. The server reads it, and the player confirms the reading."""
