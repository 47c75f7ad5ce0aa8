"""The cases that each sort of Double Choco split must cover."""

from __future__ import annotations

from kabe_rules.kinds.double_choco.lemmas.twins import rooms_with
from kabe_rules.model.board import CLEARED
from kabe_rules.model.regions import is_connected
from kabe_rules.proof.shapes import grown_shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from kabe_rules.kinds.double_choco.lemmas.blocks import Block, Blocks
    from kabe_rules.model.board import Move


def twin_places(blocks: Blocks, cells: set[int]) -> Iterator[Iterable[Move]]:
    """The twin of a complete half lies in one of the places where it fits."""
    for block, half in blocks.halves():
        if cells.issuperset(block.cells) and blocks.is_complete(block, half):
            yield [blocks.outline(room) for room in rooms_with(blocks, half)]


def half_shapes(blocks: Blocks, cells: set[int]) -> Iterator[Iterable[Move]]:
    """A half has one of the shapes that suit its numbers and marks, and touch the other colour."""
    for block, half in blocks.halves():
        if cells.issuperset(block.cells):
            yield _shapes(blocks, block, half)


def _shapes(blocks: Blocks, block: Block, half: list[int]) -> Iterator[Move]:
    gray, edge_cells = blocks.puzzle.gray, blocks.grid.edge_cells
    space = blocks.space(block, half)

    def exits(shape: set[int]) -> list[int]:
        return [cell for _, cell in blocks.ways_on(shape, True)]

    def taken_with(cell: int) -> list[int]:
        return blocks.at[cell].halves[gray[cell]]

    def is_possible(shape: set[int]) -> bool:
        is_too_large = 0 < block.number < len(shape)
        return not is_too_large and shape <= space and not blocks.has_wall_inside(shape)

    for shape in grown_shapes(set(half), exits, taken_with, is_possible):
        has_right_size = len(shape) >= block.least and not blocks.has_other_number(shape, len(shape))
        if has_right_size and is_connected(blocks.grid, list(shape)) and blocks.ways_on(shape, False):
            # The shape says nothing about its edges to the other colour.
            marks = blocks.outline(shape)
            yield [(e, mark) for e, mark in marks if gray[edge_cells[e][0]] == gray[edge_cells[e][1]]]


def room_exits(blocks: Blocks, cells: set[int]) -> Iterator[Iterable[Move]]:
    """A block that is no room takes in a neighbour, and a half that is too small takes one of its colour."""
    for block in blocks.all:
        if cells.issuperset(block.cells) and not blocks.is_room(block):
            ways = blocks.ways_on(block.cells, True) + blocks.ways_on(block.cells, False)
            yield _joins(blocks, block, ways, ways)
            for half in block.halves:
                if 0 < len(half) < block.least:
                    yield _joins(blocks, block, blocks.ways_on(half, True), ways)


def _joins(
    blocks: Blocks, block: Block, exits: list[tuple[int, int]], ways: list[tuple[int, int]]
) -> list[Move]:
    """List a move for each block beyond the exits. It joins all those of `ways` that lead to that block."""
    others = {blocks.at[cell] for _, cell in exits} - {block}
    return [[(edge, CLEARED) for edge, cell in ways if blocks.at[cell] is other] for other in others]


def field_contacts(blocks: Blocks, cells: set[int]) -> Iterator[Iterable[Move]]:
    """A field is joined to the other colour at one of its open edges."""
    for field in blocks.fields():
        if cells.issuperset(field):
            yield [[(edge, CLEARED)] for edge, _ in blocks.ways_on(field, False)]


SPLITS = {
    "twin-places": twin_places,
    "half-shapes": half_shapes,
    "room-exits": room_exits,
    "field-contacts": field_contacts,
}
