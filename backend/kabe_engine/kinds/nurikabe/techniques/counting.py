"""Tier 2: short counts of what an island needs and how far that takes it."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.nurikabe.techniques.geometry import layers, touching
from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.kinds.nurikabe.techniques.phrases import (
    ON_THE_WAY,
    cell_names,
    cells_are,
    clue_names,
    place,
    reason,
    strays_in_the_way,
    they_are,
)
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.logic.phrases import Naming, direction
from kabe_engine.logic.technique import Deduction, Reason
from kabe_rules.text.words import counted


def stray_one_exit(chart: NurikabePosition) -> Iterator[Deduction]:
    for stray, halo in chart.strays:
        exits = halo & chart.undecided
        if exits.bit_count() == 1:
            yield Deduction(0, exits, partial(_stray_one_exit, chart, stray, exits))


def _stray_one_exit(chart: NurikabePosition, stray: int, cell: int) -> Reason:
    end = chart.grid.grow(cell) & stray
    text = (
        f"The land at {place(chart, end)} has no clue yet, and its only way to one is "
        f"{direction(chart.grid, end & -end, cell)}, through {place(chart, cell)}."
    )
    return reason(chart, text, stray)


def island_corner(chart: NurikabePosition) -> Iterator[Deduction]:
    for island in chart.islands:
        if island.need == 1 and island.must_grow:
            exits = island.halo & chart.undecided
            if exits.bit_count() == 2:
                for cell in single_bits(touching(chart.grid, exits)[1] & chart.undecided):
                    yield Deduction(cell, 0, partial(_island_corner, chart, island, cell))


def _island_corner(chart: NurikabePosition, island: Island, cell: int) -> Reason:
    text = (
        f"{clue_names(chart, island.clue)} needs 1 more cell and has 2 to choose from. "
        f"Both touch {cell_names(chart, cell)}, so it will border the finished island and is sea."
    )
    return reason(chart, text, island.halo & ~chart.filled)


def too_big_to_join(chart: NurikabePosition) -> Iterator[Deduction]:
    if links := chart.shores & chart.coasts & chart.undecided:
        for island in chart.islands:
            for cell in single_bits(links & island.halo):
                joined = sum(stray for stray, halo in chart.strays if halo & cell)
                if 1 + joined.bit_count() > island.need:
                    yield Deduction(cell, 0, partial(_too_big_to_join, chart, island, cell, joined))


def _too_big_to_join(chart: NurikabePosition, island: Island, cell: int, joined: int) -> Reason:
    land = island.cells | joined
    text = (
        f"{cells_are(chart, cell, 'sea')}: land there would join {clue_names(chart, island.clue)} "
        f"to the land beyond, and {land.bit_count() + 1} cells are too many."
    )
    return reason(chart, text, land)


def out_of_reach(chart: NurikabePosition) -> Iterator[Deduction]:
    for patch in chart.grid.components(chart.undecided & ~chart.reach):
        yield Deduction(patch, 0, partial(_out_of_reach, chart, patch))


def _out_of_reach(chart: NurikabePosition, patch: int) -> Reason:
    """Shows the islands that come nearest, and says what stops one that looks near enough."""
    grid = chart.grid
    near = layers(grid, patch, chart.undecided | chart.cleared, chart.puzzle.grid.size, chart.reach)[-1]
    islands = strays = 0
    for island in chart.islands:
        if island.reach & near or island.horizon & patch:
            islands |= island.cells
            strays |= strays_in_the_way(chart, island, patch)
    text = (
        f"No island can stretch as far as {cell_names(chart, patch)}{ON_THE_WAY if strays else ''}, "
        f"so {they_are(patch, 'sea')}."
    )
    return reason(chart, text, islands | strays or grid.border(patch))


def island_fills_space(chart: NurikabePosition) -> Iterator[Deduction]:
    for island in chart.islands:
        if island.reach.bit_count() == island.size and (rest := island.reach & chart.undecided):
            # If counting the sea shows the same, a player counts whichever is smaller.
            if island.size > chart.filled.bit_count() == chart.clues.sea_total:
                continue
            yield Deduction(0, rest, Naming(partial(_island_fills_space, chart, island), rest))


def _island_fills_space(chart: NurikabePosition, island: Island, cells: int) -> Reason:
    strays = strays_in_the_way(chart, island, chart.undecided)
    text = (
        f"{clue_names(chart, island.clue)} has room for exactly {island.size} cells"
        f"{ON_THE_WAY if strays else ''}. So {cells_are(chart, cells, 'land')}."
    )
    return reason(chart, text, island.land | strays)


def sea_count(chart: NurikabePosition) -> Iterator[Deduction]:
    if chart.undecided and chart.filled.bit_count() == chart.clues.sea_total:
        yield Deduction(0, chart.undecided, partial(_sea_count, chart))


def _sea_count(chart: NurikabePosition) -> Reason:
    if not chart.filled:
        return reason(chart, "The clues add up to the whole board, so all of it is land.", chart.clues.cells)
    total = counted(chart.filled.bit_count(), "cell")
    text = f"The clues leave {total} for the sea, and it has that many already. The rest is land."
    return reason(chart, text, chart.filled)
