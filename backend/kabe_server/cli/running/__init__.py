"""Running the engine for a command, on one puzzle or on many."""
