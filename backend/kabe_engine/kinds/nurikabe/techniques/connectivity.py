"""Tier 3: following the sea or an island across the board."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.kinds.nurikabe.techniques.phrases import (
    any_of,
    cell_names,
    cells_are,
    clue_names,
    enclosing_land,
    place,
    reason,
    they_are,
)
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.kinds.nurikabe.techniques.required_targets import errand_reason, reaching, spared_by_errand
from kabe_engine.logic.phrases import Naming
from kabe_engine.logic.technique import Deduction, Reason
from kabe_rules.text.words import counted


def cut_off_from_sea(chart: NurikabePosition) -> Iterator[Deduction]:
    if chart.filled:
        for patch in chart.grid.components(chart.undecided & ~chart.waters()):
            yield Deduction(0, patch, partial(_cut_off_from_sea, chart, patch))


def _cut_off_from_sea(chart: NurikabePosition, patch: int) -> Reason:
    text = f"Land shuts the sea out of {cell_names(chart, patch)}, so {they_are(patch, 'land')}."
    return reason(chart, text, chart.grid.border(patch))


def sea_bridge(chart: NurikabePosition) -> Iterator[Deduction]:
    sea, waters = chart.filled, chart.waters()
    for cell in single_bits(chart.barriers().gaps & waters & chart.undecided):
        side = chart.grid.flood(sea & -sea, waters ^ cell)
        if sea & ~side:
            yield Deduction(cell, 0, partial(_sea_bridge, chart, cell, side))


def _sea_bridge(chart: NurikabePosition, cell: int, side: int) -> Reason:
    beyond = chart.filled & ~side
    other = chart.grid.flood(beyond & -beyond, chart.waters() ^ cell)
    inside, outside = sorted((side, other), key=int.bit_count)
    sea = inside & chart.filled
    text = (
        f"{cells_are(chart, cell, 'sea')}: land there would cut the sea at {place(chart, sea)} "
        "off from the rest."
    )
    return reason(chart, text, sea | enclosing_land(chart, inside | cell, outside))


def island_bottleneck(chart: NurikabePosition) -> Iterator[Deduction]:
    for island in chart.islands:
        if island.must_grow and (cells := island.bottlenecks()):
            yield Deduction(0, cells, Naming(partial(_island_bottleneck, chart, island), cells))


def _island_bottleneck(chart: NurikabePosition, island: Island, cells: int) -> Reason:
    room = max((island.room(cell) for cell in single_bits(cells)), key=int.bit_count)
    if cells.bit_count() == 1:
        lost, limit, verdict = cell_names(chart, cells), "only", "that cell is land"
    else:
        lost, limit, verdict = f"{any_of(cells)} {cell_names(chart, cells)}", "at most", "they are land"
    text = (
        f"If {lost} were sea, {clue_names(chart, island.clue)} would have room for "
        f"{limit} {counted(room.bit_count(), 'cell')}. So {verdict}."
    )
    return reason(chart, text, room & ~cells)


def stray_route(chart: NurikabePosition) -> Iterator[Deduction]:
    for stray, halo in chart.strays:
        cells, is_reached = chart.undecided, False
        for island in chart.islands:
            if cells and island.reach & stray and (route := island.route(halo, stray)) is not None:
                cells, is_reached = cells & route, True
        if cells and is_reached:
            yield Deduction(0, cells, Naming(partial(_stray_route, chart, stray, halo), cells))


def _stray_route(chart: NurikabePosition, stray: int, halo: int, cells: int) -> Reason:
    owners = reaching(chart, halo, stray)
    text = (
        f"The land at {place(chart, stray)} can only belong to {clue_names(chart, owners, 'or')}. "
        f"Every way there passes through {cell_names(chart, cells)}, so {they_are(cells, 'land')}."
    )
    return reason(chart, text, stray | owners)


def stray_not_yours(chart: NurikabePosition) -> Iterator[Deduction]:
    for stray, halo in chart.strays:
        if links := halo & chart.coasts & chart.undecided:
            for owner in chart.islands:
                cells = links & ~owner.halo
                if cells and stray & owner.reach and owner.must_grow and not owner.fits_without(halo):
                    yield Deduction(cells, 0, Naming(partial(_stray_not_yours, chart, owner, stray), cells))


def _stray_not_yours(chart: NurikabePosition, owner: Island, stray: int, cells: int) -> Reason:
    others = sum(island.cells for island in chart.islands if island.halo & cells)
    text = (
        f"{clue_names(chart, owner.clue)} has too little room unless it takes the land at "
        f"{place(chart, stray)}. "
        f"So {cells_are(chart, cells, 'sea')}, to keep that land from {clue_names(chart, others)}."
    )
    return reason(chart, text, owner.cells | stray | others)


def island_squeeze(chart: NurikabePosition) -> Iterator[Deduction]:
    grid, exits = chart.grid, chart.coasts & chart.undecided
    for island in chart.islands:
        if not island.must_grow:
            continue
        # An exit that keeps clear of one room that is enough cannot squeeze the island.
        suspects = exits & ~island.halo & (grid.grow(island.room()) | chart.shores)
        while suspects:
            cell = suspects & -suspects
            suspects ^= cell
            taken = grid.grow(cell)
            if cell & chart.shores:
                taken = grid.grow(grid.flood(cell, chart.cleared & chart.shores))
            room = island.room(taken & island.reach)
            if room.bit_count() < island.size:
                yield Deduction(cell, 0, partial(_island_squeeze, chart, island, cell, room))
            else:
                suspects &= grid.grow(room) | chart.shores


def _island_squeeze(chart: NurikabePosition, squeezed: Island, cell: int, room: int) -> Reason:
    grower = next(island for island in chart.islands if island.halo & cell)
    text = (
        f"If {clue_names(chart, grower.clue)} grew into {place(chart, cell)}, "
        f"{clue_names(chart, squeezed.clue)} would have room for only {counted(room.bit_count(), 'cell')}. "
        "So that cell is sea."
    )
    return reason(chart, text, grower.cells | room)


def stray_errand(chart: NurikabePosition) -> Iterator[Deduction]:
    for stray, halo in chart.strays:
        if not stray & chart.contested:
            island = next(island for island in chart.islands if island.reach & stray)
            if cells := spared_by_errand(chart, island, halo, stray):
                yield Deduction(cells, 0, Naming(partial(_stray_errand, chart, island, stray), cells))


def _stray_errand(chart: NurikabePosition, island: Island, stray: int, cells: int) -> Reason:
    return errand_reason(chart, island, f"take in the land at {place(chart, stray)}", stray, cells)
