"""Generating a puzzle of a given kind, size and level."""
