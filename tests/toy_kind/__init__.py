"""Lamps, a toy third kind, which proves that adding a kind needs no edit to shared code.

The player puts lamps on cells without a clue. A clue counts the lamps on the cells that share a side with
it, and `?` allows any number. Every lamp must stand beside a clue.
"""
