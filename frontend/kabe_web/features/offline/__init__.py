"""Playing with no network."""
