"""Tier 3: deductions that follow a field of one colour across the board."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.techniques import phrases
from kabe_engine.kinds.double_choco.techniques.givens import Givens
from kabe_engine.kinds.double_choco.techniques.marking import join, join_and_name
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.kinds.double_choco.techniques.regions import Block, Field
from kabe_engine.logic.phrases import all_of, direction, one_of
from kabe_engine.logic.reason import Reason
from kabe_engine.logic.technique import Deduction
from kabe_rules.text.message import Message


#   w  w  g  g   ->   w = w = g  g     Every half touches its twin. Cells whose only way to the other
#                                      colour is one edge, or one cell, are in the room that lies there.
def keep_contact(position: ChocoPosition) -> Iterator[Deduction]:
    for field in position.fields:
        if field.contacts.bit_count() == 1 and field.contacts & position.undecided:
            explain = partial(_only_contact, position.givens, field)
            yield from join(position, field.cells | position.grid.ends(field.contacts), explain)
            continue
        done = 0
        for cut_cell, part in sorted(field.cut_off_parts, key=lambda found: -found[1].bit_count()):
            if not part & done:
                done |= part
                yield from join(
                    position, cut_cell | part, partial(_cut_off_part, position.givens, cut_cell, part)
                )


def _only_contact(givens: Givens, field: Field) -> Reason:
    message = Message(
        "double-choco.reason.only-contact",
        field=phrases.field(givens, field.cells),
        other_colour=phrases.other_colour(givens, field.cells),
        contact=phrases.edge(givens, field.contacts, field.cells),
    )
    return phrases.reason(givens, message, field.cells | givens.grid.ends(field.contacts))


def _cut_off_part(givens: Givens, cut_cell: int, part: int) -> Reason:
    message = Message(
        "double-choco.reason.keep-contact",
        cells=phrases.cells(givens, part),
        count=part.bit_count(),
        other_colour=phrases.other_colour(givens, part),
        through=phrases.place(givens, cut_cell),
    )
    return phrases.reason(givens, message, cut_cell | part)


#   w   g        w = g
#       :   ->   :   :     Each half in the white field must touch gray, and all the gray that the
#   w   g        w = g     field touches is one block. So the whole field is in that block's room.
def one_contact_room(position: ChocoPosition) -> Iterator[Deduction]:
    grid = position.grid
    for field in position.fields:
        for block in position.blocks_at(grid.ends(field.contacts & -field.contacts)):
            if not field.contacts & ~(block.around | block.inside) and field.cells & ~block.cells:
                explain = partial(_one_contact_room, position.givens, field, block)
                yield from join(position, field.cells | block.cells, explain)
                break


def _one_contact_room(givens: Givens, field: Field, block: Block) -> Reason:
    message = Message(
        "double-choco.reason.one-door",
        field=phrases.field(givens, field.cells),
        other_colour=phrases.other_colour(givens, field.cells),
        room=phrases.room(givens, block),
        count=field.count,
    )
    return phrases.reason(givens, message, field.cells | block.cells)


#   w  w3  w3  w  g   ->   w  w3 = w3  w  g     Separate halves would need 6 white cells, and the
#                                               field has 4. So both numbers are in one half.
def must_share(position: ChocoPosition) -> Iterator[Deduction]:
    givens = position.givens
    for field in position.fields:
        numbered = field.cells & position.numbered_block_cells
        if numbered.bit_count() < 2:
            continue
        for size, cells in position.of_size.items():
            if field.count < 2 * size and len(blocks := list(position.blocks_at(cells & numbered))) > 1:
                # Blocks that do not touch yet give marks only through the cells that they need.
                merged = Block(givens, sum(block.cells for block in blocks))
                reach = position.reach_of(merged)
                room = merged.cells | sum(needed for _, needed in reach.bottlenecks)
                room |= sum(space for space in reach.spaces if space.bit_count() == size)
                yield from join(position, room, partial(_must_share, givens, field, blocks, room))


def _must_share(givens: Givens, field: Field, blocks: list[Block], cells: int) -> Reason:
    message = Message(
        "double-choco.reason.must-share",
        blocks=all_of([phrases.block(givens, block) for block in blocks]),
        amount=phrases.amount(field.count, givens.colour_of(field.cells)),
        takes_more=cells != sum(block.cells for block in blocks),
    )
    return phrases.reason(givens, message, field.cells | cells)


#   w  w3  w  w   ->   w  w3 = w  w     Without the cell on its right, the 3 could get only 2 white cells.
#                                       A cell that alone can connect two parts of a half is needed too.
def half_bottleneck(position: ChocoPosition) -> Iterator[Deduction]:
    for key, block in position.blocks.items():
        if block.size:
            for space, needed in position.reaches[key].bottlenecks:
                explain = partial(_half_bottleneck, position, block, space, needed)
                yield from join_and_name(position, block.cells | needed, explain)


def _half_bottleneck(position: ChocoPosition, block: Block, space: int, needed: int, joins: int) -> Reason:
    """Name only the needed cells that lead to a new join, since others may have been joined long before."""
    givens, ends = position.givens, position.grid.ends(joins) & ~block.cells
    named = needed & ends
    for other in position.blocks_at(ends):
        if not other.cells & named:
            named |= next(single_bits(needed & other.cells))
    named = named or needed
    message = Message(
        "double-choco.reason.half-bottleneck",
        amount=phrases.amount(block.size, givens.colour_of(space)),
        block=phrases.block(givens, block),
        cells=phrases.cells(givens, named),
        brings_more=bool(ends & ~named),
        count=named.bit_count(),
    )
    return phrases.reason(givens, message, block.cells | space)


#   w   w          w = w       Alone, the corner cell would be a half of 1. Its only gray neighbour is in
#   g3  g    ->    g3  g       a room that needs more, so it takes its only white neighbour.
def too_small_for_partner(position: ChocoPosition) -> Iterator[Deduction]:
    grid, paths = position.grid, position.field_paths
    known = position.joined_cells | position.numbered_block_cells
    contacts = position.open & position.givens.colour_boundary
    lone = paths.dead_ends() & position.unfinished & ~known & grid.ends(grid.touching(known) & contacts)
    unnumbered = [block.cells for block in position.blocks.values() if not block.size and 0 in block.counts]
    for half in (*single_bits(lone), *unnumbered):
        partners = grid.ends(grid.around(half) & contacts) & ~half
        exits = paths.step(half) & ~half
        if partners and not partners & ~known and exits.bit_count() == 1:
            blocks = list(position.blocks_at(partners))
            if all(block.min_size > half.bit_count() for block in blocks):
                explain = partial(_too_small_for_partner, position.givens, half, blocks, exits)
                yield from join(position, half | exits, explain)


def _too_small_for_partner(givens: Givens, half: int, partners: list[Block], exit: int) -> Reason:
    message = Message(
        "double-choco.reason.too-small-for-partner",
        part=phrases.field(givens, half),
        partners=one_of([phrases.block(givens, block) for block in partners]),
        amount=phrases.amount(half.bit_count(), givens.colour_of(half)),
        direction=direction(givens.grid, half, exit),
        exit=phrases.place(givens, exit),
    )
    return phrases.reason(givens, message, half | sum(block.cells for block in partners))
