"""Nurikabe on the page."""
