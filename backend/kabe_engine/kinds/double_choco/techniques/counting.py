"""Tier 2: deductions that count the cells that a half has, needs and can get."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.kinds.double_choco.techniques import phrases
from kabe_engine.kinds.double_choco.techniques.givens import COLOURS, GRAY, WHITE, Givens
from kabe_engine.kinds.double_choco.techniques.marking import join
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.kinds.double_choco.techniques.regions import Block
from kabe_engine.kinds.double_choco.techniques.ruled_out import with_limits_of_space, with_other_twin_places
from kabe_engine.logic.phrases import direction
from kabe_engine.logic.reason import Reason
from kabe_engine.logic.technique import Deduction
from kabe_rules.text.message import Message


#   g  w3  w  w  g   ->   g  w3 = w = w  g     The half needs 3 white cells and can reach just 3.
def half_fills_space(position: ChocoPosition) -> Iterator[Deduction]:
    for key, block in position.blocks.items():
        for space, half in zip(position.reaches[key].spaces, block.halves, strict=True):
            if space != half and space.bit_count() == block.size:
                explain = partial(_half_fills_space, position, block, space)
                yield from join(position, block.cells | space, explain)


def _half_fills_space(position: ChocoPosition, block: Block, space: int) -> Reason:
    givens = position.givens
    message = Message(
        "double-choco.reason.half-fills-space",
        block=phrases.block(givens, block),
        amount=phrases.amount(block.size, givens.colour_of(space)),
    )
    return phrases.reason(givens, with_limits_of_space(position, message, block, space), block.cells | space)


#   g  w2 = w  g  g   ->   g | w2 = w = g = g     The white half is complete. Its twin must touch it
#                                                 and have its shape, and only one place allows that.
def only_twin(position: ChocoPosition) -> Iterator[Deduction]:
    for block in position.blocks.values():
        if (half := position.full_half(block)) and len(rooms := position.rooms_with(half)) == 1:
            explain = partial(_only_twin, position, block, half, rooms[0].cells)
            undecided = position.undecided
            yield Deduction(rooms[0].around & undecided, rooms[0].inside & undecided, explain)


def _only_twin(position: ChocoPosition, block: Block, half: int, room: int) -> Reason:
    givens = position.givens
    message = Message(
        "double-choco.reason.only-twin",
        half=phrases.half(givens, block, half),
        other_colour=phrases.other_colour(givens, half),
    )
    return phrases.reason(givens, with_other_twin_places(position, message, half), room)


#   w3  w  w        w3 = w  w     A half is connected, so it grows through cells of its own colour.
#   g   w  w   ->   g    w  w     This one needs more cells, and has only one white neighbour.
def half_one_exit(position: ChocoPosition) -> Iterator[Deduction]:
    paths = position.field_paths
    for block in position.blocks.values():
        for half in block.halves:
            for piece in paths.components(half):
                grown = _follow_corridor(position, piece, block.min_size)
                if grown != piece:
                    yield from join(position, grown, partial(_half_one_exit, position, block, piece, grown))


def _follow_corridor(position: ChocoPosition, piece: int, min_size: int) -> int:
    """Add to the piece, one by one, the cells that it must take while it is short of `min_size`."""
    while piece.bit_count() < min_size:
        exits = position.field_paths.step(piece) & ~piece
        if exits.bit_count() != 1:
            break
        piece |= exits
    return piece


def _half_one_exit(position: ChocoPosition, block: Block, piece: int, grown: int) -> Reason:
    givens = position.givens
    colour = givens.colour_of(piece)
    first = position.field_paths.step(piece) & ~piece
    further = grown ^ piece ^ first
    message = Message(
        "double-choco.reason.half-one-exit",
        block=phrases.block(givens, block),
        is_exact=bool(block.size),
        amount=phrases.amount(block.min_size, colour),
        is_whole=piece == block.halves[colour],
        part=phrases.place(givens, piece),
        direction=direction(givens.grid, piece, first),
        exit=phrases.place(givens, first),
        further=further.bit_count(),
        next=phrases.place(givens, further) if further.bit_count() == 1 else None,
    )
    return phrases.reason(givens, message, block.cells | grown)


#   w3 = w  w = w   ->   w3 = w | w = w     One room with both blocks would have 4 white cells.
def too_many_to_join(position: ChocoPosition) -> Iterator[Deduction]:
    # A lone cell is one too many only for a full half, which `half_complete` walls in.
    for first, second, walls in _touching_blocks(position):
        if size := first.size or second.size:
            for colour in COLOURS:
                if first.counts[colour] + second.counts[colour] > size:
                    numbered, other = (first, second) if first.size else (second, first)
                    yield Deduction(
                        walls, 0, partial(_too_many_to_join, position.givens, numbered, other, colour)
                    )
                    break


def _touching_blocks(position: ChocoPosition) -> Iterator[tuple[Block, Block, int]]:
    """Yield each pair of `position.blocks` that has undecided edges between them, with those edges."""
    later = position.joined_cells | position.numbered_block_cells
    for block in position.blocks.values():
        later ^= block.cells
        for other in position.blocks_at(position.exits(block) & later):
            yield block, other, block.around & other.around & position.undecided


def _too_many_to_join(givens: Givens, block: Block, other: Block, colour: int) -> Reason:
    message = Message(
        "double-choco.reason.too-many-to-join",
        block=phrases.block(givens, block),
        other=phrases.block(givens, other),
        amount=phrases.amount(block.counts[colour] + other.counts[colour], colour),
    )
    return phrases.reason(givens, message, block.cells | other.cells)


#   w3  g  g  w   ->   w3 | g  g  w     A half lies within one field. This gray field has 2 cells,
#                                       so none of them is in a room that needs 3.
def field_too_small(position: ChocoPosition) -> Iterator[Deduction]:
    # No two touching blocks ask more of a field than the two largest do.
    largest = sorted([1, 1, *[block.min_size for block in position.blocks.values()]])[-2:]
    undecided = position.undecided
    suspects = _edges_by_demand(position, sum(largest))
    for field in position.fields:
        if field.count >= sum(largest):
            continue
        edges = suspects[field.count] & undecided
        for block in position.blocks_at(field.cells & position.grid.ends(edges)):
            exits = position.grid.ends(block.around & edges) & ~block.cells
            if block.min_size < field.count:
                exits &= position.joined_cells | position.numbered_block_cells
            for other in position.blocks_at(exits):
                counts = [block.counts[colour] + other.counts[colour] for colour in (WHITE, GRAY)]
                min_size = max(block.size, other.size, *counts)
                if min_size > field.count and (walls := block.around & other.around & undecided):
                    undecided ^= walls
                    explain = partial(_field_too_small, position.givens, block, other, field.cells, min_size)
                    yield Deduction(walls, 0, explain)


def _edges_by_demand(position: ChocoPosition, most: int) -> list[int]:
    """List, for each count below `most`, the edges at which a join might need a larger half than that."""
    edges, seen, between_blocks = [0] * (most + 1), 0, 0
    for block in position.blocks.values():
        # With a lone cell, a block needs its number, or else one cell more than it has.
        edges[block.min_size] |= block.around
        between_blocks |= seen & block.around
        seen |= block.around
    edges[most] |= between_blocks
    for count in reversed(range(most)):
        edges[count] |= edges[count + 1]
    return edges


def _field_too_small(givens: Givens, block: Block, other: Block, field: int, min_size: int) -> Reason:
    message = Message(
        "double-choco.reason.field-too-small",
        block=phrases.block(givens, block),
        other=phrases.block(givens, other),
        is_exact=min_size in (block.size, other.size),
        amount=phrases.amount(min_size, givens.colour_of(field)),
        space=field.bit_count(),
    )
    return phrases.reason(givens, message, block.cells | other.cells | field)
