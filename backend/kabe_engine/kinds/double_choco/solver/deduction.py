"""Listing cells in a good order, and splitting what is left into areas.

Each listed cell shrinks the fields in which the next must be listed. So small numbers go first, then large
ones, then the other cells, corners first. A cell that would cost too much waits for a later pass with a
larger budget.
"""

from collections.abc import Iterable, Sequence

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.candidates import Candidates, Contradiction
from kabe_engine.kinds.double_choco.solver.listing import list_rooms
from kabe_engine.kinds.double_choco.solver.puzzle_tables import PuzzleTables
from kabe_rules.model.grid import MAX_CELLS

MAX_CANDIDATES = 200_000
"""This bounds the memory, since a candidate takes up to a kilobyte."""
WORTH_REPEATING = 0.95
"""Another sweep follows one that leaves less than this share of the rooms or of the open cells."""


def deduce(
    tables: PuzzleTables,
    candidates: Candidates,
    budgets: Sequence[int],
    deadline: Deadline,
    cap: int = MAX_CELLS,
) -> None:
    """List the cells that the budgets allow, and drop candidates for as long as that pays.

    A room without a number is listed only if its halves have at most `cap` cells. Raises Contradiction.
    """
    _list_cells(tables, candidates, budgets, deadline, cap)
    while True:
        rooms, cells = len(candidates.rooms), len(candidates.open)
        candidates.drop_blockers(deadline)
        if len(candidates.open) < cells:
            _list_cells(tables, candidates, budgets[-1:], deadline, cap)
        if (
            len(candidates.rooms) >= WORTH_REPEATING * rooms
            and len(candidates.open) >= WORTH_REPEATING * cells
        ):
            return


def _list_cells(
    tables: PuzzleTables, candidates: Candidates, budgets: Iterable[int], deadline: Deadline, cap: int
) -> None:
    """Make a pass over the open cells for each budget. Raises Contradiction."""
    numbers, open_cells = tables.numbers, candidates.open
    order = sorted(
        open_cells, key=lambda cell: (not numbers[cell], numbers[cell], len(tables.same_colour[cell]), cell)
    )
    for budget in budgets:
        waiting: set[int] = set()
        for cell in order:
            if cell not in open_cells or cell in waiting or len(candidates.rooms) > MAX_CANDIDATES:
                continue
            deadline.check()
            rooms = list_rooms(tables, cell, open_cells, cap, budget)
            if rooms is not None:
                candidates.add(cell, rooms)
                candidates.prune(deadline)
            elif not numbers[cell]:  # the rest of its field would cost about as much
                waiting.update(tables.reach([cell], open_cells, range(1, cap + 1)))


# An edge that no possible room crosses is a wall. The areas between such walls can be solved one by one,
# and each needs as many white cells as gray ones.
#
#     w g w | g g w      Neither area is balanced, so there is no solution.
def split_areas(tables: PuzzleTables, candidates: Candidates) -> list[list[int]]:
    """Split the cells into areas that no room leads out of. Raises Contradiction if one cannot be tiled."""
    holding, open_cells = candidates.holding, candidates.open
    left = set(holding)
    areas = []
    for start in holding:
        if start not in left:
            continue
        left.remove(start)
        area = [start]
        for cell in area:
            for other in tables.same_colour[cell] + tables.other_colour[cell]:
                if other in left and (
                    (cell in open_cells and other in open_cells)
                    or not holding[cell].isdisjoint(holding[other])
                ):
                    left.remove(other)
                    area.append(other)
        if not tables.is_balanced(area):
            raise Contradiction
        areas.append(sorted(area))
    return areas
