"""Generating a puzzle of any kind: the kind proposes candidates, and this module proves and grades them."""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.generator.proof_budget import excess_proofs, has_small_steps
from kabe_engine.generator.protocol import GeneratorContext, PuzzleSpec
from kabe_engine.kinds.registry import engine_of
from kabe_engine.teaching.grade import graded_rounds, level_of_tier, score_of
from kabe_rules import LEVELS, BadField, Puzzle
from kabe_rules.model.tables import is_whole_number
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

SMALLEST_SIDE = 4
LARGEST_SIDE = 30
SEED_LIMIT = 2**53
"""JavaScript holds whole numbers exactly only below this."""
PROGRESS_BEFORE_PROOF = 0.95
"""Making a candidate takes the progress this far. The rest stands for proving and grading it."""


@dataclass(frozen=True)
class Generated:
    """A generated puzzle with its grade, and the seed that makes it again."""

    puzzle: Puzzle
    level: str
    score: float
    seed: int

    def to_dict(self) -> dict[str, Any]:
        """Return the puzzle as the `result` of a job holds it."""
        return {"puzzle": self.puzzle.to_dict(), "level": self.level, "score": self.score, "seed": self.seed}


def checked_spec(kind: str, width: int, height: int, level: str, symmetric: bool = False) -> PuzzleSpec:
    """Describe the puzzle that is asked for. Raises BadField, with the reason, if it cannot be made."""
    engine = engine_of(kind)
    if level not in LEVELS:
        raise BadField(Message("generate.bad-level", levels=list(LEVELS), value=quoted(level)))
    for side in (width, height):
        if not is_whole_number(side) or not SMALLEST_SIDE <= side <= LARGEST_SIDE:
            raise BadField(
                Message("generate.bad-side", least=SMALLEST_SIDE, most=LARGEST_SIDE, value=quoted(side))
            )
    spec = PuzzleSpec(width, height, LEVELS.index(level) + 1, symmetric)
    if reason := engine.generator.refusal(spec):
        raise BadField(reason)
    return spec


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
    """Generate a puzzle that has exactly one solution, needs only small steps, and is graded at `level`.

    Raises BadField for what cannot be made, and OutOfTime rather than settle for another level.
    """
    spec = checked_spec(kind, width, height, level, symmetric)
    seed = secrets.randbelow(SEED_LIMIT) if seed is None else seed
    if not is_whole_number(seed) or not 0 <= seed < SEED_LIMIT:
        raise BadField(Message("generate.bad-seed", value=quoted(seed)))
    if progress is not None and not callable(progress):
        raise BadField(Message("generate.bad-progress", value=quoted(progress)))
    deadline = Deadline(time_limit)
    context = GeneratorContext(Random(seed), deadline, _never_backwards(progress))
    candidates = engine_of(kind).generator.candidates(spec, context)
    try:
        puzzle, score = _first_fit(candidates, level, deadline)
    except OutOfTime:
        cause = Message(
            "generate.out-of-time", width=width, height=height, level=level, seconds=f"{time_limit:g}"
        )
        raise OutOfTime(cause) from None
    return Generated(puzzle, level, score, seed)


def _first_fit(candidates: Iterator[Puzzle], level: str, deadline: Deadline) -> tuple[Puzzle, float]:
    """Return the first candidate of the level whose path is within the proof budget, and its score.

    A small board may have no such puzzle. So each candidate that fails only by its number of proofs raises
    the budget by one, until the best of them is within it.
    """
    fits: list[tuple[int, Puzzle, float]] = []
    while True:
        puzzle = next(candidates)
        status, rounds = graded_rounds(deadline, puzzle)
        tiers = [found.method.tier for found in rounds]
        if status == "unique" and level_of_tier(max(tiers, default=1)) == level and has_small_steps(rounds):
            fits.append((excess_proofs(tiers, puzzle.grid.size), puzzle, score_of(rounds)))
            excess, best, score = min(fits, key=lambda fit: fit[0])
            if excess < len(fits):
                return best, score


def _never_backwards(progress: Callable[[float], None] | None) -> Callable[[float], None]:
    """Wrap a progress callback so that its value never falls, even when an attempt starts again."""
    best = 0.0

    def report(fraction: float) -> None:
        nonlocal best
        best = max(best, min(fraction, 1) * PROGRESS_BEFORE_PROOF)
        if progress:
            progress(best)

    return report
