"""The marks on which all of a block's possible rooms agree.

Most blocks have none, and a few rooms that differ are enough to show it. Such rooms are remembered
for the whole puzzle and tried before any listing. They can only show that nothing follows, which
the listing would show too, so what is deduced never depends on what was remembered.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from kabe_engine.kinds.double_choco.techniques.givens import Room
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.kinds.double_choco.techniques.regions import Block
from kabe_engine.kinds.double_choco.techniques.rooms import TooManyShapes, fitting_rooms

Test = Callable[[Room], bool]
"""False for a room that is in no solution."""


class ListingLimits(NamedTuple):
    """How far a technique looks."""

    caps: tuple[int, ...]
    """The longest listing in each pass. A pass is made only if those before it found nothing."""
    work: int
    """Blocks to try, times the cells of the board: each block costs more on a larger one."""


class Agreement(NamedTuple):
    block: Block
    walls: int
    joins: int


def agreements(position: ChocoPosition, limits: ListingLimits, test: Test) -> Iterator[Agreement]:
    """What each block's rooms agree on, of those that pass the test."""
    test = cache(test)
    most_blocks = limits.work // position.puzzle.grid.size
    blocks = list(islice(_likeliest_first(position, position.unfinished), most_blocks))
    unmarked = position.undecided
    for cap in limits.caps:
        blocks, waiting = [], blocks
        for block in waiting:
            try:
                walls, joins = _agreed(position, _candidates(position, block, cap), test)
            except TooManyShapes:
                blocks.append(block)
                continue
            if (walls | joins) & unmarked:
                unmarked &= ~(walls | joins)
                yield Agreement(block, walls, joins)
        if unmarked != position.undecided:
            return


def sole_room(position: ChocoPosition, block: Block, cap: int) -> Room | None:
    """The block's room, if it is proved that just one fits."""
    first = None
    try:
        for room in _candidates(position, block, cap):
            position.givens.remember(room)
            first = first or room
            if room != first:
                return None
    except TooManyShapes:
        return None
    return first


def first_without_room(position: ChocoPosition, cells: int, cap: int, test: Test) -> Block | None:
    """A block with a cell in the set that is proved to have no room that passes the test."""
    test = cache(test)
    housed = 0
    for block in _likeliest_first(position, cells):
        if block.cells & housed:
            continue
        try:
            room = next(filter(test, _candidates(position, block, cap)), None)
        except TooManyShapes:
            continue
        if not room:
            return block
        position.givens.remember(room)
        housed |= room.cells
    return None


def _likeliest_first(position: ChocoPosition, cells: int) -> Iterator[Block]:
    """The blocks at the cells: numbered ones, other joined ones, cells beside a wall, and the rest."""
    for group in (
        position.numbered_block_cells,
        position.joined_cells,
        position.grid.ends(position.filled),
        cells,
    ):
        yield from position.blocks_at(cells & group)
        cells &= ~group


def _candidates(position: ChocoPosition, block: Block, cap: int) -> Iterator[Room]:
    yield from filter(position.fits, position.givens.remembered(block.cells))
    yield from fitting_rooms(position, block, cap)


def _agreed(position: ChocoPosition, rooms: Iterable[Room], test: Test) -> tuple[int, int]:
    walls = joins = position.undecided
    for room in rooms:
        if (walls & ~room.around or joins & ~room.inside) and test(room):
            position.givens.remember(room)
            walls &= room.around
            joins &= room.inside
            if not walls | joins:
                break
    # Only where no room passed is an edge still both.
    return (0, 0) if walls & joins else (walls, joins)
