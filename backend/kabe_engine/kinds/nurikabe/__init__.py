"""Nurikabe: its solver, techniques and generator."""
