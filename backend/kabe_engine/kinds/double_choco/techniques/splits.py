"""The ways to divide a Double Choco position into a few cases, of which one must hold."""

from collections.abc import Callable, Iterator
from functools import partial

from kabe_engine.kinds.double_choco.techniques import phrases
from kabe_engine.kinds.double_choco.techniques.givens import COLOURS, Room
from kabe_engine.kinds.double_choco.techniques.half_shapes import few_half_shapes
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.kinds.double_choco.techniques.regions import Block
from kabe_engine.logic.reason import Reason
from kabe_engine.logic.technique import MOST_CASES, Marks, Split
from kabe_rules.text.message import Message

MOST_EXITS = 4


#   g   g       The white half is complete. Its twin lies along the top, or along the bottom.
#   w2 = w
#   g   g
def twin_places(position: ChocoPosition, near: int) -> Iterator[Split]:
    undecided = position.undecided
    for block in _blocks_near(position, near):
        if (half := position.full_half(block)) and 1 < len(rooms := position.rooms_with(half)) <= MOST_CASES:
            cases = tuple((room.around & undecided, room.inside & undecided) for room in rooms)
            explain = partial(_twin_places, position, block, half, rooms)
            yield Split(cases, explain, partial(_twin_is_here, position, half))


def _twin_places(position: ChocoPosition, block: Block, half: int, rooms: list[Room]) -> Reason:
    givens, covered = position.givens, 0
    for room in rooms:
        covered |= room.cells
    message = Message(
        "double-choco.split.twin-places",
        half=phrases.half(givens, block, half),
        other_colour=phrases.other_colour(givens, half),
        ways=len(rooms),
    )
    return phrases.reason(givens, message, covered)


def _twin_is_here(position: ChocoPosition, half: int, _: Marks) -> Message:
    return Message(
        "double-choco.split.twin-is-here", other_colour=phrases.other_colour(position.givens, half)
    )


#   w3  w  w     The white half of the 3 goes straight on, or turns down.
#   g   w  g
def half_shapes(position: ChocoPosition, near: int) -> Iterator[Split]:
    grid, same_colour = position.grid, position.undecided & ~position.givens.colour_boundary
    for block in _blocks_near(position, near):
        for colour in COLOURS:
            half = block.halves[colour]
            if (
                half
                and grid.around(half) & same_colour
                and (shapes := few_half_shapes(position, block, colour))
            ):
                cases = tuple(
                    (grid.around(shape) & same_colour, grid.inside(shape) & same_colour) for shape in shapes
                )
                explain = partial(_half_shapes, position, block, half, shapes)
                yield Split(cases, explain, partial(_has_shape, position, block, half, len(shapes)))


def _half_shapes(position: ChocoPosition, block: Block, half: int, shapes: list[int]) -> Reason:
    covered = block.cells
    for shape in shapes:
        covered |= shape
    name = phrases.half(position.givens, block, half)
    other = phrases.other_colour(position.givens, half)
    message = Message("double-choco.split.half-shapes", half=name, other_colour=other, ways=len(shapes))
    return phrases.reason(position.givens, message, covered)


def _has_shape(position: ChocoPosition, block: Block, half: int, ways: int, _: Marks) -> Message:
    return Message("double-choco.split.has-shape", half=phrases.half(position.givens, block, half), ways=ways)


#   w3  w     The half needs more white cells, so it grows to the right or downwards. In the same way,
#   w   g     a block that is no room yet is joined to one of its neighbours.
def room_exits(position: ChocoPosition, near: int) -> Iterator[Split]:
    grid, givens = position.grid, position.givens
    for block in _blocks_near(position, near):
        for half, count in zip(block.halves, block.counts, strict=True):
            if 0 < count < block.min_size:
                edges = grid.around(half) & position.undecided & ~givens.colour_boundary & ~block.inside
                yield from _joins_one_of(position, block, edges, partial(_half_exits, position, block, half))
        if not block.is_room:
            edges = block.around & position.undecided
            yield from _joins_one_of(position, block, edges, partial(_block_exits, position, block))


def _half_exits(position: ChocoPosition, block: Block, half: int, ways: int) -> Reason:
    name = phrases.half(position.givens, block, half)
    return phrases.reason(
        position.givens, Message("double-choco.split.half-exits", half=name, ways=ways), block.cells
    )


def _block_exits(position: ChocoPosition, block: Block, ways: int) -> Reason:
    name = phrases.room(position.givens, block)
    return phrases.reason(
        position.givens, Message("double-choco.split.room-exits", room=name, ways=ways), block.cells
    )


def _blocks_near(position: ChocoPosition, near: int) -> Iterator[Block]:
    """Yield the blocks at these edges, but for lone cells that are open on all sides."""
    grid = position.grid
    inner = grid.all << 1 & grid.all >> 1 & grid.all << grid.stride & grid.all >> grid.stride
    confined = position.numbered_block_cells | position.joined_cells | grid.ends(position.filled) | ~inner
    return position.blocks_at(grid.ends(near & grid.edges) & position.unfinished & confined)


def _joins_one_of(
    position: ChocoPosition, block: Block, edges: int, explain: Callable[[int], Reason]
) -> Iterator[Split]:
    """Yield a split with a case for each block beyond the edges, if there are few."""
    others = list(position.blocks_at(position.grid.ends(edges) & ~block.cells))
    if 1 < len(others) <= MOST_EXITS:
        cases = tuple((0, other.around & edges) for other in others)
        yield Split(cases, partial(explain, len(cases)), partial(_takes_in, position, block))


def _takes_in(position: ChocoPosition, block: Block, supposed: Marks) -> Message:
    beyond = position.grid.ends(supposed[1]) & ~block.cells
    return Message("double-choco.split.takes-in", cell=phrases.cell(position.givens, beyond & -beyond))
