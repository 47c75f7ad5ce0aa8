"""Clauses that each half of unlisted cells touches the other colour.

That rests on connectedness, of which they state only as much as is cheap.
"""

from kabe_engine.kinds.double_choco.solver.formula import Formula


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
