"""Removing the clues that a unique puzzle does not need."""

from collections.abc import Callable, Iterator, Sequence

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.propagate import closure, up_to_tier
from kabe_engine.logic.technique import MEDIUM_TIER
from kabe_engine.setting.constraints import Constraints
from kabe_engine.solver.probe import probe
from kabe_rules import NO_CLUE, Board, Puzzle
from kabe_rules.model.editing import with_clues
from kabe_rules.model.report import SOLVED

EFFORT = 50
"""A clue stays if this effort cannot show that the puzzle is unique without it."""


def thinnings(
    puzzle: Puzzle, solution: Board, constraints: Constraints, deadline: Deadline
) -> Iterator[Puzzle]:
    """Yield puzzles with the same one solution and fewer clues.

    If the puzzle needs no proof, and clues can go without making it harder, one is no harder. The others lack
    every clue that can be shown to be needless.
    """
    engine = engine_of(puzzle.kind)

    def is_finished(thinner: Puzzle, tier: int) -> bool:
        return not closure(
            engine.position.start(thinner), up_to_tier(engine.techniques, tier), deadline
        ).undecided

    def is_unique(thinner: Puzzle) -> bool:
        return probe(thinner, EFFORT, deadline).status == "unique"

    def thinned(start: Puzzle, cells: Sequence[int], is_sound: Callable[[Puzzle], bool]) -> Puzzle:
        for cell in cells:
            partners = constraints.partners(cell)
            if start.clues[cell] and constraints.locked.isdisjoint(partners):
                thinner = with_clues(start, dict.fromkeys(partners, NO_CLUE))
                if thinner.check(solution).status == SOLVED and is_sound(thinner):
                    start = thinner
        return start

    lone = [
        cell for missing in constraints.missing_partners(puzzle) for cell in constraints.partners(missing)
    ]
    small_first = lone + sorted(puzzle.clue_cells, key=puzzle.clues.__getitem__)
    large_first = lone + small_first[::-1]
    tier = next((tier for tier in range(1, MEDIUM_TIER + 1) if is_finished(puzzle, tier)), None)

    def results() -> Iterator[Puzzle]:
        gentle = thinned(puzzle, small_first, lambda each: is_finished(each, tier)) if tier else puzzle
        yield gentle
        yield thinned(gentle, small_first, is_unique)
        yield thinned(puzzle, large_first, is_unique)

    return (each for each in results() if each != puzzle and constraints.allow(each))
