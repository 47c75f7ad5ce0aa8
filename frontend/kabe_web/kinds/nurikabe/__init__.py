"""Nurikabe's part of the page, where the player marks cells."""
