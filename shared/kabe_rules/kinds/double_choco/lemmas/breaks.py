"""The lemmas that show at once that a Double Choco board has no solution, the quickest first."""

from __future__ import annotations

from kabe_rules.kinds.double_choco.lemmas.blocks import Block
from kabe_rules.kinds.double_choco.lemmas.twins import rooms_with
from kabe_rules.model.board import CLEARED
from kabe_rules.model.regions import edge_regions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from kabe_rules.kinds.double_choco.lemmas.blocks import Blocks
    from kabe_rules.proof.lemmas import Break


def broken_blocks(blocks: Blocks) -> Iterator[Break]:
    """A room has no wall inside it, only one number, and no more cells of a colour than that number."""
    for block in blocks.all:
        if len(block.cells) > 1:
            yield from _faults_within(blocks, block)


def unbalanced_areas(blocks: Blocks) -> Iterator[Break]:
    """An area is made of whole rooms, so it has as many white cells as gray ones."""
    for area in edge_regions(blocks.grid, blocks.is_open)[0]:
        if not _is_balanced(blocks, area):
            yield "unbalanced", area


def fields_without_contact(blocks: Blocks) -> Iterator[Break]:
    """A half lies in one field and touches its twin, so every field is open to the other colour."""
    for field in blocks.fields():
        if not blocks.ways_on(field, False):
            yield "field-without-contact", field


def cramped_halves(blocks: Blocks) -> Iterator[Break]:
    """A half's space must connect it, be large enough, and touch a cell that could be in its twin."""
    for block, half in blocks.halves():
        # The space of a lone cell with no number and no wall is its field.
        if len(block.cells) > 1 or block.number or block.walled_from:
            yield from _faults_of_space(blocks, block, half)


def halves_without_twin(blocks: Blocks) -> Iterator[Break]:
    """The shape of a complete half must fit on the other colour beside it."""
    for block, half in blocks.halves():
        is_waiting = blocks.is_complete(block, half) and not blocks.is_room(block)
        if is_waiting and not any(rooms_with(blocks, half)):
            yield "half-without-twin", block.cells


def crossed_gaps(blocks: Blocks) -> Iterator[Break]:
    """No room crosses the only gap of a balanced part of the board.

    Each half is connected, so such a room would have just one colour on one side of the gap. The other
    cells on that side could not pair up.
    """
    for gap, (first, second) in enumerate(blocks.grid.edge_cells):
        if blocks.marks[gap] == CLEARED:
            side, seen = [first], {first}
            for cell in side:
                for edge, other in blocks.grid.cell_edges[cell]:
                    if edge != gap and blocks.is_open[edge] and other not in seen:
                        seen.add(other)
                        side.append(other)
                if second in seen:
                    break
            if second not in seen and _is_balanced(blocks, side):
                yield "gap-crossed", side


def parted_bottlenecks(blocks: Blocks) -> Iterator[Break]:
    """A numbered half takes each cell without which it is too small or in pieces, so those share a room."""
    for block in blocks.all:
        if block.number:
            yield from _faults_with_bottlenecks(blocks, block)


def numbers_that_cannot_share(blocks: Blocks) -> Iterator[Break]:
    """Equal numbers in a field too small for two halves are one block, to which the lemmas above apply."""
    for field in blocks.fields():
        numbered = {blocks.at[cell] for cell in field if 2 * blocks.at[cell].number > len(field)}
        for number in {block.number for block in numbered}:
            sharing = [block for block in numbered if block.number == number]
            if len(sharing) > 1:
                merged = _merged(blocks, sharing)
                yield from _faults_within(blocks, merged)
                for half in merged.halves:
                    yield from _faults_of_space(blocks, merged, half) if half else ()
                yield from _faults_with_bottlenecks(blocks, merged)


def _faults_within(blocks: Blocks, block: Block) -> Iterator[Break]:
    if blocks.has_wall_inside(set(block.cells)):
        yield "wall-inside-room", block.cells
    if len(block.numbers) > 1 or block.least > block.number > 0:
        yield "wrong-size", block.cells


def _faults_of_space(blocks: Blocks, block: Block, half: list[int]) -> Iterator[Break]:
    space = blocks.space(block, half)
    if not blocks.can_connect(half, space):
        yield "half-split", block.cells
    if len(space) < block.least:
        yield "wrong-size", block.cells
    if not any(block.may_share_room(blocks.at[cell]) for _, cell in blocks.ways_on(space, False)):
        yield "half-without-contact", block.cells


def _faults_with_bottlenecks(blocks: Blocks, block: Block) -> Iterator[Break]:
    needed = []
    for half in block.halves:
        for cell in blocks.space(block, half).difference(half):
            rest = blocks.space(block, half, cell)
            if len(rest) < block.number or not blocks.can_connect(half, rest):
                needed.append(blocks.at[cell])
    if needed:
        for _, cells in _faults_within(blocks, _merged(blocks, [block, *needed])):
            yield "bottlenecks-clash", cells


def _merged(blocks: Blocks, parts: list[Block]) -> Block:
    merged = Block(blocks.puzzle, sorted({cell for part in parts for cell in part.cells}))
    merged.walled_from = {other for part in parts for other in part.walled_from}
    return merged


def _is_balanced(blocks: Blocks, cells: Iterable[int]) -> bool:
    return sum([1 if blocks.puzzle.gray[cell] else -1 for cell in cells]) == 0


LEMMAS = (
    broken_blocks,
    unbalanced_areas,
    fields_without_contact,
    cramped_halves,
    halves_without_twin,
    crossed_gaps,
    numbers_that_cannot_share,
    parted_bottlenecks,
)
