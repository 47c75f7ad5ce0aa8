"""The plain ways in which marks can be wrong, the easiest to see first."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from kabe_engine.kinds.double_choco.techniques import phrases
from kabe_engine.kinds.double_choco.techniques.edges import Paths
from kabe_engine.kinds.double_choco.techniques.givens import COLOURS, Givens
from kabe_engine.kinds.double_choco.techniques.regions import Block
from kabe_engine.logic.technique import Account, Reason

if TYPE_CHECKING:
    from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition


def broken_blocks(position: ChocoPosition) -> Iterator[Account]:
    givens = position.givens
    for block in position.blocks.values():
        if not block.inside:
            continue
        if block.inside & position.filled:
            yield partial(_wall_inside, givens, block, block.inside & position.filled)
        if block.size and block.cells & givens.other_numbers(block.size):
            yield partial(_two_numbers, givens, block)
        if block.least > block.size > 0:
            yield partial(_overfull, givens, block)


def _wall_inside(givens: Givens, block: Block, walls: int) -> Reason:
    text = f"{phrases.edge_name(givens, walls)} is a wall with one room on both sides."
    return phrases.reason(givens, text, block.cells)


def _two_numbers(givens: Givens, block: Block) -> Reason:
    other = phrases.cell_name(givens, block.cells & givens.other_numbers(block.size))
    return phrases.reason(
        givens, f"{phrases.block_name(givens, block)} and {other} share a room.", block.cells
    )


def _overfull(givens: Givens, block: Block) -> Reason:
    cells = phrases.coloured(block.least, block.counts.index(block.least))
    return phrases.reason(givens, f"{phrases.room_name(givens, block)} has {cells}, too many.", block.cells)


def stranded_fields(position: ChocoPosition) -> Iterator[Account]:
    for field in position.fields:
        if not field.doors:
            yield partial(_stranded, position.givens, field.cells)


def _stranded(givens: Givens, cells: int) -> Reason:
    name, other = phrases.patch_name(givens, cells), phrases.other_colour_name(givens, cells)
    return phrases.reason(givens, f"{name} is cut off from every {other} cell.", cells)


def cramped_halves(position: ChocoPosition) -> Iterator[Account]:
    for cells, block in position.blocks.items():
        for colour in COLOURS:
            half = block.halves[colour]
            if not half:
                continue
            space = position.outlooks[cells].spaces[colour] if block.size else position.field_at(half).cells
            if half & ~space or space.bit_count() < block.least:
                yield partial(_cramped, position.givens, block, colour, space)


def _cramped(givens: Givens, block: Block, colour: int, space: int) -> Reason:
    if block.halves[colour] & ~space:
        return _in_pieces(givens, block, colour)
    needs = f"{'' if block.size else 'at least '}{phrases.coloured(block.least, colour)}"
    text = f"{phrases.block_name(givens, block)} needs {needs} but can reach only {space.bit_count()}."
    return phrases.reason(givens, text, block.cells | space)


def _in_pieces(givens: Givens, block: Block, colour: int) -> Reason:
    text = (
        f"the {phrases.COLOUR_NAMES[colour]} half of {phrases.block_name(givens, block)} cannot be one piece."
    )
    return phrases.reason(givens, text, block.cells)


def unbalanced_areas(position: ChocoPosition) -> Iterator[Account]:
    areas = Paths(position.grid, position.open).components(position.unfinished)
    if unbalanced := [area for area in areas if not position.givens.is_balanced(area)]:
        yield partial(_unbalanced, position.givens, min(unbalanced, key=int.bit_count))


def _unbalanced(givens: Givens, area: int) -> Reason:
    name = "the board" if area == givens.grid.all else f"the walled-off area at {phrases.place(givens, area)}"
    return phrases.reason(
        givens, f"{name} has {phrases.colour_counts(givens, area)}, which cannot pair up.", area
    )


def twinless_halves(position: ChocoPosition) -> Iterator[Account]:
    for block in position.blocks.values():
        if not block.is_room and (half := position.full_half(block)) and not position.rooms_with(half):
            yield partial(_twinless, position.givens, block, half)


def _twinless(givens: Givens, block: Block, half: int) -> Reason:
    if not givens.is_connected(half):
        return _in_pieces(givens, block, givens.colour_of(half))
    text = f"{phrases.complete_half(givens, block, half)} fits nowhere."
    return phrases.reason(givens, text, block.cells)


CHECKS = {
    broken_blocks: "spoil another room",
    stranded_fields: "cut cells off from the other colour",
    cramped_halves: "leave another half too little space",
    unbalanced_areas: "wall off unequal numbers of white and gray",
    twinless_halves: "leave another half without a twin",
}
"""Each with what a room that brings it about would do."""


def find_contradiction(position: ChocoPosition) -> Account | None:
    for check in CHECKS:
        for account in check(position):
            return account
    return None
