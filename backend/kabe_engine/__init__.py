"""Solving, explaining, grading and generating.

The names below are the public surface; the modules behind them may change.
"""

from kabe_engine.deadline import OutOfTime
from kabe_engine.explaining import ExplainResult, explain
from kabe_engine.generating import Generated, generate
from kabe_engine.grading import GradeResult, grade
from kabe_engine.hinting import HintResult, hint
from kabe_engine.solving import SolveResult, solve
from kabe_engine.steps import Step

__all__ = [
    "ExplainResult",
    "Generated",
    "GradeResult",
    "HintResult",
    "OutOfTime",
    "SolveResult",
    "Step",
    "explain",
    "generate",
    "grade",
    "hint",
    "solve",
]
