"""Solving, explaining, grading and generating.

The names below are the public surface; the modules behind them may change.
"""

from kabe_engine.solving import SolveResult, solve

__all__ = ["SolveResult", "solve"]
