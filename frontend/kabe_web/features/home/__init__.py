"""Home, which the bare address opens."""
