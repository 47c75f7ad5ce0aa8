"""The one-minute introduction to each kind, in which a newcomer solves a tiny board."""
