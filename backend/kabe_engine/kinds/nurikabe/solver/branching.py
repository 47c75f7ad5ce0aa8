"""Depth-first search, which finishes a small or very ambiguous remainder sooner than SAT can be set up."""

from collections import Counter
from collections.abc import Generator

from kabe_engine.kinds.nurikabe.solver.lookahead import ways_to_grow
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition
from kabe_engine.kinds.nurikabe.solver.propagate import assuming


def branch(root: SolverPosition) -> Generator[int, None, bool]:
    """Yield the land of solutions until the allowed work is spent. Returns True if those were all."""
    work = root.work
    give_up = work.spent + root.tuning.branching_work
    failures: Counter[int] = Counter()
    stack = _guesses(root, failures)
    while stack and work.spent < give_up:
        parent, land, sea, clue = stack.pop()
        position = assuming(parent, land, sea)
        if not position:
            failures[clue] += 1
        elif position.undecided:
            stack += _guesses(position, failures)
        else:
            yield position.land
    return not stack


def _guesses(position: SolverPosition, failures: Counter[int]) -> list[tuple[SolverPosition, int, int, int]]:
    """List the two guesses, sea and land, for one exit, as (position, land, sea, the island's clue).

    The exit belongs to an island that has few ways to grow, or has caused many failures.
    """
    undecided = position.undecided
    island = min(
        position.islands, key=lambda island: ways_to_grow(island, undecided) / (1 + failures[island.clue])
    )
    cells = island.claim & undecided
    cell = cells & -cells
    return [(position, 0, cell, island.clue), (position, cell, 0, island.clue)]
