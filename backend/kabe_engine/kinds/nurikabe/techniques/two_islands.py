"""Tier 3: deductions that weigh two islands against each other."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.nurikabe.techniques import phrases
from kabe_engine.kinds.nurikabe.techniques.contradictions import sharing_a_space
from kabe_engine.kinds.nurikabe.techniques.geometry import possible_cut_cells
from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.kinds.nurikabe.techniques.required_targets import (
    MAX_NEED,
    Target,
    own_targets,
    targets_within,
    ways_there,
)
from kabe_engine.logic.phrases import all_of, one_of
from kabe_engine.logic.reason import Reason, ReasonForMarks
from kabe_engine.logic.technique import Deduction
from kabe_rules.text.message import Message

MOST_SPARE_CELLS = 8
"""Two islands with more space to spare than this are not short of it, and nobody would count."""


#   . - 4 - . L 3     Only the 4 can take in the land on its left, and then it is too small to take the
#                     land on its right as well. So that is left to the 3, and the way there is land.
def two_duties(position: NurikabePosition) -> Iterator[Deduction]:
    found = 0
    for island in position.islands:
        if not island.must_grow or island.need > MAX_NEED or not island.reach & position.shared_reach:
            continue
        for first in own_targets(position, island):
            lost = island.reach & ~island.reach_via(first.cells, first.unclued)
            if not lost & position.shared_reach:
                continue
            for second in targets_within(position, position.reach & (lost | ~island.reach), lost):
                cells, others = _route_of_others(position, island, second)
                if cells & ~found:
                    found |= cells
                    explain = partial(_two_duties, position, island, first, second, others)
                    yield Deduction(0, cells, ReasonForMarks(explain, cells))


def _route_of_others(position: NurikabePosition, island: Island, target: Target) -> tuple[int, int]:
    """Return the cells on every way to the target from any other island, and the islands that have a way."""
    cells, others = position.undecided, 0
    for other in position.islands:
        if cells and other is not island and other.reach & (target.unclued or target.cells):
            route = other.route(target.cells, target.unclued)
            if route is not None:
                cells &= route
                others |= other.cells
    return (cells if others else 0), others


def _two_duties(
    position: NurikabePosition, island: Island, first: Target, second: Target, others: int, cells: int
) -> Reason:
    message = Message(
        "nurikabe.reason.two-duties",
        clue=phrases.clue(position, island),
        first=first.name(position),
        second=second.name(position),
        clues=one_of(phrases.clues(position, others)),
        cells=phrases.cells(position, cells),
        count=cells.bit_count(),
    )
    ways = ways_there(position, island.cells, *first) | ways_there(position, others, *second)
    return phrases.reason(position, message, ways | first.shown | second.shown)


#   # # # # # #
#   # 3 - - 3 L -     Each 3 could have these cells alone. Together they need 6, and one more to keep
#   # # - - # # #     them apart. Without the cell on the right they would have only 6.
def shared_space(position: NurikabePosition) -> Iterator[Deduction]:
    grid = position.grid
    for first, second in sharing_a_space(position):
        space, need = first.reach | second.reach, first.size + second.size
        spare = space.bit_count() - need
        if spare > MOST_SPARE_CELLS:
            continue
        suspects = (
            space & position.undecided & (space if spare == 1 else possible_cut_cells(space, grid.stride))
        )
        cells = 0
        for cell in single_bits(suspects):
            left = grid.flood(first.cells, space ^ cell)
            if left & second.cells and left.bit_count() <= need:
                cells |= cell
        if cells:
            yield Deduction(0, cells, ReasonForMarks(partial(_shared_space, position, first, second), cells))


def _shared_space(position: NurikabePosition, first: Island, second: Island, cells: int) -> Reason:
    space = first.reach | second.reach
    left = max(
        (position.grid.flood(first.cells, space ^ cell) for cell in single_bits(cells)), key=int.bit_count
    )
    message = Message(
        "nurikabe.reason.shared-space",
        clues=all_of(phrases.clues(position, first.clue | second.clue)),
        total=space.bit_count(),
        need=first.size + second.size,
        cells=phrases.cells(position, cells),
        count=cells.bit_count(),
        space=left.bit_count(),
    )
    return phrases.reason(position, message, space & ~cells)
