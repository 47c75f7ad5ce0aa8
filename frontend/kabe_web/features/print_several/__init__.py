"""Choosing a handful of the catalogue's puzzles, and printing them with their answers."""
