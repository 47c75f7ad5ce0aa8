"""Printing a puzzle, to solve it on paper."""
