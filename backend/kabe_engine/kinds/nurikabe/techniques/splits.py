"""The ways to divide a Nurikabe position into a few cases, of which one must hold."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.core.bits import single_bits
from kabe_engine.core.squares import square_cells, squares_meeting, squares_within
from kabe_engine.kinds.nurikabe.techniques import phrases
from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.kinds.nurikabe.techniques.required_targets import Target, own_targets
from kabe_engine.logic.phrases import supposition
from kabe_engine.logic.reason import LazyReason, Reason
from kabe_engine.logic.technique import Marks, Split
from kabe_rules.text.message import Message

MOST_EXITS = 4
MOST_TARGETS = 4


#   # # -
#   # 3 a     The island needs more cells, so it takes a or b. Unclued land must find a clue in the
#   - b -     same way.
def land_exits(position: NurikabePosition, near: int) -> Iterator[Split]:
    for island in position.islands:
        if island.must_grow and (exits := _few_exits(position, island.neighbourhood, near)):
            yield _some_cell_is(position, False, exits, partial(_island_exits, position, island, exits))
    for unclued, neighbourhood in position.unclued_groups:
        if exits := _few_exits(position, neighbourhood, near):
            yield _some_cell_is(position, False, exits, partial(_unclued_exits, position, unclued, exits))


def _island_exits(position: NurikabePosition, island: Island, exits: int) -> Reason:
    message = Message(
        "nurikabe.split.island-exits", clue=phrases.clue(position, island), ways=exits.bit_count()
    )
    return phrases.reason(position, message, island.cells | exits)


def _unclued_exits(position: NurikabePosition, unclued: int, exits: int) -> Reason:
    land = phrases.place(position, unclued)
    message = Message("nurikabe.split.unclued-exits", land=land, ways=exits.bit_count())
    return phrases.reason(position, message, unclued | exits)


#   . . -
#   . # a     This sea must join the rest of the sea, through a or b.
#   - b -
def sea_exits(position: NurikabePosition, near: int) -> Iterator[Split]:
    seas = position.seas()
    for sea, neighbourhood in seas if len(seas) > 1 else ():
        if exits := _few_exits(position, neighbourhood, near):
            yield _some_cell_is(position, True, exits, partial(_sea_exits, position, sea, exits))


def _sea_exits(position: NurikabePosition, sea: int, exits: int) -> Reason:
    message = Message("nurikabe.split.sea-exits", sea=phrases.place(position, sea), ways=exits.bit_count())
    return phrases.reason(position, message, sea | exits)


#   # a     The square must not be a pool, so a or b is land.
#   # b
def square_land(position: NurikabePosition, near: int) -> Iterator[Split]:
    grid, undecided = position.grid, position.undecided
    squares = squares_within(grid, position.filled | undecided) & squares_meeting(grid, position.filled)
    for corner in single_bits(squares & squares_meeting(grid, near & undecided)):
        square = square_cells(grid, corner)
        yield _some_cell_is(position, False, square & undecided, partial(_square_land, position, square))


def _square_land(position: NurikabePosition, square: int) -> Reason:
    ways = (square & position.undecided).bit_count()
    message = Message("nurikabe.split.square-land", square=phrases.square(position, square), ways=ways)
    return phrases.reason(position, message, square)


#   # # # #
#   # 3 - -     The 3 goes straight on, or turns down. Where an island has many shapes, those that
#   # # - #     reach a place which only it can reach may still be few.
def island_shapes(position: NurikabePosition, near: int) -> Iterator[Split]:
    for island in position.islands:
        if not island.must_grow or not island.reach_neighbourhood & near:
            continue
        if shapes := island.few_shapes():
            yield _shape_split(position, island, shapes, None)
            continue
        for target in own_targets(position, island)[:MOST_TARGETS]:
            if shapes := island.few_shapes(target.unclued or target.cells):
                yield _shape_split(position, island, shapes, target)


def _shape_split(
    position: NurikabePosition, island: Island, shapes: list[int], target: Target | None
) -> Split:
    undecided = position.undecided
    cases = tuple((position.grid.border(shape) & undecided, shape & undecided) for shape in shapes)
    explain = partial(_island_shapes, position, island, shapes, target)
    return Split(cases, explain, partial(_has_shape, position, island, len(shapes)))


def _island_shapes(
    position: NurikabePosition, island: Island, shapes: list[int], target: Target | None
) -> Reason:
    clue, ways = phrases.clue(position, island), len(shapes)
    if not target:
        message = Message("nurikabe.split.island-shapes", clue=clue, ways=ways)
        return phrases.reason(position, message, island.reach)
    message = Message("nurikabe.split.shapes-to-target", clue=clue, target=target.name(position), ways=ways)
    return phrases.reason(position, message, island.cells | target.shown)


def _has_shape(position: NurikabePosition, island: Island, ways: int, _: Marks) -> Message:
    return Message("nurikabe.split.has-shape", clue=phrases.clue(position, island), ways=ways)


def _few_exits(position: NurikabePosition, neighbourhood: int, near: int) -> int:
    exits = neighbourhood & position.undecided
    return exits if exits & near and exits.bit_count() <= MOST_EXITS else 0


def _some_cell_is(position: NurikabePosition, sea: bool, cells: int, explain: LazyReason) -> Split:
    cases = tuple((cell, 0) if sea else (0, cell) for cell in single_bits(cells))
    return Split(cases, explain, partial(supposition, position))
