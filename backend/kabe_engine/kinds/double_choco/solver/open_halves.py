"""Halves of unlisted cells touch the other colour, and have the size of their numbers.

Both rest on connectedness, which is checked on each model. Left at that, a solver offers endless
models with stray pieces, so as much of it as is cheap is also stated in advance.
"""

from collections.abc import Iterable, Iterator

from kabe_engine.kinds.double_choco.solver.formula import Formula
from kabe_engine.kinds.double_choco.solver.pairings import Pairing

MAX_LAYER_CELLS = 40_000
"""The most that a number times the cells in its reach may be, for walks to be stated."""
FEW_PAIRINGS = 4


def state_ways_out(formula: Formula, *, direct: bool) -> None:
    """Each cell is joined to the other colour, or points to a joined neighbour on its way there.

    Pointers may not run in a circle of two or four cells, which rules out all small stray pieces. If
    `direct`, they never lead away from the other colour: that loses solutions, but finds the rest sooner.
    """
    layout, sat, joined, cells = formula.layout, formula.sat, formula.joined, formula.unlisted
    contacts = {
        cell: [joined[cell][other] for other in layout.across[cell] if other in cells] for cell in cells
    }
    depth = layout.reach([cell for cell in cells if contacts[cell]], cells)
    points = sat.variables(
        (cell, other)
        for cell in depth
        for other in layout.alike[cell]
        if other in depth and (not direct or depth[other] <= depth[cell])
    )
    for (cell, other), pointer in points.items():
        sat.add([-pointer, joined[cell][other]])
    width = layout.grid.width
    for cell, is_unlisted in cells.items():
        formula.deadline.check()
        pointers = [points[cell, other] for other in layout.alike[cell] if (cell, other) in points]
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
    """A numbered cell's half has just that many *members*, with walls all round them in their field."""

    def __init__(self, formula: Formula, clue: int) -> None:
        formula.deadline.check()
        self._formula = formula
        self._clue = clue
        layout, sat = formula.layout, formula.sat
        self.size = size = layout.numbers[clue]
        self.member = member = sat.variables(layout.reach([clue], formula.joined, range(size, size + 1)))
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
                elif layout.gray[other] == layout.gray[cell]:
                    sat.add([-variable, -edge])
        if size * len(member) <= MAX_LAYER_CELLS:
            self._state_walks(size)

    def _state_walks(self, size: int) -> None:
        """Each member ends a walk through members from the clue.

        A walk may double back, so its length can be taken as `size - 1` or `size - 2`, by parity.
        """
        sat, alike, member = self._formula.sat, self._formula.layout.alike, self.member
        shorter = ends = {self._clue: member[self._clue]}
        for _ in range(size - 1):
            shorter = ends
            ends = sat.variables(
                sorted({other for cell in shorter for other in alike[cell] if other in member})
            )
            for cell, variable in ends.items():
                sat.add([-variable, member[cell]])
                sat.add([-variable, *[shorter[other] for other in alike[cell] if other in shorter]])
        for cell, variable in (shorter | ends).items():
            sat.add([-member[cell], variable])

    def check(self, true: set[int]) -> Iterator[list[int]]:
        """Members that are cut off from the clue need another member beside them."""
        formula, member = self._formula, self.member
        alike = formula.layout.alike
        done = set(formula.spread(self._clue, alike, true))
        for start, variable in member.items():
            if variable in true and start not in done:
                stray = formula.spread(start, alike, true)
                done.update(stray)
                beside = {other for cell in stray for other in alike[cell] if other in member}.difference(
                    stray
                )
                ring = [member[cell] for cell in beside]
                for cell in stray:
                    yield [-member[cell], *ring]


def keep_sizes_apart(
    formula: Formula, halves: Iterable[HalfSize], options: dict[int, dict[int, Pairing]]
) -> None:
    """A cell is in a half of one size only, and so is its image.

    This follows from the rest, but only once whole paths are decided. For images it is stated just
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
        if formula.layout.gray[cell] or len(options.get(cell, ())) > FEW_PAIRINGS:
            continue
        for uses, pairing in options.get(cell, {}).items():
            for size, variable in sizes.items():
                for image_size, image_variable in has_size[pairing[cell]].items():
                    if image_size != size:
                        sat.add([-uses, -variable, -image_variable])
