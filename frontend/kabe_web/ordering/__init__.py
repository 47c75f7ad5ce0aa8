"""Ordering a new puzzle from the generator."""
