"""Tier 4: every 2x2 square needs some land, and few islands may be able to bring it."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.core.bits import single_bits
from kabe_engine.core.squares import square_cells, squares_meeting, squares_within
from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.kinds.nurikabe.techniques.phrases import (
    cell_names,
    clue_names,
    reason,
    square_name,
    they_are,
)
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.kinds.nurikabe.techniques.required_targets import errand_reason, reaching, spared_by_errand
from kabe_engine.logic.phrases import Naming
from kabe_engine.logic.technique import Deduction, Reason


def pool_rescue(chart: NurikabePosition) -> Iterator[Deduction]:
    grid = chart.grid
    squares = squares_within(grid, chart.filled | chart.undecided)
    # For each square still in question, the cells on the routes of all islands looked at so far.
    routes: dict[int, int] = {}
    for island in chart.islands:
        for corner in single_bits(squares & squares_meeting(grid, island.reach)):
            if (route := island.route(square_cells(grid, corner))) is not None:
                routes[corner] = route & routes.get(corner, chart.undecided)
                if not routes[corner]:
                    del routes[corner]
                    squares ^= corner
    found = 0
    for corner, cells in sorted(routes.items()):
        if cells & ~found:
            found |= cells
            yield Deduction(0, cells, Naming(partial(_pool_rescue, chart, square_cells(grid, corner)), cells))


def _pool_rescue(chart: NurikabePosition, square: int, cells: int) -> Reason:
    rescuers = reaching(chart, square)
    text = (
        f"{square_name(chart, square)} needs some land, which can only come from "
        f"{clue_names(chart, rescuers, 'or')}. "
        f"Every way there uses {cell_names(chart, cells)}, so {they_are(cells, 'land')}."
    )
    return reason(chart, text, square | rescuers)


def pool_errand(chart: NurikabePosition) -> Iterator[Deduction]:
    for island in chart.islands:
        found = 0
        unhelped = chart.filled | chart.undecided & ~chart.contested & ~(chart.reach ^ island.reach)
        for corner in single_bits(squares_within(chart.grid, unhelped)):
            square = square_cells(chart.grid, corner)
            cells = spared_by_errand(chart, island, square)
            if cells & ~found:
                found |= cells
                yield Deduction(cells, 0, Naming(partial(_pool_errand, chart, island, square), cells))


def _pool_errand(chart: NurikabePosition, island: Island, square: int, cells: int) -> Reason:
    return errand_reason(chart, island, f"save {square_name(chart, square)} from being a pool", square, cells)
