"""Clauses that each half of unlisted cells touches the other colour, and has the size of its number.

Both rest on connectedness, which is checked on each model. Left at that, a solver offers endless models with
stray pieces, so as much of it as is cheap is also stated in advance.
"""

from collections.abc import Iterable, Iterator

from kabe_engine.kinds.double_choco.solver.formula import Formula
from kabe_engine.kinds.double_choco.solver.pairings import Pairing

MAX_LAYER_CELLS = 40_000
"""Walks are added for a number only if it, times the cells in its reach, is at most this."""
FEW_PAIRINGS = 4


# Pointers may not run in a circle of two or four cells, which rules out all small stray pieces.
#
#     w > w > w g      Each white cell is led to the gray one.
def require_contact(formula: Formula, *, direct: bool) -> None:
    """Make each unlisted cell join the other colour, or point to a joined neighbour on its way there.

    If `direct`, pointers never lead away from the other colour. That loses solutions, but finds the rest
    sooner.
    """
    tables, sat, joined, cells = formula.tables, formula.sat, formula.joined, formula.unlisted
    contacts = {
        cell: [joined[cell][other] for other in tables.other_colour[cell] if other in cells] for cell in cells
    }
    depth = tables.reach([cell for cell in cells if contacts[cell]], cells)
    points = sat.variables(
        (cell, other)
        for cell in depth
        for other in tables.same_colour[cell]
        if other in depth and (not direct or depth[other] <= depth[cell])
    )
    for (cell, other), pointer in points.items():
        sat.add([-pointer, joined[cell][other]])
    width = tables.grid.width
    for cell, is_unlisted in cells.items():
        formula.deadline.check()
        pointers = [points[cell, other] for other in tables.same_colour[cell] if (cell, other) in points]
        sat.add([-is_unlisted, *pointers, *contacts[cell]])
        right, below, corner = cell + 1, cell + width, cell + width + 1
        for circle in (
            (cell, right),
            (cell, below),
            (cell, right, corner, below),
            (cell, below, corner, right),
        ):
            arcs = list(zip(circle, circle[1:] + circle[:1], strict=True))
            if all(arc in points for arc in arcs):
                sat.add([-points[arc] for arc in arcs])


class HalfSize:
    """Clauses that a number's half has just that many *members*, with walls between them and their field."""

    def __init__(self, formula: Formula, clue: int) -> None:
        formula.deadline.check()
        self._formula = formula
        self._clue = clue
        tables, sat = formula.tables, formula.sat
        self.size = size = tables.numbers[clue]
        self.member = member = sat.variables(tables.reach([clue], formula.joined, range(size, size + 1)))
        if len(member) < size:
            sat.add([])
            return
        sat.add([member[clue]])
        sat.at_most([*member.values()], size)
        sat.at_most([-variable for variable in member.values()], len(member) - size)
        for cell, variable in member.items():
            for other, edge in formula.joined[cell].items():
                if other in member:
                    sat.add([-variable, -edge, member[other]])
                    sat.add([-variable, edge, -member[other]])
                elif tables.gray[other] == tables.gray[cell]:
                    sat.add([-variable, -edge])
        if size * len(member) <= MAX_LAYER_CELLS:
            self._add_walks(size)

    def _add_walks(self, size: int) -> None:
        """Make each member the end of a walk through members from the clue, so that the half is connected.

        A walk may double back, so its length can be taken as `size - 1` or `size - 2`, by parity.
        """
        sat, same_colour, member = self._formula.sat, self._formula.tables.same_colour, self.member
        shorter = ends = {self._clue: member[self._clue]}
        for _ in range(size - 1):
            shorter = ends
            ends = sat.variables(
                sorted({other for cell in shorter for other in same_colour[cell] if other in member})
            )
            for cell, variable in ends.items():
                sat.add([-variable, member[cell]])
                sat.add([-variable, *[shorter[other] for other in same_colour[cell] if other in shorter]])
        for cell, variable in (shorter | ends).items():
            sat.add([-member[cell], variable])

    def check(self, true: set[int]) -> Iterator[list[int]]:
        """Yield clauses that members which are cut off from the clue need another member beside them."""
        formula, member = self._formula, self.member
        same_colour = formula.tables.same_colour
        done = set(formula.spread(self._clue, same_colour, true))
        for start, variable in member.items():
            if variable in true and start not in done:
                stray = formula.spread(start, same_colour, true)
                done.update(stray)
                beside = {
                    other for cell in stray for other in same_colour[cell] if other in member
                }.difference(stray)
                ring = [member[cell] for cell in beside]
                for cell in stray:
                    yield [-member[cell], *ring]


def keep_sizes_apart(
    formula: Formula, halves: Iterable[HalfSize], options: dict[int, dict[int, Pairing]]
) -> None:
    """Add clauses that a cell is in a half of one size only, and that its image has the same size.

    This follows from the other clauses, but only once whole paths are decided. For images it is added just
    where a cell has few pairings among its `options`, since it costs clauses for each.
    """
    sat = formula.sat
    has_size: dict[int, dict[int, int]] = {cell: {} for cell in formula.joined}
    for half in halves:
        formula.deadline.check()
        for cell, member in half.member.items():
            if half.size not in has_size[cell]:
                has_size[cell] |= sat.variables([half.size])
            sat.add([-member, has_size[cell][half.size]])
    for cell, sizes in has_size.items():
        sat.at_most([*sizes.values()], 1)
        if formula.tables.gray[cell] or len(options.get(cell, ())) > FEW_PAIRINGS:
            continue
        for uses, pairing in options.get(cell, {}).items():
            for size, variable in sizes.items():
                for image_size, image_variable in has_size[pairing[cell]].items():
                    if image_size != size:
                        sat.add([-uses, -variable, -image_variable])
