"""The daily puzzles: one of each kind for every day, which never changes once it is served."""
