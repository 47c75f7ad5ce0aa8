"""Nurikabe: shade a connected sea round numbered islands."""
