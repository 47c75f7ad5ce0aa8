"""Solving, explaining, grading, generating and repairing.

The names below are the public surface; the modules behind them may change.
"""

from kabe_engine.core.deadline import OutOfTime
from kabe_engine.generator.generate import Generated, generate
from kabe_engine.setting.repair import RepairResult, repair
from kabe_engine.solver.solve import SolveResult, solve
from kabe_engine.teaching.course import lessons
from kabe_engine.teaching.grade import GradeResult, grade
from kabe_engine.teaching.hint import HintResult, hint
from kabe_engine.teaching.refutation import RefuteResult, refute
from kabe_engine.teaching.review import ReviewResult, review
from kabe_engine.teaching.step import Step
from kabe_engine.teaching.walkthrough import ExplainResult, explain
from kabe_rules.text.catalogue import add_package

add_package(__name__)

__all__ = [
    "ExplainResult",
    "Generated",
    "GradeResult",
    "HintResult",
    "OutOfTime",
    "RefuteResult",
    "RepairResult",
    "ReviewResult",
    "SolveResult",
    "Step",
    "explain",
    "generate",
    "grade",
    "hint",
    "lessons",
    "refute",
    "repair",
    "review",
    "solve",
]
