"""Endless positions of one technique, or of a mix."""
