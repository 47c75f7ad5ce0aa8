"""Listing all of a puzzle's solutions, with a search that can only find one "unlike this"."""

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import islice

from kabe_rules import UNDECIDED, Board

MOST_PER_SEARCH = 6


def all_solutions(board: Board, solutions_of: Callable[[Board], Iterator[Board]]) -> Iterator[Board]:
    """Yield each solution that keeps the board's marks, some of them more than once.

    `solutions_of` starts a search, whose solutions each contradict a mark that all its earlier ones share.
    Wherever that gives several, they are divided by the mark of one slot, and each part is searched afresh.
    """
    parts = [board]
    while parts:
        part = parts.pop()
        found = []
        for solution in islice(solutions_of(part), MOST_PER_SEARCH):
            found.append(solution)
            yield solution
        if len(found) > 1:
            shared = reduce(Board.shared_with, found)
            if len(found) < MOST_PER_SEARCH:
                part = shared  # The search ended, so all solutions have these marks, which speed up the next.
            slot = shared.marks.index(UNDECIDED)
            parts += [part.after([(slot, mark)]) for mark in sorted({each.marks[slot] for each in found})]
