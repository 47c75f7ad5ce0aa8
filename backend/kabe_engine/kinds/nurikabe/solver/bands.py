"""Looking ahead on a large board, a band of rows at a time.

A trial costs time in proportion to the board, and so does the number of trials. Working in overlapping
bands keeps the product linear.

A band is a looser puzzle than the board, so what it proves holds on the board. It has the islands that
lie wholly inside it, and knows of the others only their reach. Where it is cut from the
board it has a blank row, through which the sea can always get round.
"""

from dataclasses import replace
from typing import cast

from kabe_engine.kinds.nurikabe.solver.framed_grid import framed_grid
from kabe_engine.kinds.nurikabe.solver.island import Island
from kabe_engine.kinds.nurikabe.solver.lookahead import look_ahead
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition
from kabe_engine.kinds.nurikabe.solver.propagate import settle

CELL_SETS = ("body", "owned", "claim", "reach", "unclaimed", "watched", "squares", "squares_to_cover")


def band_height(position: SolverPosition) -> int | None:
    """Return how many rows a band should have, or None if the board is too small to be worth cutting."""
    tuning, grid = position.tuning, position.grid
    rows = max(tuning.band_rows, tuning.band_cells // grid.width)
    return rows if 2 * grid.height >= 3 * rows else None


def sweep_bands(position: SolverPosition, rows: int) -> None:
    """Look ahead in each band, down the board and up again, while that decides many cells."""
    last = position.grid.height - rows
    tops = [*range(0, last, (rows + 1) // 2), last]
    while before := position.undecided.bit_count():
        for top in tops:
            _work_in_band(position, top, rows)
        settle(position)
        if 3 * position.undecided.bit_count() >= 2 * before:
            return
        tops.reverse()


def _work_in_band(position: SolverPosition, top: int, rows: int) -> None:
    """Cut out the band that starts at row `top`, deduce in it, and copy what follows to the board."""
    whole, grid = position.grid, framed_grid(position.grid.width, rows)
    shift = top * grid.stride
    row = (1 << grid.width) - 1 << grid.origin
    blank = (row if top else 0) | (row << (rows - 1) * grid.stride if top + rows < whole.height else 0)
    real = grid.all ^ blank
    if not position.undecided >> shift & real:
        return

    beyond = whole.all ^ (real & ~grid.grow(blank)) << shift
    inside, outside, outside_reach = [], [], 0
    for island in position.islands:
        if island.reach & beyond:
            outside.append(island)
            outside_reach |= island.reach
        else:
            inside.append(_moved(island, -shift, grid.all | grid.frame))
    land, sea, claimed = (cells >> shift & real for cells in (position.land, position.sea, position.claimed))
    outside_reach = outside_reach >> shift & real | blank
    band = SolverPosition(
        grid, position.tuning, position.work, land, sea, claimed, inside, None, grid.frame, 0, outside_reach
    )
    settle(band)
    band = _looked_ahead(band)

    position.land |= (band.land & real) << shift
    position.sea |= (band.sea & real) << shift
    position.claimed |= band.claimed << shift
    position.islands = outside + [_moved(island, shift, whole.all | whole.frame) for island in band.islands]


def _looked_ahead(band: SolverPosition) -> SolverPosition:
    """Look ahead in a band. A band's solution means nothing for the board, so meeting one ends the try."""
    try:
        next(look_ahead(band))
    except StopIteration as stop:
        return cast(SolverPosition, stop.value)
    return band


def _moved(island: Island, shift: int, within: int) -> Island:
    """Return the island with all its sets shifted, to go between the board's bits and a band's."""

    def move(cells: int) -> int:
        return cells << shift if shift > 0 else cells >> -shift & within

    shapes = None
    if island.shapes:
        members, base, span = island.shapes
        base += shift
        shapes = (members, base, span) if base >= 0 else ([shape >> -base for shape in members], 0, span)
    sets = {name: move(getattr(island, name)) for name in CELL_SETS}
    return replace(island, clue=island.clue + shift, shapes=shapes, **sets)
