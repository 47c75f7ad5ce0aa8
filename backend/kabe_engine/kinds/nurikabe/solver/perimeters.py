"""A count for SAT where the sea is scarce: the islands must be nearly rectangles, and share the rim.

Each side of a sea cell meets sea, land or the rim, and a connected sea of s cells has at least s - 1 pairs of
neighbours. Counting sides in this way, on a board of w by h, gives

    half of the islands' perimeters  +  the rim's sides that are sea  <=  s + w + h + 1.

Half of an island's perimeter is the width plus the height of the box round it, and one more for each gap that
it leaves in a row or column. The box must hold the island, so large islands use up most of what is allowed.
"""

import math
from itertools import pairwise, product

from kabe_engine.core.bits import bit_indices
from kabe_engine.core.sat import Sat
from kabe_engine.kinds.nurikabe.solver.island import Island
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition

Owns = dict[int, int]
"""For each cell in an island's reach, the literal that says that the island owns it."""


def spare_perimeter(position: SolverPosition) -> int | None:
    """Return how much is left to spend if each unfinished island is as square as can be, and off the rim.

    Returns None unless the count is tight, since a loose one only slows SAT down.
    """
    grid = position.grid
    if not position.sea_size or min(grid.width, grid.height) == 1:
        return None
    finished = position.land
    spare = position.sea_size + grid.width + grid.height + 1
    for island in position.islands:
        finished &= ~island.reach
        spare -= _least_half_perimeter(island.size)
        # Each island on the rim is charged for the sea that follows it there, but one may have the whole rim.
        spare += island.size >= grid.rim.bit_count() and not grid.rim & ~island.reach
    spare -= (finished & ~(finished << 1)).bit_count() + (finished & ~(finished << grid.stride)).bit_count()
    spare -= sum(finished >> cell & ~finished >> after & 1 for cell, after in grid.rim_steps())
    tuning, land = position.tuning, sum(island.size for island in position.islands)
    return spare if spare <= min(tuning.spare_perimeter * land, tuning.most_spare_perimeter) else None


def limit_perimeters(sat: Sat, position: SolverPosition, owners: list[Owns], spare: int) -> None:
    """Add the count. `owners` has each unfinished island's literals, and `spare` is `spare_perimeter`."""
    rows, columns = position.grid.rows(), position.grid.columns()
    costs = []
    joined_to_rim = sat.variables(bit_indices(position.grid.all))
    for cells in position.grid.outline_points():
        costs.append(all_sea := sat.variable())
        sat.add([*cells, all_sea])
    for island, owns in zip(position.islands, owners, strict=True):
        position.work.deadline.check()
        costs.append(on_rim := sat.variable())
        lengths = []
        for lines in (rows, columns):
            spans, length = _span(sat, lines, island, owns)
            lengths.append(length)
            sat.add([-spans[0], on_rim])
            sat.add([-spans[-1], on_rim])
            costs += [gap for line in lines for gap in _gaps(sat, [owns.get(cell, 0) for cell in line])]
        costs += _box_costs(sat, island.size, *lengths)
        for cell, literal in owns.items():
            sat.add([-on_rim, -literal, joined_to_rim[cell]])
    # Two islands on the rim that met at a corner would split the sea.
    for square in bit_indices(position.grid.squares):
        below = square + position.grid.stride
        sat.add([-joined_to_rim[square], -joined_to_rim[below + 1], square + 1, below])
        sat.add([-joined_to_rim[square + 1], -joined_to_rim[below], square, below + 1])
    sat.at_most(costs, spare)


def _least_half_perimeter(size: int) -> int:
    return math.isqrt(4 * size - 1) + 1


def _span(sat: Sat, lines: list[list[int]], island: Island, owns: Owns) -> tuple[list[int], list[int]]:
    """Return literals for whether the island is in each line, and for whether it is in over 0, 1... lines."""
    spans, longer = [sat.variable() for _ in lines], [sat.variable() for _ in lines]
    for line, span in zip(lines, spans, strict=True):
        literals = [owns[cell] for cell in line if cell in owns]
        sat.add([-span, *literals])
        for literal in literals:
            sat.add([-literal, span])
    home = next(number for number, line in enumerate(lines) if island.clue in line)
    for outwards in (spans[home:], spans[home::-1], longer):
        for inner, outer in pairwise(outwards):
            sat.add([-outer, inner])
    for first, last in product(range(home + 1), range(home, len(lines))):
        sat.add([-spans[first], -spans[last], longer[last - first]])
        if outside := spans[max(first - 1, 0) : first] + spans[last + 1 : last + 2]:
            sat.add([-longer[last - first + 1], *outside])
    return spans, longer


def _box_costs(sat: Sat, size: int, taller: list[int], wider: list[int]) -> list[int]:
    """Make the box hold the island. Returns a literal for each unit by which it may exceed the least box."""
    least = _least_half_perimeter(size)
    exceeds = sat.variables(range(least + 1, len(taller) + len(wider) + 1))
    for smaller, larger in pairwise(exceeds.values()):
        sat.add([-larger, smaller])
    for height, is_as_tall in enumerate(taller, 1):
        width = -(-size // height)
        sat.add([*taller[height : height + 1], *wider[width - 1 : width]])
        for width, is_as_wide in enumerate(wider, 1):
            if height + width > least:
                sat.add([-is_as_tall, -is_as_wide, exceeds[height + width]])
    return list(exceeds.values())


def _gaps(sat: Sat, line: list[int]) -> list[int]:
    """Return a literal for each place where the island may re-enter a line. 0 is a cell out of reach."""
    gaps = []
    earlier = 0
    for before, literal in pairwise(line):
        if earlier and literal:
            gaps.append(gap := sat.variable())
            sat.add([-earlier, -literal, gap, *([before] if before else [])])
        if before:
            seen = sat.variable()
            sat.add([-before, seen])
            if earlier:
                sat.add([-earlier, seen])
            earlier = seen
    return gaps
