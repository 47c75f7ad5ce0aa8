"""Tier 1: what a cell's own neighbours show."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.core.bits import single_bits
from kabe_engine.core.squares import square_cells
from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.kinds.nurikabe.techniques.phrases import (
    cell_names,
    cells_are,
    clue_names,
    place,
    reason,
    they_are,
    whole_land,
)
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.logic.phrases import direction
from kabe_engine.logic.technique import Deduction, Reason
from kabe_rules.text.words import counted


def clue_one(chart: NurikabePosition) -> Iterator[Deduction]:
    for island in chart.islands:
        if island.size == 1:
            yield Deduction(island.halo & chart.undecided, 0, partial(_clue_one, chart, island))


def _clue_one(chart: NurikabePosition, island: Island) -> Reason:
    text = f"{clue_names(chart, island.clue)} is a whole island, so the sea surrounds it."
    return reason(chart, text, island.clue)


def between_clues(chart: NurikabePosition) -> Iterator[Deduction]:
    for cell in single_bits(chart.clues.between & chart.undecided):
        yield Deduction(cell, 0, partial(_between_clues, chart, cell))


def _between_clues(chart: NurikabePosition, cell: int) -> Reason:
    clues = chart.grid.grow(cell) & chart.clues.cells
    text = f"{cells_are(chart, cell, 'sea')}: land there would put {clue_names(chart, clues)} on one island."
    return reason(chart, text, clues)


def island_complete(chart: NurikabePosition) -> Iterator[Deduction]:
    for island in chart.islands:
        if not island.need:
            yield Deduction(island.halo & chart.undecided, 0, partial(_island_complete, chart, island))


def _island_complete(chart: NurikabePosition, island: Island) -> Reason:
    text = f"The island of {clue_names(chart, island.clue)} is complete, so the sea closes round it."
    return reason(chart, text, island.cells)


def island_one_exit(chart: NurikabePosition) -> Iterator[Deduction]:
    for island in chart.islands:
        exits = island.halo & chart.undecided
        if island.must_grow and exits.bit_count() == 1:
            yield Deduction(0, exits, partial(_island_one_exit, chart, island, exits))


def _island_one_exit(chart: NurikabePosition, island: Island, cell: int) -> Reason:
    text = (
        f"{clue_names(chart, island.clue)} needs {counted(island.need, 'more cell')} "
        f"and can only grow {direction(chart.grid, island.cells, cell)}, into {place(chart, cell)}."
    )
    return reason(chart, text, island.cells)


def between_islands(chart: NurikabePosition) -> Iterator[Deduction]:
    for cell in single_bits(chart.straits & chart.undecided):
        yield Deduction(cell, 0, partial(_between_islands, chart, cell))


def _between_islands(chart: NurikabePosition, cell: int) -> Reason:
    land = whole_land(chart, cell)
    text = f"{cells_are(chart, cell, 'sea')}: land there would join the islands of {clue_names(chart, land)}."
    return reason(chart, text, land)


def no_pool(chart: NurikabePosition) -> Iterator[Deduction]:
    sea, stride = chart.filled, chart.grid.stride
    pairs = sea & sea >> 1
    beside_pairs = pairs << stride | pairs >> stride
    last_cells = beside_pairs & sea >> 1 | (beside_pairs & sea) << 1
    for cell in single_bits(last_cells & chart.undecided):
        yield Deduction(0, cell, partial(_no_pool, chart, cell))


def _no_pool(chart: NurikabePosition, cell: int) -> Reason:
    grid = chart.grid
    squares = (square_cells(grid, cell >> shift) for shift in (grid.stride + 1, grid.stride, 1, 0))
    square = next(square for square in squares if square & ~chart.filled == cell)
    text = f"{cells_are(chart, cell, 'land')}: sea there would make a 2x2 pool."
    return reason(chart, text, square ^ cell)


def walled_in(chart: NurikabePosition) -> Iterator[Deduction]:
    # What an island reaches is open to land already, which leaves little to flood.
    if chart.undecided & ~chart.reach:
        grid = chart.grid
        open_to_land = grid.flood(chart.reach | chart.cleared, chart.undecided)
        for patch in grid.components(chart.undecided & ~open_to_land):
            yield Deduction(patch, 0, partial(_walled_in, chart, patch))


def _walled_in(chart: NurikabePosition, patch: int) -> Reason:
    text = f"No island can get in to {cell_names(chart, patch)}, so {they_are(patch, 'sea')}."
    return reason(chart, text, chart.grid.border(patch))


def sea_one_exit(chart: NurikabePosition) -> Iterator[Deduction]:
    seas = chart.seas()
    if len(seas) > 1 or chart.filled.bit_count() < (chart.clues.sea_total or 0):
        for sea, halo in seas:
            exits = halo & chart.undecided
            if exits.bit_count() == 1:
                yield Deduction(exits, 0, partial(_sea_one_exit, chart, sea, exits))


def _sea_one_exit(chart: NurikabePosition, sea: int, cell: int) -> Reason:
    mouth = chart.grid.grow(cell) & sea
    way = f"its only way out is {direction(chart.grid, mouth & -mouth, cell)}, through {place(chart, cell)}"
    if sea == chart.filled:
        text = f"The clues leave {chart.clues.sea_total} cells for the sea, so it must grow, and {way}."
    else:
        text = f"The sea at {place(chart, mouth)} must join the rest of the sea, and {way}."
    return reason(chart, text, sea)
