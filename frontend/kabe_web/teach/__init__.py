"""Hints, walkthroughs and the technique guide."""
