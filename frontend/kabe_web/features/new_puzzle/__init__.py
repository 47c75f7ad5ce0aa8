"""Asking the server's generator for a new puzzle."""
