"""Sharing a puzzle as a link, and exporting it as text or as a picture."""
