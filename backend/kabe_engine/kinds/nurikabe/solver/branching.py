"""Depth-first search, which finishes small or loose remainders sooner than SAT can be set up."""

from collections import Counter
from collections.abc import Generator

from kabe_engine.kinds.nurikabe.solver.lookahead import freedom
from kabe_engine.kinds.nurikabe.solver.position import Position


def branch(root: Position) -> Generator[int, None, bool]:
    """Yields the land of solutions until its share of work is spent. Returns whether those were all."""
    effort = root.effort
    give_up = effort.spent + root.tuning.branching_work
    failures: Counter[int] = Counter()
    stack = _guesses(root, failures)
    while stack and effort.spent < give_up:
        parent, land, sea, clue = stack.pop()
        position = parent.assuming(land, sea)
        if not position:
            failures[clue] += 1
        elif position.undecided:
            stack += _guesses(position, failures)
        else:
            yield position.land
    return not stack


def _guesses(position: Position, failures: Counter[int]) -> list[tuple[Position, int, int, int]]:
    """Both colours of a cell by which an island can grow. Islands that have caused failures go first."""
    undecided = position.undecided
    island = min(
        position.islands, key=lambda island: freedom(island, undecided) / (1 + failures[island.clue])
    )
    cells = island.claim & undecided
    cell = cells & -cells
    return [(position, 0, cell, island.clue), (position, cell, 0, island.clue)]
