"""Nurikabe, in which the player shades one connected sea round numbered islands."""
