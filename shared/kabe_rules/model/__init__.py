"""Puzzles, boards, games and reports: what all kinds of puzzle have in common."""
