"""Reasoning about a position: techniques, their propagation, and the path that they make through a puzzle."""
