"""How hard a puzzle is: a level for its hardest step, and a score for the whole effort."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.solve_path import SEARCH, Round, SolvePath
from kabe_engine.logic.technique import MEDIUM_TIER
from kabe_engine.solver.solve import Verdict, solve_until
from kabe_rules import LEVELS, Puzzle
from kabe_rules.model.puzzle import check_puzzle
from kabe_rules.text.catalogue import ENGLISH

TIER_FACTOR = 3
"""A step costs this many times more than one of the tier below. A proof costs one plain step of the
highest tier for each unit of its size."""
LOOKING_COST = 2
"""Finding the only way forward costs as much as this many steps; with more ways, it is shared out."""
SCORE_PER_DOUBLING = 10


@dataclass(frozen=True)
class GradeResult:
    """A puzzle's grade. Only a puzzle with one solution has a level, a score and counts of techniques."""

    puzzle: Puzzle
    status: Verdict
    level: str | None = None
    score: float | None = None
    techniques: dict[str, int] | None = None
    hardest: int | None = None
    """This is the size of the largest proof on the path. It is None if the path needs a search."""

    def to_dict(self, language: str = ENGLISH) -> dict[str, Any]:
        """Return the reply of `/grade`. It has no sentences, so it is the same in every language."""
        return {
            "status": self.status,
            "level": self.level,
            "score": self.score,
            "techniques": self.techniques,
            "hardest": self.hardest,
        }


def grade(puzzle: Puzzle, *, time_limit: float | None = None) -> GradeResult:
    """Find the level, the score and the techniques used, if the puzzle has exactly one solution."""
    check_puzzle(puzzle)
    try:
        return grade_until(Deadline(time_limit), puzzle)
    except OutOfTime:
        return GradeResult(puzzle, "timeout")


def grade_until(deadline: Deadline, puzzle: Puzzle) -> GradeResult:
    """Grade as `grade` does, but raise OutOfTime at the deadline."""
    status, rounds = _path_of(deadline, puzzle)
    if status != "unique":
        return GradeResult(puzzle, status)
    counts: Counter[str] = Counter()
    tier = size = 1
    effort = 0.0
    # The rounds are not kept, since each holds its positions.
    for found in rounds:
        counts[found.method.id] += found.step_count
        tier, size = max(tier, found.method.tier), max(size, found.size)
        effort += _effort(found, TIER_FACTOR, LOOKING_COST)
    hardest = None if SEARCH.id in counts else size
    return GradeResult(puzzle, status, level_of_tier(tier), _score(effort), dict(counts), hardest)


def graded_rounds(deadline: Deadline, puzzle: Puzzle) -> tuple[Verdict, list[Round]]:
    """Solve the puzzle's canonical form by logic, so that turning or mirroring it changes no grade."""
    status, rounds = _path_of(deadline, puzzle)
    return status, list(rounds)


def _path_of(deadline: Deadline, puzzle: Puzzle) -> tuple[Verdict, Iterable[Round]]:
    form = puzzle.canonical()
    solved = solve_until(deadline, form)
    if solved.status != "unique" or not solved.solution:
        return solved.status, []
    engine = engine_of(form.kind)
    return "unique", SolvePath(engine.position.start(form), engine.methods, deadline).rounds(solved.solution)


def level_of_tier(tier: int) -> str:
    return LEVELS[min(tier, len(LEVELS)) - 1]


def score_of(
    rounds: Iterable[Round], tier_factor: int = TIER_FACTOR, looking_cost: int = LOOKING_COST
) -> float:
    """Add up the effort of the rounds, on a scale where twice the effort is ten points more."""
    return _score(sum(_effort(found, tier_factor, looking_cost) for found in rounds))


def _effort(found: Round, tier_factor: int, looking_cost: int) -> float:
    tier = MEDIUM_TIER if found.proof else found.method.tier
    weight: int = tier_factor ** (tier - 1)
    return weight * (found.size * found.step_count + looking_cost / found.step_count)


def _score(effort: float) -> float:
    return round(SCORE_PER_DOUBLING * math.log2(1 + effort), 1)
