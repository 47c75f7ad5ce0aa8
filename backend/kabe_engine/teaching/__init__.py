"""Reasoning for people to read: steps, hints, walkthroughs, grades and the technique guide."""
