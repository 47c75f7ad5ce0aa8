"""Listing cells in a good order, and splitting what is left into areas.

Each listed cell shrinks the fields in which the next must be listed. So small numbers go first,
then large ones, then the other cells, corners first; and a cell that would cost too much waits for
a later pass with a larger budget.
"""

from collections.abc import Iterable, Sequence

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.candidates import Candidates, Contradiction
from kabe_engine.kinds.double_choco.solver.listing import list_rooms
from kabe_engine.kinds.double_choco.solver.puzzle_tables import Layout
from kabe_rules.model.grid import MAX_CELLS

MAX_CANDIDATES = 200_000
"""Bounds memory: a candidate takes up to a kilobyte."""
WORTH_REPEATING = 0.95
"""Another sweep follows one that leaves less than this share of the rooms or of the open cells."""


def deduce(
    layout: Layout, candidates: Candidates, budgets: Sequence[int], deadline: Deadline, cap: int = MAX_CELLS
) -> None:
    """List what the budgets allow, and thin it out for as long as that pays. Raises Contradiction."""
    _list_cells(layout, candidates, budgets, deadline, cap)
    while True:
        rooms, cells = len(candidates.rooms), len(candidates.open)
        candidates.drop_blockers(deadline)
        if len(candidates.open) < cells:
            _list_cells(layout, candidates, budgets[-1:], deadline, cap)
        if (
            len(candidates.rooms) >= WORTH_REPEATING * rooms
            and len(candidates.open) >= WORTH_REPEATING * cells
        ):
            return


def _list_cells(
    layout: Layout, candidates: Candidates, budgets: Iterable[int], deadline: Deadline, cap: int
) -> None:
    """Make a pass over the open cells for each budget. Raises Contradiction."""
    numbers, open_cells = layout.numbers, candidates.open
    order = sorted(
        open_cells, key=lambda cell: (not numbers[cell], numbers[cell], len(layout.alike[cell]), cell)
    )
    for budget in budgets:
        waiting: set[int] = set()
        for cell in order:
            if cell not in open_cells or cell in waiting or len(candidates.rooms) > MAX_CANDIDATES:
                continue
            deadline.check()
            rooms = list_rooms(layout, cell, open_cells, cap, budget)
            if rooms is not None:
                candidates.add(cell, rooms)
                candidates.prune(deadline)
            elif not numbers[cell]:  # the rest of its field would cost about as much
                waiting.update(layout.reach([cell], open_cells, range(1, cap + 1)))


def split_areas(layout: Layout, candidates: Candidates) -> list[list[int]]:
    """The sets of cells that no room leads out of. Raises Contradiction if one is unbalanced."""
    holding, open_cells = candidates.holding, candidates.open
    left = set(holding)
    areas = []
    for start in holding:
        if start not in left:
            continue
        left.remove(start)
        area = [start]
        for cell in area:
            for other in layout.alike[cell] + layout.across[cell]:
                if other in left and (
                    (cell in open_cells and other in open_cells)
                    or not holding[cell].isdisjoint(holding[other])
                ):
                    left.remove(other)
                    area.append(other)
        if not layout.is_balanced(area):
            raise Contradiction
        areas.append(sorted(area))
    return areas
