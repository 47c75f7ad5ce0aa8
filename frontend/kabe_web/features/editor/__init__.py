"""The Make tab, which is an editor for puzzles of any kind."""
