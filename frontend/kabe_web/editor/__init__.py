"""The Make tab: an editor for puzzles of any kind."""
