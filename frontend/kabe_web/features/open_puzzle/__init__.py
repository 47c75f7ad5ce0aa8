"""Opening a puzzle that the player types, pastes or has in a file."""
