"""A puzzle of each kind for every day."""
