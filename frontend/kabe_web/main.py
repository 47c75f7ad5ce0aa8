"""Starts the page."""
