"""Tier 1: deductions that need only a look at a cell or a block and what touches it."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.techniques import phrases
from kabe_engine.kinds.double_choco.techniques.givens import COLOURS, Givens
from kabe_engine.kinds.double_choco.techniques.marking import join
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.kinds.double_choco.techniques.regions import Block
from kabe_engine.logic.phrases import direction
from kabe_engine.logic.reason import Reason, ReasonForMarks
from kabe_engine.logic.technique import Deduction
from kabe_rules.text.message import Message


#   w2  g3   ->   w2 | g3     A number gives the size of both halves, so a room has just one number.
def different_numbers(position: ChocoPosition) -> Iterator[Deduction]:
    grid = position.grid
    clashes = grid.inside(position.numbered_block_cells) & position.undecided
    if clashes:
        for cells in position.of_size.values():
            clashes &= ~grid.inside(cells)
    while clashes:
        first, second = position.blocks_at(grid.ends(clashes & -clashes))
        walls = first.around & second.around & clashes
        clashes ^= walls
        yield Deduction(walls, 0, partial(_different_numbers, position.givens, first, second))


def _different_numbers(givens: Givens, first: Block, second: Block) -> Reason:
    block, other = phrases.block(givens, first), phrases.block(givens, second)
    if first.inside or second.inside:
        message = Message("double-choco.reason.different-numbers-meet", block=block, other=other)
    else:
        message = Message("double-choco.reason.different-numbers", block=block, other=other)
    return phrases.reason(givens, message, first.cells | second.cells)


#   g  w1 = g  w   ->   g | w1 = g | w     Both halves have their number, so no other cell can join.
def room_complete(position: ChocoPosition) -> Iterator[Deduction]:
    for block in position.blocks.values():
        if block.is_room and block.size and (walls := block.around & position.undecided):
            joins = block.inside & position.undecided
            yield Deduction(
                walls, joins, ReasonForMarks(partial(_room_complete, position.givens, block), walls | joins)
            )


def _room_complete(givens: Givens, block: Block, marks: int) -> Reason:
    made = "joins" if not marks & block.around else "both" if marks & block.inside else "walls"
    message = Message(
        "double-choco.reason.room-complete", room=phrases.room(givens, block), size=block.size, made=made
    )
    return phrases.reason(givens, message, block.cells)


#   g  w2 = w  w   ->   g  w2 = w | w     The white half has its number. Another white cell would be
#                                         one too many, but gray cells may still join.
def half_complete(position: ChocoPosition) -> Iterator[Deduction]:
    givens = position.givens
    for block in position.blocks.values():
        if block.size and block.size in block.counts:
            for colour in COLOURS:
                if block.counts[colour] == block.size:
                    others = position.grid.touching(givens.colours[colour] & ~block.cells)
                    if walls := block.around & others & position.undecided:
                        yield Deduction(walls, 0, partial(_half_complete, givens, block, colour))


def _half_complete(givens: Givens, block: Block, colour: int) -> Reason:
    name, colour_name = phrases.block(givens, block), phrases.COLOUR_NAMES[colour]
    if block.inside:
        message = Message(
            "double-choco.reason.half-complete",
            block=name,
            amount=phrases.amount(block.size, colour),
            colour=colour_name,
        )
    else:
        message = Message("double-choco.reason.half-of-one", block=name, colour=colour_name)
    return phrases.reason(givens, message, block.cells)


#   g | w1  g   ->   g | w1 = g     A half of one cell must touch its twin, and only one gray cell is open.
def one_partner(position: ChocoPosition) -> Iterator[Deduction]:
    grid, givens = position.grid, position.givens
    alone = ~grid.ends(position.open & ~givens.colour_boundary) | givens.with_number.get(1, 0)
    contacts = grid.paths(position.open & givens.colour_boundary)
    for cell in single_bits(contacts.dead_ends() & alone & ~position.joined_cells):
        partner = contacts.step(cell)
        yield from join(position, cell | partner, partial(_one_partner, givens, cell, partner))


def _one_partner(givens: Givens, cell: int, partner: int) -> Reason:
    message = Message(
        "double-choco.reason.one-partner",
        cell=phrases.cell(givens, cell),
        other_colour=phrases.colour(givens, partner),
        direction=direction(givens.grid, cell, partner),
    )
    return phrases.reason(givens, message, cell | partner)


#   w = w        w = w
#   :   :   ->   :   :     The two gray cells are in one room already, and no wall stands inside a room.
#   g   g        g = g
def inside_link(position: ChocoPosition) -> Iterator[Deduction]:
    for block in position.blocks.values():
        if joins := block.inside & position.undecided:
            yield Deduction(0, joins, partial(_inside_link, position.givens, block))


def _inside_link(givens: Givens, block: Block) -> Reason:
    message = Message("double-choco.reason.inside-link", room=phrases.room(givens, block))
    return phrases.reason(givens, message, block.cells)


#   w | w        w | w
#   :   :   ->   :   :     The wall shows that these blocks are in different rooms, so they are
#   g   g        g | g     parted wherever they meet.
def wall_extends(position: ChocoPosition) -> Iterator[Deduction]:
    seen = 0
    for key, block in position.blocks.items():
        if block.inside and block.around & position.filled:
            for other in position.blocks_at(position.exits(block) & position.reaches[key].excluded & ~seen):
                between = block.around & other.around
                if between & position.filled:
                    yield Deduction(
                        between & position.undecided, 0, partial(_wall_extends, position.givens, block, other)
                    )
            seen |= block.cells


def _wall_extends(givens: Givens, block: Block, other: Block) -> Reason:
    message = Message(
        "double-choco.reason.wall-extends",
        room=phrases.room(givens, block),
        other=phrases.block(givens, other),
    )
    return phrases.reason(givens, message, block.cells | other.cells)


#   | w  w  g  g   ->   | w = w = g = g     A block that is not yet a room must grow. While it has only
#                                           one way out, it takes that way.
def one_way_out(position: ChocoPosition) -> Iterator[Deduction]:
    taken = 0
    for block in position.blocks_at(_with_one_way_out(position)):
        if not block.cells & taken:
            grown = _follow_passage(position, block)
            taken |= grown
            yield from join(position, grown, partial(_one_way_out, position, block, grown))


def _with_one_way_out(position: ChocoPosition) -> int:
    """Return the cells of the blocks that are not rooms yet, and whose exits all lie in one block."""
    grid, lone = position.grid, position.unfinished & ~position.joined_cells
    stuck = grid.paths(position.open).dead_ends() & lone
    for block in position.blocks.values():
        if block.inside and (ways := block.around & position.undecided):
            exits = grid.ends(ways) & ~block.cells
            stuck |= exits & lone & ~grid.ends(position.open ^ ways)
            beyond = exits & -exits if exits & lone else position.joins.flood(exits & -exits)
            if not block.is_room and not exits & ~beyond:
                stuck |= block.cells
    return stuck


def _follow_passage(position: ChocoPosition, block: Block) -> int:
    """Add the block's exits to it, and then each lone cell that is the only way on, until it is a room."""
    paths = position.grid.paths(position.open)
    cells = block.cells | position.exits(block)
    while not cells & ~block.cells & position.joined_cells:
        ahead = paths.step(cells) & ~cells
        if ahead.bit_count() != 1 or ahead & position.joined_cells or position.givens.is_room(cells):
            break
        cells |= ahead
    return cells


def _one_way_out(position: ChocoPosition, block: Block, grown: int) -> Reason:
    givens, exits = position.givens, position.exits(block)
    edges, further = block.around & position.undecided, grown & ~block.cells & ~exits
    if edges.bit_count() == 1:
        way, exit = "edge", phrases.place(givens, exits)
    elif exits & position.joined_cells:
        way, exit = "block", phrases.block(givens, next(position.blocks_at(exits)))
    else:
        way, exit = "cell", phrases.place(givens, exits)
    message = Message(
        "double-choco.reason.one-way-out",
        is_lone=not block.inside,
        block=phrases.room(givens, block) if block.inside else phrases.block(givens, block),
        way=way,
        direction=direction(givens.grid, position.grid.ends(edges) & block.cells, exits),
        exit=exit,
        further=further.bit_count(),
        next=phrases.place(givens, further) if further.bit_count() == 1 else None,
    )
    return phrases.reason(givens, message, position.joins.flood(grown))
