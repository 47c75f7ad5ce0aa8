"""What the marks on a Double Choco board amount to: its blocks, its fields, and where each block can grow.

Walls are filled and joins are cleared. Deductions and contradictions are both read off this analysis.
"""

from collections.abc import Iterable, Iterator
from typing import Self

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.techniques.givens import Givens, Room
from kabe_engine.kinds.double_choco.techniques.regions import Block, Field, Reach
from kabe_engine.logic.technique import Position
from kabe_rules import DoubleChoco


class ChocoAnalysis(Position):
    """A position's marks, and the regions that they form. Finished rooms are left out of every region."""

    unfinished: int
    """The cells outside finished rooms."""
    blocks: dict[int, Block]
    """Each block that has a number or more than one cell, keyed by its cells and in reading order."""
    joined_cells: int
    """The cells with a join."""
    numbered_block_cells: int
    """The cells of blocks with a number."""
    of_size: dict[int, int]
    """For each number, the cells of the blocks that have it."""
    fields: list[Field]
    _every_field: list[Field]
    """A narrowed view has fewer `blocks` and `fields`, but can still look up any field here."""
    reaches: dict[int, Reach]
    """The reach of each of `blocks`, under the same key."""
    _lone_blocks: dict[int, Block]
    """The block of each cell by itself is the same in all positions of a puzzle, so they share these."""

    def __init__(self, givens: Givens, filled: int, cleared: int) -> None:
        """Set the marks alone. `start` and `after` add the regions."""
        self.givens = givens
        self.puzzle = givens.puzzle
        self.grid = grid = givens.grid
        self.filled = filled
        self.cleared = cleared
        self.open = grid.edges ^ filled
        """The edges that are not walls."""
        self.undecided = self.open ^ cleared
        self.joins = grid.paths(cleared)
        self.field_paths = grid.paths(self.open & ~givens.colour_boundary)

    @classmethod
    def start(cls, puzzle: DoubleChoco) -> Self:
        givens = Givens(puzzle)
        position = cls(givens, 0, 0)
        position._lone_blocks = {}
        position.unfinished, position.joined_cells = givens.grid.all, 0
        position.numbered_block_cells, position.of_size = givens.numbered, givens.with_number
        position.blocks = {cell: Block(givens, cell) for cell in single_bits(givens.numbered)}
        position.fields = position._every_field = position._fields_in(position.unfinished)
        position.reaches = {cells: position.reach_of(block) for cells, block in position.blocks.items()}
        return position

    def after(self, filled: int, cleared: int) -> Self:
        child = type(self)(self.givens, self.filled | filled, self.cleared | cleared)
        child._lone_blocks = self._lone_blocks
        walled = self.grid.ends(filled)
        merged = child._merge_blocks(self, self.grid.ends(cleared))
        child._drop_finished_rooms(self.unfinished, walled | merged)
        child._split_fields(self.fields, walled | (self.unfinished ^ child.unfinished))
        near = self.grid.grow(walled | merged)
        child.reaches = reaches = {}
        for cells, block in child.blocks.items():
            old = self.reaches.get(cells)
            reaches[cells] = old if old and not old.cells & near else child.reach_of(block)
        return child

    def _merge_blocks(self, parent: Self, joined: int) -> int:
        """Merge the blocks that new joins connect, and return the cells of the merged ones."""
        self.joined_cells = parent.joined_cells | joined
        self.numbered_block_cells, self.of_size, self.blocks = (
            parent.numbered_block_cells,
            parent.of_size,
            parent.blocks,
        )
        if not joined:
            return 0
        merged = self.joins.flood(joined)
        blocks = [block for cells, block in parent.blocks.items() if not cells & merged]
        self.of_size = {size: cells & ~merged for size, cells in parent.of_size.items()}
        for cells in self.joins.components(merged):
            blocks.append(block := Block(self.givens, cells))
            if block.size:
                self.numbered_block_cells |= cells
                self.of_size[block.size] |= cells
        blocks.sort(key=lambda block: block.cells & -block.cells)
        self.blocks = {block.cells: block for block in blocks}
        return merged

    def _drop_finished_rooms(self, unfinished: int, changed: int) -> None:
        """Take out each block that is a legal room with all its edges marked."""
        finished = 0
        for cells, block in self.blocks.items():
            if block.is_room and cells & changed:
                is_drawn = not block.around & self.open and not block.inside & ~self.cleared
                finished |= cells if is_drawn else 0
        self.unfinished = unfinished ^ finished
        if finished:
            self.blocks = {cells: block for cells, block in self.blocks.items() if not cells & finished}

    def _split_fields(self, fields: list[Field], changed: int) -> None:
        """Work out afresh the fields that hold a changed cell, and keep the others."""
        self.fields = fields
        if changed:
            stale = sum([field.cells for field in fields if field.cells & changed])
            self.fields = [field for field in fields if not field.cells & changed]
            self.fields += self._fields_in(stale & self.unfinished)
            self.fields.sort(key=lambda field: field.first)
        self._every_field = self.fields

    def _fields_in(self, cells: int) -> list[Field]:
        paths = self.field_paths
        return [Field(self.givens, part, self.filled, paths) for part in paths.components(cells)]

    def reach_of(self, block: Block) -> Reach:
        return Reach(block, self.excluded(block), self.field_paths)

    def excluded(self, block: Block) -> int:
        """Return the cells that cannot share the block's room, being walled off or of another number."""
        excluded = 0
        if walls := block.around & self.filled:
            excluded = self.joins.flood(self.grid.ends(walls) & self.unfinished & ~block.cells)
        if block.size:
            excluded |= self.numbered_block_cells ^ self.of_size[block.size]
        return excluded

    def block_at(self, cell: int) -> Block:
        """Return the block of one cell, which may be that cell alone."""
        if not cell & self.joined_cells:
            index = cell.bit_length()
            if index not in self._lone_blocks:
                self._lone_blocks[index] = Block(self.givens, cell)
            return self._lone_blocks[index]
        cells = self.joins.flood(cell)
        return self.blocks.get(cells) or Block(self.givens, cells)

    def blocks_at(self, cells: int) -> Iterator[Block]:
        """Yield each block that has a cell in the set, lone cells too."""
        while cells:
            block = self.block_at(cells & -cells)
            yield block
            cells &= ~block.cells

    def field_at(self, cells: int) -> Field:
        return next(field for field in self._every_field if field.cells & cells)

    def exits(self, block: Block) -> int:
        """Return the cells across the block's undecided edges."""
        return self.grid.ends(block.around & self.undecided) & ~block.cells

    def full_half(self, block: Block) -> int:
        """Return the cells of a half that can grow no more, or 0 if both can."""
        if block.size:
            whites, grays = block.counts
            return block.halves[0] if whites == block.size else block.halves[1] if grays == block.size else 0
        for half in block.halves:
            if half and not self.field_paths.step(half) & ~half:
                return half
        return 0

    def rooms_with(self, half: int) -> list[Room]:
        """List the rooms that have just these cells as one half, and that fit the marks."""
        return list(filter(self.fits, self.givens.rooms_with(half)))

    def fits(self, room: Room) -> bool:
        """Tell whether the room has no wall inside it and no join across its outline."""
        return not room.inside & self.filled and not room.around & self.cleared

    def with_room(self, room: Room) -> Self:
        """Return the position with the room drawn in."""
        return self.after(room.around & self.undecided, room.inside & self.undecided)

    def slot_bits(self, slots: Iterable[int]) -> int:
        return self.grid.slot_bits(slots)

    def slots(self, bits: int) -> list[int]:
        return self.grid.slots(bits)
