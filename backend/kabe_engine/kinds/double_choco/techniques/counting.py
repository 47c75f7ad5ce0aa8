"""Tier 2: counting the cells that a half has, needs and can get."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.kinds.double_choco.techniques import phrases
from kabe_engine.kinds.double_choco.techniques.givens import COLOURS, GRAY, WHITE, Givens
from kabe_engine.kinds.double_choco.techniques.marking import agreed_marks, join
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.kinds.double_choco.techniques.regions import Block
from kabe_engine.logic.technique import Deduction, Reason


def half_fills_space(position: ChocoPosition) -> Iterator[Deduction]:
    for cells, block in position.blocks.items():
        for space in position.outlooks[cells].spaces:
            if space & ~cells and space.bit_count() == block.size:
                account = partial(_half_fills_space, position.givens, block, space)
                yield from join(position, cells | space, account)


def _half_fills_space(givens: Givens, block: Block, space: int) -> Reason:
    cells = phrases.coloured(block.size, givens.colour_of(space))
    text = f"{phrases.block_name(givens, block)} needs {cells} and can reach just that many, so it takes them all."
    return phrases.reason(givens, text, block.cells | space)


def only_twin(position: ChocoPosition) -> Iterator[Deduction]:
    for block in position.blocks.values():
        if (half := position.full_half(block)) and len(rooms := position.rooms_with(half)) == 1:
            account = partial(_only_twin, position.givens, block, half, rooms[0].cells)
            yield Deduction(*agreed_marks(position, rooms), account)


def _only_twin(givens: Givens, block: Block, half: int, room: int) -> Reason:
    text = f"{phrases.complete_half(givens, block, half)} fits in only one place. That settles the room."
    return phrases.reason(givens, text, room)


def half_one_exit(position: ChocoPosition) -> Iterator[Deduction]:
    paths = position.field_paths
    for block in position.blocks.values():
        for half in block.halves:
            for piece in paths.components(half):
                grown = _follow_corridor(position, piece, block.least)
                if grown != piece:
                    account = partial(_half_one_exit, position, block, piece, grown)
                    yield from join(position, grown, account)


def _follow_corridor(position: ChocoPosition, piece: int, least: int) -> int:
    """The piece and the cells that it must take, one by one, while it is short of `least`."""
    while piece.bit_count() < least:
        exits = position.field_paths.step(piece) & ~piece
        if exits.bit_count() != 1:
            break
        piece |= exits
    return piece


def _half_one_exit(position: ChocoPosition, block: Block, piece: int, grown: int) -> Reason:
    givens = position.givens
    colour = givens.colour_of(piece)
    needs = f"{'' if block.size else 'at least '}{phrases.coloured(block.least, colour)}"
    grower = "that half" if piece == block.halves[colour] else f"its part at {phrases.place(givens, piece)}"
    first = position.field_paths.step(piece) & ~piece
    where = phrases.way_into(givens, piece, first) + phrases.onwards(givens, grown ^ piece ^ first)
    text = f"{phrases.block_name(givens, block)} needs {needs}, and {grower} can grow only {where}."
    return phrases.reason(givens, text, block.cells | grown)


def _touching_blocks(position: ChocoPosition) -> Iterator[tuple[Block, Block, int]]:
    """Each pair of `position.blocks` with undecided edges between them, and those edges."""
    later = position.linked | position.sized
    for block in position.blocks.values():
        later ^= block.cells
        for other in position.blocks_at(position.exits(block) & later):
            yield block, other, block.around & other.around & position.undecided


def too_many_to_join(position: ChocoPosition) -> Iterator[Deduction]:
    # A lone cell is one too many only for a full half, which `half_complete` walls in.
    for first, second, walls in _touching_blocks(position):
        if size := first.size or second.size:
            for colour in COLOURS:
                if first.counts[colour] + second.counts[colour] > size:
                    numbered, other = (first, second) if first.size else (second, first)
                    account = partial(_too_many_to_join, position.givens, numbered, other, colour)
                    yield Deduction(walls, 0, account)
                    break


def _too_many_to_join(givens: Givens, block: Block, other: Block, colour: int) -> Reason:
    total = phrases.coloured(block.counts[colour] + other.counts[colour], colour)
    names = f"{phrases.block_name(givens, block)} and {phrases.block_name(givens, other)}"
    text = f"together, {names} would have {total}, which is too many. So a wall parts them."
    return phrases.reason(givens, text, block.cells | other.cells)


def field_too_small(position: ChocoPosition) -> Iterator[Deduction]:
    # No two touching blocks ask more of a field than the two largest do.
    largest = sorted([1, 1, *[block.least for block in position.blocks.values()]])[-2:]
    undecided = position.undecided
    for field in position.fields:
        if field.count >= sum(largest):
            continue
        for block in position.blocks_at(field.cells & position.grid.ends(undecided)):
            exits = position.exits(block)
            if block.least < field.count:
                exits &= position.linked | position.sized
            for other in position.blocks_at(exits):
                counts = [block.counts[colour] + other.counts[colour] for colour in (WHITE, GRAY)]
                least = max(block.size, other.size, *counts)
                if least > field.count and (walls := block.around & other.around & undecided):
                    undecided ^= walls
                    account = partial(_field_too_small, position.givens, block, other, field.cells, least)
                    yield Deduction(walls, 0, account)


def _field_too_small(givens: Givens, block: Block, other: Block, field: int, least: int) -> Reason:
    names = f"{phrases.block_name(givens, block)} and {phrases.block_name(givens, other)}"
    needs = phrases.coloured(least, givens.colour_of(field))
    if least not in (block.size, other.size):
        needs = f"at least {needs}"
    text = f"if {names} shared a room, it would need {needs} but could reach only {field.bit_count()}."
    return phrases.reason(givens, f"{text} So a wall parts them.", block.cells | other.cells | field)
