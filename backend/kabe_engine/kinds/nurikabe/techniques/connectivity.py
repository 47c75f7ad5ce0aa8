"""Tier 3: deductions that follow the sea or an island across the board."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.nurikabe.techniques import phrases
from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.kinds.nurikabe.techniques.required_targets import islands_reaching, lost_reach, ways_there
from kabe_engine.logic.phrases import all_of, one_of
from kabe_engine.logic.reason import Reason, ReasonForMarks
from kabe_engine.logic.technique import Deduction
from kabe_rules.text.message import Message


#   - . - -
#   . L . #     The sea is connected, and land stands between these cells and the sea that is known.
#   - . - -
def cut_off_from_sea(position: NurikabePosition) -> Iterator[Deduction]:
    if position.filled:
        for cells in position.grid.components(position.undecided & ~position.sea_reach()):
            yield Deduction(0, cells, partial(_cut_off_from_sea, position, cells))


def _cut_off_from_sea(position: NurikabePosition, cells: int) -> Reason:
    message = Message(
        "nurikabe.reason.cut-off-from-sea", cells=phrases.cells(position, cells), count=cells.bit_count()
    )
    return phrases.reason(position, message, position.grid.border(cells))


#   - - . . - -     Land in the gap would complete a chain from the top of this board to the bottom,
#   # - S S - #     with sea on both sides. The sea could then not be connected. All the cells of one
#   - - . . - -     such passage are one deduction.
def sea_bridge(position: NurikabePosition) -> Iterator[Deduction]:
    sea, sea_reach = position.filled, position.sea_reach()
    passages: dict[int, int] = {}
    for cell in single_bits(position.land_chains().closing_cells & sea_reach & position.undecided):
        if beyond := sea & ~position.grid.flood(sea & -sea, sea_reach ^ cell):
            passages[beyond] = passages.get(beyond, 0) | cell
    for beyond, cells in passages.items():
        yield Deduction(cells, 0, ReasonForMarks(partial(_sea_bridge, position, beyond), cells))


def _sea_bridge(position: NurikabePosition, beyond: int, cells: int) -> Reason:
    sides = (
        position.grid.flood(sea & -sea, position.sea_reach() & ~cells) for sea in (position.filled, beyond)
    )
    inside = min(sides, key=int.bit_count)
    # The sea is named by a cell near the gap, where the reader is looking.
    near = cells
    while not near & inside & position.filled:
        near = position.grid.grow(near)
    message = Message(
        "nurikabe.reason.sea-bridge",
        cells=phrases.cells(position, cells),
        count=cells.bit_count(),
        sea=phrases.place(position, near & inside & position.filled),
    )
    return phrases.reason(position, message, inside)


#   - # # - -
#   # - 4 L -     If this cell were sea, the 4 would be shut into 2 cells.
#   - # # - -
def island_bottleneck(position: NurikabePosition) -> Iterator[Deduction]:
    for island in position.islands:
        if island.must_grow and (cells := island.bottlenecks()):
            yield Deduction(0, cells, ReasonForMarks(partial(_island_bottleneck, position, island), cells))


def _island_bottleneck(position: NurikabePosition, island: Island, cells: int) -> Reason:
    space = max((island.space(cell) for cell in single_bits(cells)), key=int.bit_count)
    message = Message(
        "nurikabe.reason.island-bottleneck",
        cells=phrases.cells(position, cells),
        count=cells.bit_count(),
        clue=phrases.clue(position, island),
        space=space.bit_count(),
    )
    return phrases.reason(position, message, space & ~cells)


#   - - - -     Unclued land must join an island. The 4 is the only one that can reach it, and
#   4 L L .     has just enough cells for the straight way. A cell on every possible way is land.
#   - - - -
def unclued_route(position: NurikabePosition) -> Iterator[Deduction]:
    for unclued, target in position.unclued_groups:
        cells, is_reached = position.undecided, False
        for island in position.islands:
            if cells and island.reach & unclued and (route := island.route(target, unclued)) is not None:
                cells, is_reached = cells & route, True
        if cells and is_reached:
            yield Deduction(
                0, cells, ReasonForMarks(partial(_unclued_route, position, unclued, target), cells)
            )


def _unclued_route(position: NurikabePosition, unclued: int, target: int, cells: int) -> Reason:
    owners = islands_reaching(position, target, unclued)
    message = Message(
        "nurikabe.reason.stray-route",
        land=phrases.place(position, unclued),
        clues=one_of(phrases.clues(position, owners)),
        cells=phrases.cells(position, cells),
        count=cells.bit_count(),
    )
    return phrases.reason(position, message, unclued | ways_there(position, owners, target, unclued))


#   - # # # - -
#   # 4 - . S 3     The 4 has too little space unless it takes the unclued land. That land is then
#   - # - - - -     the 4's, so a cell between it and another island is sea.
def unclued_has_owner(position: NurikabePosition) -> Iterator[Deduction]:
    for unclued, neighbourhood in position.unclued_groups:
        if gaps := neighbourhood & position.island_borders & position.undecided:
            for owner in position.islands:
                cells = gaps & ~owner.neighbourhood
                if (
                    cells
                    and unclued & owner.reach
                    and owner.must_grow
                    and not owner.fits_without(neighbourhood)
                ):
                    explain = partial(_unclued_has_owner, position, owner, unclued)
                    yield Deduction(cells, 0, ReasonForMarks(explain, cells))


def _unclued_has_owner(position: NurikabePosition, owner: Island, unclued: int, cells: int) -> Reason:
    others = sum(island.cells for island in position.islands if island.neighbourhood & cells)
    message = Message(
        "nurikabe.reason.stray-not-yours",
        clue=phrases.clue(position, owner),
        land=phrases.place(position, unclued),
        cells=phrases.cells(position, cells),
        count=cells.bit_count(),
        clues=all_of(phrases.clues(position, others)),
    )
    return phrases.reason(position, message, owner.space(position.grid.grow(unclued)) | unclued | others)


#   - # # # - -
#   # 3 - - S 4     If the 4 grew into this cell, the cell to the left of it would have to be sea.
#   - # # # - -     That would leave the 3 only 2 cells.
def island_squeeze(position: NurikabePosition) -> Iterator[Deduction]:
    grid, exits = position.grid, position.island_borders & position.undecided
    beside_unclued = position.unclued_land_borders
    for island in position.islands:
        if not island.must_grow:
            continue
        # An exit that keeps clear of one large enough space cannot squeeze the island.
        suspects = exits & ~island.neighbourhood & (grid.grow(island.space()) | beside_unclued)
        while suspects:
            cell = suspects & -suspects
            suspects ^= cell
            taken = grid.grow(cell)
            if cell & beside_unclued:
                taken = grid.grow(grid.flood(cell, position.cleared & beside_unclued))
            space = island.space(taken & island.reach)
            if space.bit_count() < island.size:
                yield Deduction(cell, 0, partial(_island_squeeze, position, island, cell, space))
            else:
                suspects &= grid.grow(space) | beside_unclued


def _island_squeeze(position: NurikabePosition, squeezed: Island, cell: int, space: int) -> Reason:
    grower = next(island for island in position.islands if island.neighbourhood & cell)
    message = Message(
        "nurikabe.reason.island-squeeze",
        grower=phrases.clue(position, grower),
        exit=phrases.place(position, cell),
        clue=phrases.clue(position, squeezed),
        space=space.bit_count(),
    )
    return phrases.reason(position, message, grower.cells | space)


#   S - 4 - .     Only the 4 can take in the unclued land, which leaves it 1 cell to spare. A cell
#                 that it then cannot reach, and that no other island reaches, is sea.
def unclued_target(position: NurikabePosition) -> Iterator[Deduction]:
    for unclued, target in position.unclued_groups:
        if not unclued & position.shared_reach:
            island = next(island for island in position.islands if island.reach & unclued)
            if cells := lost_reach(position, island, target, unclued):
                yield Deduction(
                    cells, 0, ReasonForMarks(partial(_unclued_target, position, island, unclued), cells)
                )


def _unclued_target(position: NurikabePosition, island: Island, unclued: int, cells: int) -> Reason:
    message = Message(
        "nurikabe.reason.stray-errand",
        clue=phrases.clue(position, island),
        land=phrases.place(position, unclued),
        cells=phrases.cells(position, cells),
        count=cells.bit_count(),
    )
    return phrases.reason(position, message, island.reach_via(position.grid.grow(unclued), unclued))
