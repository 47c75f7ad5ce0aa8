"""Generating a puzzle of any kind: the kind proposes candidates, and this module proves and grades them."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.generator.proof_budget import excess_proofs, has_small_steps
from kabe_engine.generator.protocol import MOST_CELLS_OF_TINY_BOARD, GeneratorContext, PuzzleSpec
from kabe_engine.generator.theme import Theme, inconsistency, read_theme, ways_to_loosen
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.proof import WHAT_IF
from kabe_engine.logic.solve_path import Round
from kabe_engine.logic.technique import HARD_TIER, MEDIUM_TIER
from kabe_engine.teaching.grade import graded_rounds, level_of_tier, score_of
from kabe_engine.teaching.guide import methods_of
from kabe_rules import LEVELS, NO_CLUE, BadField, Puzzle
from kabe_rules.kinds.registry import puzzle_type_of
from kabe_rules.model.grid import grid_of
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


def checked_spec(
    kind: str,
    width: int,
    height: int,
    level: str | None = None,
    symmetric: bool = False,
    theme: object = None,
) -> PuzzleSpec:
    """Describe the puzzle that is asked for. Raises BadField, with the reason, if it cannot be made."""
    engine = engine_of(kind)
    if level not in LEVELS and (level is not None or theme is None):
        raise BadField(Message("generate.bad-level", levels=list(LEVELS), value=quoted(level)))
    for side in (width, height):
        if not is_whole_number(side) or not SMALLEST_SIDE <= side <= LARGEST_SIDE:
            raise BadField(
                Message("generate.bad-side", least=SMALLEST_SIDE, most=LARGEST_SIDE, value=quoted(side))
            )
    grid = grid_of(width, height)
    wanted = read_theme({} if theme is None else theme, grid, puzzle_type_of(kind).flags)
    if symmetric:
        wanted = _with_turn(wanted)
    spec = PuzzleSpec(
        width, height, _tier(kind, level, wanted.technique), wanted, has_level=level is not None
    )
    if reason := inconsistency(wanted, grid) or engine.generator.refusal(spec):
        raise BadField(reason)
    return spec


def _with_turn(theme: Theme) -> Theme:
    if theme.symmetry == "none":
        raise BadField(Message("theme.symmetric-and-none"))
    return replace(theme, symmetry="both" if theme.symmetry in ("mirror", "both") else "turn")


def _tier(kind: str, level: str | None, technique: str | None) -> int:
    """Choose the tier to aim at. Raises BadField unless the kind has the technique, at that level."""
    least = 1
    if technique is not None:
        tiers = {method.id: method.tier for method in methods_of(kind)}
        if technique not in tiers:
            raise BadField(Message("theme.unknown-technique", value=quoted(technique), ids=list(tiers)))
        least = tiers[technique]
    if level is None:
        return HARD_TIER if technique == WHAT_IF.id else max(least, MEDIUM_TIER)
    if LEVELS.index(level) + 1 < least:
        raise BadField(Message("theme.technique-too-hard", technique=technique, level=level_of_tier(least)))
    return LEVELS.index(level) + 1


def generate(
    kind: str,
    width: int,
    height: int,
    level: str | None = None,
    *,
    seed: int | None = None,
    symmetric: bool = False,
    theme: Mapping[str, Any] | None = None,
    time_limit: float | None = None,
    progress: Callable[[float], None] | None = None,
) -> Generated:
    """Generate a puzzle that has exactly one solution, needs only small steps, and is graded at `level`.

    `theme` has the API's shape. With one, `level` may be left out; without one, the seed picks a style.
    Raises BadField for what cannot be made, and OutOfTime rather than settle for another level or theme.
    """
    spec = checked_spec(kind, width, height, level, symmetric, theme)
    seed = secrets.randbelow(SEED_LIMIT) if seed is None else seed
    if not is_whole_number(seed) or not 0 <= seed < SEED_LIMIT:
        raise BadField(Message("generate.bad-seed", value=quoted(seed)))
    if progress is not None and not callable(progress):
        raise BadField(Message("generate.bad-progress", value=quoted(progress)))
    deadline = Deadline(time_limit)
    context = GeneratorContext(Random(seed), deadline, _never_backwards(progress))
    try:
        puzzle, rounds = _given_whole(kind, spec, deadline) or first_fit(
            engine_of(kind).generator.candidates(spec, context), spec, deadline
        )
    except OutOfTime:
        seconds = f"{time_limit:g}"
        cause = Message(
            "generate.out-of-time", width=width, height=height, level=level or "any", seconds=seconds
        )
        ways = ways_to_loosen(spec.theme, spec.has_level) if theme else []
        raise OutOfTime(Message("theme.advice", cause=cause, ways=ways) if ways else cause) from None
    return Generated(puzzle, level_of_tier(_top_tier(rounds)), score_of(rounds), seed)


def _given_whole(kind: str, spec: PuzzleSpec, deadline: Deadline) -> tuple[Puzzle, list[Round]] | None:
    """Grade the one puzzle that a theme allows, if it leaves no choice. Raises BadField if that is unfit."""
    theme, puzzle_type, cells = spec.theme, puzzle_type_of(kind), range(spec.area)
    numbers = dict.fromkeys(theme.positions, min(theme.values)) if len(theme.values) == 1 else theme.clues
    if not theme.positions or theme.positions != numbers.keys() or len(theme.flags) < len(puzzle_type.flags):
        return None
    flags = ([int(cell in theme.flags[name]) for cell in cells] for name in puzzle_type.flags)
    puzzle = puzzle_type(spec.width, spec.height, [numbers.get(cell, NO_CLUE) for cell in cells], *flags)
    status, rounds = graded_rounds(deadline, puzzle)
    if status == "timeout":
        raise OutOfTime
    if status != "unique" or not _is_wanted_path(rounds, spec):
        raise BadField(Message("theme.complete", status=status))
    return puzzle, rounds


def first_fit(
    candidates: Iterator[Puzzle], spec: PuzzleSpec, deadline: Deadline
) -> tuple[Puzzle, list[Round]]:
    """Return the first candidate that fits the spec and the proof budget, with the grader's path.

    A small board may have no such puzzle. So there each candidate that fails only by its number of proofs
    raises the budget by one, until the best of them is within it.
    """
    fits: list[tuple[int, Puzzle, list[Round]]] = []
    while True:
        puzzle = next(candidates)
        if not spec.theme.fits(puzzle):
            continue
        status, rounds = graded_rounds(deadline, puzzle)
        if status == "unique" and _is_wanted_path(rounds, spec):
            fits.append((excess_proofs([found.method.tier for found in rounds], spec.area), puzzle, rounds))
            excess, best, path = min(fits, key=lambda fit: fit[0])
            if excess < (len(fits) if spec.area <= MOST_CELLS_OF_TINY_BOARD else 1):
                return best, path


def _is_wanted_path(rounds: list[Round], spec: PuzzleSpec) -> bool:
    return (
        has_small_steps(rounds)
        and (not spec.has_level or _top_tier(rounds) == spec.tier)
        and spec.theme.technique in (None, *(found.method.id for found in rounds))
    )


def _top_tier(rounds: list[Round]) -> int:
    return max((found.method.tier for found in rounds), default=1)


def _never_backwards(progress: Callable[[float], None] | None) -> Callable[[float], None]:
    """Wrap a progress callback so that its value never falls, even when an attempt starts again."""
    best = 0.0

    def report(fraction: float) -> None:
        nonlocal best
        best = max(best, min(fraction, 1) * PROGRESS_BEFORE_PROOF)
        if progress:
            progress(best)

    return report
