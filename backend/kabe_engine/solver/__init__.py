"""Exact solving: how many solutions a puzzle has, and which marks they share."""
