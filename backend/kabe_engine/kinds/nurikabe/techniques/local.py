"""Tier 1: deductions that need only a look at a cell, an island or a sea and what touches it."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from kabe_engine.core.bits import single_bits
from kabe_engine.core.squares import square_cells
from kabe_engine.kinds.nurikabe.techniques import phrases
from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.logic.phrases import all_of, direction
from kabe_engine.logic.reason import Reason, ReasonForMarks
from kabe_engine.logic.technique import Deduction
from kabe_rules.text.message import Message


#   - S -
#   S 1 S     A 1 is its whole island. Land beside it would make that island larger.
#   - S -
def clue_one(position: NurikabePosition) -> Iterator[Deduction]:
    for island in position.islands:
        if island.size == 1:
            yield Deduction(
                island.neighbourhood & position.undecided, 0, partial(_clue_one, position, island)
            )


def _clue_one(position: NurikabePosition, island: Island) -> Reason:
    message = Message("nurikabe.reason.clue-one", clue=phrases.clue(position, island))
    return phrases.reason(position, message, island.clue)


#   2 S 3     2 S     Land that touched two clues would put both on one island,
#             S 3     and an island has just one.
def between_clues(position: NurikabePosition) -> Iterator[Deduction]:
    for cell in single_bits(position.clues.between & position.undecided):
        yield Deduction(cell, 0, partial(_between_clues, position, cell))


def _between_clues(position: NurikabePosition, cell: int) -> Reason:
    clues = position.grid.grow(cell) & position.clues.cells
    message = Message(
        "nurikabe.reason.between-clues",
        cell=phrases.cells(position, cell),
        clues=all_of(phrases.clues(position, clues)),
    )
    return phrases.reason(position, message, clues)


#   - S S -
#   S 2 . S     The island has all its cells. Land beside it would be one too many.
#   - S S -
def island_complete(position: NurikabePosition) -> Iterator[Deduction]:
    for island in position.islands:
        if not island.need:
            exits = island.neighbourhood & position.undecided
            yield Deduction(exits, 0, partial(_island_complete, position, island))


def _island_complete(position: NurikabePosition, island: Island) -> Reason:
    message = Message("nurikabe.reason.island-complete", clue=phrases.clue(position, island))
    return phrases.reason(position, message, island.cells)


#   - # -
#   # 3 L     An island is connected, so it can grow only through an exit, and this one has just one.
#   - # -
def island_one_exit(position: NurikabePosition) -> Iterator[Deduction]:
    for island in position.islands:
        exits = island.neighbourhood & position.undecided
        if island.must_grow and exits.bit_count() == 1:
            yield Deduction(0, exits, partial(_island_one_exit, position, island, exits))


def _island_one_exit(position: NurikabePosition, island: Island, cell: int) -> Reason:
    message = Message(
        "nurikabe.reason.island-one-exit",
        clue=phrases.clue(position, island),
        need=island.need,
        direction=direction(position.grid, island.cells, cell),
        exit=phrases.place(position, cell),
    )
    return phrases.reason(position, message, island.cells)


#   4 . S . 3     Land that touched two islands would make them one island with two clues.
def between_islands(position: NurikabePosition) -> Iterator[Deduction]:
    gaps = position.shared_borders & position.undecided
    islands = [island for island in position.islands if island.neighbourhood & gaps] if gaps else []
    while gaps:
        gap = gaps & -gaps
        first, second = islice((island for island in islands if island.neighbourhood & gap), 2)
        cells = gaps & first.neighbourhood & second.neighbourhood
        gaps ^= cells
        explain = partial(_between_islands, position, first.cells | second.cells)
        yield Deduction(cells, 0, ReasonForMarks(explain, cells))


def _between_islands(position: NurikabePosition, land: int, cells: int) -> Reason:
    message = Message(
        "nurikabe.reason.between-islands",
        cells=phrases.cells(position, cells),
        count=cells.bit_count(),
        clues=all_of(phrases.clues(position, land)),
    )
    return phrases.reason(position, message, land)


#   # #     Sea in the fourth cell of the square would make a pool.
#   # L
def no_pool(position: NurikabePosition) -> Iterator[Deduction]:
    sea, stride = position.filled, position.grid.stride
    pairs = sea & sea >> 1
    beside_pairs = pairs << stride | pairs >> stride
    last_cells = beside_pairs & sea >> 1 | (beside_pairs & sea) << 1
    for cell in single_bits(last_cells & position.undecided):
        yield Deduction(0, cell, partial(_no_pool, position, cell))


def _no_pool(position: NurikabePosition, cell: int) -> Reason:
    grid = position.grid
    squares = (square_cells(grid, cell >> shift) for shift in (grid.stride + 1, grid.stride, 1, 0))
    square = next(square for square in squares if square & ~position.filled == cell)
    message = Message("nurikabe.reason.no-pool", cell=phrases.cells(position, cell))
    return phrases.reason(position, message, square ^ cell)


#   - # # -
#   # S S #     Sea surrounds these cells and they hold no clue, so land there could never join one.
#   - # # -
def walled_in(position: NurikabePosition) -> Iterator[Deduction]:
    # What an island reaches is open to land already, which leaves little to flood.
    if position.undecided & ~position.reach:
        grid = position.grid
        open_to_land = grid.flood(position.reach | position.cleared, position.undecided)
        for cells in grid.components(position.undecided & ~open_to_land):
            yield Deduction(cells, 0, partial(_walled_in, position, cells))


def _walled_in(position: NurikabePosition, cells: int) -> Reason:
    message = Message(
        "nurikabe.reason.walled-in", cells=phrases.cells(position, cells), count=cells.bit_count()
    )
    return phrases.reason(position, message, position.grid.border(cells))


#   . . - -     The sea is connected. This part must go on, because there is other sea or because the
#   . # S #     clues leave more cells for the sea than it has. It can do so only through its one exit.
#   . . - -
def sea_one_exit(position: NurikabePosition) -> Iterator[Deduction]:
    seas = position.seas()
    if len(seas) > 1 or position.filled.bit_count() < (position.clues.sea_total or 0):
        for sea, neighbourhood in seas:
            exits = neighbourhood & position.undecided
            if exits.bit_count() == 1:
                yield Deduction(exits, 0, partial(_sea_one_exit, position, sea, exits))


def _sea_one_exit(position: NurikabePosition, sea: int, cell: int) -> Reason:
    end = position.grid.grow(cell) & sea
    way, exit = direction(position.grid, end & -end, cell), phrases.place(position, cell)
    if sea == position.filled:
        message = Message(
            "nurikabe.reason.sea-must-grow", total=position.clues.sea_total, direction=way, exit=exit
        )
    else:
        message = Message(
            "nurikabe.reason.sea-one-exit", sea=phrases.place(position, end), direction=way, exit=exit
        )
    return phrases.reason(position, message, sea)
