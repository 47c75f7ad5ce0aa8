"""Tier 1: what one look at a cell or a block shows."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.techniques import phrases
from kabe_engine.kinds.double_choco.techniques.edges import Paths
from kabe_engine.kinds.double_choco.techniques.givens import COLOURS, Givens
from kabe_engine.kinds.double_choco.techniques.marking import join
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.kinds.double_choco.techniques.regions import Block
from kabe_engine.logic.phrases import Naming, direction
from kabe_engine.logic.technique import Deduction, Reason
from kabe_rules.text.words import counted, listed


def different_numbers(position: ChocoPosition) -> Iterator[Deduction]:
    grid = position.grid
    clashes = grid.inside(position.sized) & position.undecided
    if clashes:
        for cells in position.of_size.values():
            clashes &= ~grid.inside(cells)
    while clashes:
        first, second = position.blocks_at(grid.ends(clashes & -clashes))
        walls = first.around & second.around & clashes
        clashes ^= walls
        yield Deduction(walls, 0, partial(_different_numbers, position.givens, first, second))


def _different_numbers(givens: Givens, first: Block, second: Block) -> Reason:
    names = f"{phrases.block_name(givens, first)} and {phrases.block_name(givens, second)}"
    if first.inside or second.inside:
        text = f"the rooms of {names} meet, and different numbers must have a wall between them."
    else:
        text = f"{names} cannot share a room, so a wall parts them."
    return phrases.reason(givens, text, first.cells | second.cells)


def room_complete(position: ChocoPosition) -> Iterator[Deduction]:
    for block in position.blocks.values():
        if block.is_room and block.size and (walls := block.around & position.undecided):
            joins = block.inside & position.undecided
            yield Deduction(
                walls, joins, Naming(partial(_room_complete, position.givens, block), walls | joins)
            )


def _room_complete(givens: Givens, block: Block, marks: int) -> Reason:
    has = f"{counted(block.size, 'cell')} of each colour"
    effects = {"walls close it": block.around, "its touching cells are joined": block.inside}
    so = listed([effect for effect, edges in effects.items() if edges & marks])
    text = f"{phrases.room_name(givens, block)} has {has}, so {so}."
    return phrases.reason(givens, text, block.cells)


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
    name, shade = phrases.block_name(givens, block), phrases.COLOUR_NAMES[colour]
    state = f"has its {phrases.coloured(block.size, colour)}" if block.inside else "is a whole half by itself"
    text = f"{name} {state}, so it is walled off from other {shade} cells."
    return phrases.reason(givens, text, block.cells)


def one_partner(position: ChocoPosition) -> Iterator[Deduction]:
    grid, givens = position.grid, position.givens
    alone = ~grid.ends(position.open & ~givens.boundary) | givens.with_number.get(1, 0)
    doors = Paths(grid, position.open & givens.boundary)
    for cell in single_bits(doors.dead_ends() & alone & ~position.linked):
        partner = doors.step(cell)
        yield from join(position, cell | partner, partial(_one_partner, givens, cell, partner))


def _one_partner(givens: Givens, cell: int, partner: int) -> Reason:
    name, way = phrases.cell_name(givens, cell), direction(givens.grid, cell, partner)
    shade = phrases.colour_name(givens, partner)
    text = f"{name} is a whole half by itself, and can find a {shade} partner only {way}."
    return phrases.reason(givens, text, cell | partner)


def inside_link(position: ChocoPosition) -> Iterator[Deduction]:
    for block in position.blocks.values():
        if joins := block.inside & position.undecided:
            yield Deduction(0, joins, partial(_inside_link, position.givens, block))


def _inside_link(givens: Givens, block: Block) -> Reason:
    text = f"no wall can stand inside {phrases.room_name(givens, block)}, so its touching cells are joined."
    return phrases.reason(givens, text, block.cells)


def wall_extends(position: ChocoPosition) -> Iterator[Deduction]:
    seen = 0
    for cells, block in position.blocks.items():
        if block.inside and block.around & position.filled:
            for other in position.blocks_at(position.exits(block) & position.outlooks[cells].barred & ~seen):
                between = block.around & other.around
                if between & position.filled:
                    account = partial(_wall_extends, position.givens, block, other)
                    yield Deduction(between & position.undecided, 0, account)
            seen |= cells


def _wall_extends(givens: Givens, block: Block, other: Block) -> Reason:
    names = f"{phrases.room_name(givens, block)} from {phrases.block_name(givens, other)}"
    text = f"a wall already parts {names}, so it carries on wherever they meet."
    return phrases.reason(givens, text, block.cells | other.cells)


def one_way_out(position: ChocoPosition) -> Iterator[Deduction]:
    taken = 0
    for block in position.blocks_at(_with_one_way_out(position)):
        if not block.cells & taken:
            grown = _follow_passage(position, block)
            taken |= grown
            yield from join(position, grown, partial(_one_way_out, position, block, grown))


def _with_one_way_out(position: ChocoPosition) -> int:
    """The cells of the blocks that are not rooms yet, and whose undecided edges all lead to one block."""
    grid, lone = position.grid, position.unfinished & ~position.linked
    stuck = Paths(grid, position.open).dead_ends() & lone
    for block in position.blocks.values():
        if block.inside and (ways := block.around & position.undecided):
            exits = grid.ends(ways) & ~block.cells
            stuck |= exits & lone & ~grid.ends(position.open ^ ways)
            beyond = exits & -exits if exits & lone else position.joins.flood(exits & -exits)
            if not block.is_room and not exits & ~beyond:
                stuck |= block.cells
    return stuck


def _follow_passage(position: ChocoPosition, block: Block) -> int:
    """The block and its exits, and then each lone cell that is the only way on while it is no room."""
    paths = Paths(position.grid, position.open)
    cells = block.cells | position.exits(block)
    while not cells & ~block.cells & position.linked:
        ahead = paths.step(cells) & ~cells
        if ahead.bit_count() != 1 or ahead & position.linked or position.givens.is_room(cells):
            break
        cells |= ahead
    return cells


def _one_way_out(position: ChocoPosition, block: Block, grown: int) -> Reason:
    givens, exits = position.givens, position.exits(block)
    ways = block.around & position.undecided
    if ways.bit_count() == 1:
        where = phrases.way_into(givens, position.grid.ends(ways) & block.cells, exits)
    elif exits & position.linked:
        where = f"by joining {phrases.block_name(givens, next(position.blocks_at(exits)))}"
    else:
        where = f"into {phrases.place(givens, exits)}"
    where += phrases.onwards(givens, grown & ~block.cells & ~exits)
    if block.inside:
        text = f"{phrases.room_name(givens, block)} is unfinished, and can grow only {where}."
    else:
        text = f"{phrases.block_name(givens, block)} cannot be a room by itself, and can grow only {where}."
    return phrases.reason(givens, text, position.joins.flood(grown))
