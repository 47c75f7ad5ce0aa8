"""Making a puzzle to order, for any kind."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.generator.protocol import Order, Workshop
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.solve_path import SEARCH
from kabe_engine.teaching.grade import grade_until
from kabe_rules import LEVELS, BadField, Puzzle
from kabe_rules.model.tables import is_whole_number
from kabe_rules.text.words import listed, quoted

SMALLEST_SIDE = 4
LARGEST_SIDE = 30
SEED_LIMIT = 2**53
"""JavaScript holds whole numbers exactly only below this."""
PROGRESS_BEFORE_PROOF = 0.95


@dataclass(frozen=True)
class Generated:
    puzzle: Puzzle
    level: str
    score: float
    seed: int

    def to_dict(self) -> dict[str, Any]:
        """The `result` of a job."""
        return {"puzzle": self.puzzle.to_dict(), "level": self.level, "score": self.score, "seed": self.seed}


def check_order(kind: str, width: int, height: int, level: str, symmetric: bool = False) -> Order:
    """The order, if it can be met. Raises BadField with the reason if not."""
    engine = engine_of(kind)
    if level not in LEVELS:
        raise BadField(f"the level must be {listed(list(LEVELS), 'or')}, not {quoted(level)}")
    for side in (width, height):
        if not is_whole_number(side) or not SMALLEST_SIDE <= side <= LARGEST_SIDE:
            rule = f"a whole number from {SMALLEST_SIDE} to {LARGEST_SIDE}"
            raise BadField(f"each side must be {rule}, not {quoted(side)}")
    order = Order(width, height, LEVELS.index(level) + 1, symmetric)
    if reason := engine.maker.refusal(order):
        raise BadField(reason)
    return order


def generate(
    kind: str,
    width: int,
    height: int,
    level: str,
    *,
    seed: int | None = None,
    symmetric: bool = False,
    time_limit: float | None = None,
    progress: Callable[[float], None] | None = None,
) -> Generated:
    """A puzzle that is proved unique, needs no search, and grades at `level`.

    Raises BadField for what cannot be made, and OutOfTime rather than settle for another level.
    """
    order = check_order(kind, width, height, level, symmetric)
    seed = secrets.randbelow(SEED_LIMIT) if seed is None else seed
    if not is_whole_number(seed) or not 0 <= seed < SEED_LIMIT:
        raise BadField(f"the seed must be a whole number from 0 and below 2^53, not {quoted(seed)}")
    if progress is not None and not callable(progress):
        raise BadField(f"progress must be a function, not {quoted(progress)}")
    deadline = Deadline(time_limit)
    workshop = Workshop(Random(seed), deadline, _never_backwards(progress))
    candidates = engine_of(kind).maker.candidates(order, workshop)
    try:
        while True:
            graded = grade_until(deadline, next(candidates))
            if graded.level == level and graded.score and SEARCH.id not in (graded.techniques or {}):
                return Generated(graded.puzzle, level, graded.score, seed)
    except OutOfTime:
        raise OutOfTime(f"no {width}x{height} {level} puzzle was found in {time_limit:g} s") from None


def _never_backwards(progress: Callable[[float], None] | None) -> Callable[[float], None]:
    """An attempt may start again, but a progress bar should not."""
    best = 0.0

    def report(fraction: float) -> None:
        nonlocal best
        best = max(best, min(fraction, 1) * PROGRESS_BEFORE_PROOF)
        if progress:
            progress(best)

    return report
