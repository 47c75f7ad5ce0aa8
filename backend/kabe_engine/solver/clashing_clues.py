"""Narrowing a puzzle that has no solution down to a few clues that cannot hold together."""

from collections.abc import Iterator

from kabe_engine.core.deadline import Deadline
from kabe_engine.solver.probe import probe
from kabe_rules import UNKNOWN, Puzzle
from kabe_rules.model.editing import with_clues

EFFORTS = (4, 50)
"""A quick pass drops most of the clues, and a thorough one goes over those that are left."""


def clashing_clues(puzzle: Puzzle, deadline: Deadline) -> Iterator[list[int]]:
    """Yield ever smaller sets of numbered cells that leave no solution even if every other clue is a `?`."""
    kept = [cell for cell in puzzle.clue_cells if puzzle.clues[cell] != UNKNOWN]
    needed: set[int] = set()
    yield kept
    for effort in EFFORTS:
        groups = [[cell for cell in kept if cell not in needed]]
        while groups:
            group = groups.pop()
            fewer = set(kept).difference(group)
            opened = with_clues(puzzle, {cell: UNKNOWN for cell in puzzle.clue_cells if cell not in fewer})
            status = probe(opened, effort, deadline).status if group else "none"
            if status == "none":
                kept = sorted(fewer)
                yield kept
            elif half := len(group) // 2:
                groups += [group[:half], group[half:]]
            elif status != "timeout":
                needed.update(group)
