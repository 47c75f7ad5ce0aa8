"""Listing the shapes that one half of a block can take, within its own colour."""

from kabe_engine.kinds.double_choco.techniques.analysis import ChocoAnalysis
from kabe_engine.kinds.double_choco.techniques.regions import Block
from kabe_engine.logic.technique import MOST_CASES, MOST_PARTIAL_SHAPES

MOST_SPARE_CELLS = 9
"""A half with more space to spare than this nearly always has many shapes, so they are not tried."""


def few_half_shapes(position: ChocoAnalysis, block: Block, colour: int) -> list[int] | None:
    """List every shape of the half that keeps the marks and touches the other colour, unless there are many.

    Whether a shape has a twin is not asked here. That is for a proof to show, case by case.
    """
    grid, paths, givens = position.grid, position.field_paths, position.givens
    half = block.halves[colour]
    if block.size:
        space = position.reaches[block.key].spaces[colour]
    else:
        space = paths.flood(half, ~position.excluded(block))
    if space.bit_count() - block.min_size > MOST_SPARE_CELLS:
        return None
    most = block.size or space.bit_count()
    contacts = position.open & givens.colour_boundary
    shapes = []
    stack = [(0, half & -half, ~space)]
    for _ in range(MOST_PARTIAL_SHAPES):
        shape, exits, left_out = stack.pop()
        count = shape.bit_count()
        is_whole = count >= block.min_size and not half & ~shape and not shape & givens.other_numbers(count)
        if is_whole and grid.around(shape) & contacts and givens.is_connected(shape):
            shapes.append(shape)
            if len(shapes) > MOST_CASES:
                break
        while exits and count < most:
            # A half takes all of a block's cells of its colour, or none.
            cells = position.joins.flood(exits & -exits) & givens.colours[colour]
            grown = shape | cells
            if (
                not cells & left_out
                and grown.bit_count() <= most
                and not grid.inside(grown) & position.filled
            ):
                stack.append((grown, (exits | paths.step(cells)) & ~(grown | left_out), left_out))
            # Later branches leave these cells out, so no shape is met twice.
            left_out |= cells
            exits &= ~cells
        if not stack:
            return shapes
    return None
