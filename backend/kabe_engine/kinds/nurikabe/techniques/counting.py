"""Tier 2: deductions that count what an island needs, and how far that takes it."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.nurikabe.techniques import phrases
from kabe_engine.kinds.nurikabe.techniques.evidence import unclued_in_the_way
from kabe_engine.kinds.nurikabe.techniques.geometry import layers, touching
from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.logic.phrases import direction
from kabe_engine.logic.reason import Reason, ReasonForMarks
from kabe_engine.logic.technique import Deduction
from kabe_rules.text.message import Message


#   - # -
#   # . L     All land belongs to a clue. This land has none yet, and only one exit towards any.
#   - # -
def unclued_one_exit(position: NurikabePosition) -> Iterator[Deduction]:
    for unclued, neighbourhood in position.unclued_groups:
        exits = neighbourhood & position.undecided
        if exits.bit_count() == 1:
            yield Deduction(0, exits, partial(_unclued_one_exit, position, unclued, exits))


def _unclued_one_exit(position: NurikabePosition, unclued: int, cell: int) -> Reason:
    end = position.grid.grow(cell) & unclued
    message = Message(
        "nurikabe.reason.stray-one-exit",
        land=phrases.place(position, end),
        direction=direction(position.grid, end & -end, cell),
        exit=phrases.place(position, cell),
    )
    return phrases.reason(position, message, unclued)


#   # # -
#   # 2 -     The island ends on one of its two exits. A cell that touches both will lie beside the
#   - - S     finished island whichever it takes.
def island_corner(position: NurikabePosition) -> Iterator[Deduction]:
    for island in position.islands:
        if island.need == 1 and island.must_grow:
            exits = island.neighbourhood & position.undecided
            if exits.bit_count() == 2:
                for cell in single_bits(touching(position.grid, exits)[1] & position.undecided):
                    yield Deduction(cell, 0, partial(_island_corner, position, island, cell))


def _island_corner(position: NurikabePosition, island: Island, cell: int) -> Reason:
    message = Message(
        "nurikabe.reason.island-corner",
        clue=phrases.clue(position, island),
        cell=phrases.cells(position, cell),
    )
    return phrases.reason(position, message, island.neighbourhood & ~position.filled)


#   3 S . .     Land in the gap would join the unclued land to the island, and give the 3 four cells.
def too_big_to_join(position: NurikabePosition) -> Iterator[Deduction]:
    if gaps := position.unclued_land_borders & position.island_borders & position.undecided:
        for island in position.islands:
            for cell in single_bits(gaps & island.neighbourhood):
                joined = sum(
                    cells for cells, neighbourhood in position.unclued_groups if neighbourhood & cell
                )
                if 1 + joined.bit_count() > island.need:
                    yield Deduction(cell, 0, partial(_too_big_to_join, position, island, cell, joined))


def _too_big_to_join(position: NurikabePosition, island: Island, cell: int, joined: int) -> Reason:
    land = island.cells | joined
    message = Message(
        "nurikabe.reason.too-big-to-join",
        cell=phrases.cells(position, cell),
        clue=phrases.clue(position, island),
        size=land.bit_count() + 1,
    )
    return phrases.reason(position, message, land)


#   3 - - S - 2     Land belongs to an island, and no island has enough cells to get this far.
def out_of_reach(position: NurikabePosition) -> Iterator[Deduction]:
    for cells in position.grid.components(position.undecided & ~position.reach):
        yield Deduction(cells, 0, partial(_out_of_reach, position, cells))


def _out_of_reach(position: NurikabePosition, cells: int) -> Reason:
    """Show the islands that come nearest, and the unclued land that stops one that looks near enough."""
    grid, not_sea = position.grid, position.undecided | position.cleared
    near = layers(grid, cells, not_sea, position.puzzle.grid.size, position.reach)[-1]
    islands = unclued = 0
    for island in position.islands:
        if island.reach & near or island.reach_neighbourhood & cells:
            islands |= island.cells
            unclued |= unclued_in_the_way(position, island, cells)
    message = Message(
        "nurikabe.reason.out-of-reach",
        cells=phrases.cells(position, cells),
        count=cells.bit_count(),
        picks_up_land=bool(unclued),
    )
    return phrases.reason(position, message, islands | unclued or grid.border(cells))


#   - # # -
#   # 4 L #     The island can reach exactly as many cells as it must have, so it takes them all.
#   # L L #
#   - # # -
def island_fills_space(position: NurikabePosition) -> Iterator[Deduction]:
    for island in position.islands:
        if island.reach.bit_count() == island.size and (rest := island.reach & position.undecided):
            yield Deduction(0, rest, ReasonForMarks(partial(_island_fills_space, position, island), rest))


def _island_fills_space(position: NurikabePosition, island: Island, cells: int) -> Reason:
    unclued = unclued_in_the_way(position, island, position.undecided)
    message = Message(
        "nurikabe.reason.island-fills-space",
        clue=phrases.clue(position, island),
        size=island.size,
        picks_up_land=bool(unclued),
        cells=phrases.cells(position, cells),
        count=cells.bit_count(),
    )
    return phrases.reason(position, message, island.land | unclued)
