"""Boards of any size with ordinary islands or rooms. Each kind has `build(width, height, seed)`."""
