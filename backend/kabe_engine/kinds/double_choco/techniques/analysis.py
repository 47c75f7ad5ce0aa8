"""What the marks on a Double Choco board amount to: its blocks, its fields, and where each block can grow.

Walls are filled and joins are cleared. Deductions and contradictions are both read off this analysis.
"""

from collections.abc import Iterable, Iterator
from typing import Self

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.techniques.givens import Givens, Room
from kabe_engine.kinds.double_choco.techniques.regions import READING_ORDER, Block, Field, Reach
from kabe_engine.logic.technique import Position
from kabe_rules import DoubleChoco


class ChocoAnalysis(Position):
    """A position's marks, and the regions that they form. Finished rooms are left out of every region."""

    unfinished: int
    """The cells outside finished rooms."""
    in_view = -1
    """A narrowed view has only the areas that hold one of these cells."""
    blocks: dict[int, Block]
    """Each block that has a number or more than one cell, by its key and in reading order."""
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
        return cls.unmarked(Givens(puzzle))

    @classmethod
    def unmarked(cls, givens: Givens) -> Self:
        """Return the position with no marks among the cells of the givens, and walls on all other edges."""
        position = cls(givens, givens.grid.edges ^ givens.grid.inside(givens.cells), 0)
        position._lone_blocks = {}
        position.unfinished, position.joined_cells = givens.cells, 0
        position.numbered_block_cells, position.of_size = givens.numbered, givens.with_number
        position.blocks = {block.key: block for block in map(position.block_at, single_bits(givens.numbered))}
        position.fields = position._every_field = position._fields_in(position.unfinished)
        position.reaches = {key: position.reach_of(block) for key, block in position.blocks.items()}
        return position

    def after(self, filled: int, cleared: int) -> Self:
        child = type(self)(self.givens, self.filled | filled, self.cleared | cleared)
        child._lone_blocks = self._lone_blocks
        walled = self.grid.ends(filled)
        joined = self.grid.ends(cleared)
        child.joined_cells = self.joined_cells | joined
        merged = joined and child.joins.flood(joined)
        near = self.grid.grow(walled | merged)
        child.blocks, child.reaches = self.blocks.copy(), self.reaches.copy()
        stale = [reach.block for reach in self.reaches.values() if reach.cells & near]
        stale = child._merge_blocks(self, stale, merged)
        stale = child._drop_finished_rooms(self.unfinished, stale, walled | merged)
        child._split_fields(self.fields, walled | (self.unfinished ^ child.unfinished))
        for block in stale:
            child.reaches[block.key] = child.reach_of(block)
        return child

    def _merge_blocks(self, parent: Self, stale: list[Block], merged: int) -> list[Block]:
        """Make new blocks of the `merged` cells. Returns them, with the other `stale` ones."""
        self.numbered_block_cells, self.of_size = parent.numbered_block_cells, parent.of_size
        if not merged:
            return stale
        kept = []
        for block in stale:
            if block.cells & merged:
                del self.blocks[block.key], self.reaches[block.key]
            else:
                kept.append(block)
        self.of_size = {size: cells & ~merged for size, cells in parent.of_size.items()}
        new = [Block(self.givens, cells) for cells in self.joins.components(merged)]
        for block in new:
            if block.size:
                self.numbered_block_cells |= block.cells
                self.of_size[block.size] |= block.cells
        self.blocks = {block.key: block for block in sorted([*self.blocks.values(), *new], key=READING_ORDER)}
        return kept + new

    def _drop_finished_rooms(self, unfinished: int, stale: list[Block], changed: int) -> list[Block]:
        """Take out each block that is a legal room with all its edges marked. Returns the others."""
        kept = []
        for block in stale:
            if block.is_room and block.cells & changed and self._is_drawn(block):
                unfinished ^= block.cells
                del self.blocks[block.key]
                self.reaches.pop(block.key, None)
            else:
                kept.append(block)
        self.unfinished = unfinished
        return kept

    def _is_drawn(self, block: Block) -> bool:
        return not block.around & self.open and block.inside & self.cleared == block.inside

    def _split_fields(self, fields: list[Field], changed: int) -> None:
        """Work out afresh the fields that hold a changed cell, and keep the others."""
        if changed:
            stale = {field for field in fields if field.cells & changed}
            fields = [field for field in fields if field not in stale]
            fields += self._fields_in(sum([field.cells for field in stale]) & self.unfinished)
            fields.sort(key=READING_ORDER)
        self.fields = self._every_field = fields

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
        return self.blocks.get(cells.bit_length()) or Block(self.givens, cells)

    def blocks_at(self, cells: int) -> Iterator[Block]:
        """Yield each block that has a cell in the set, lone cells too."""
        while cells:
            block = self.block_at(cells & -cells)
            yield block
            cells &= ~block.cells

    def field_at(self, cells: int) -> Field:
        return next(field for field in self._every_field if field.cells & cells)

    def areas(self) -> Iterator[int]:
        """Yield the sets of unfinished cells that walls part from each other."""
        paths, seeds = self.grid.paths(self.open), self.unfinished & self.in_view
        while seeds:
            area = paths.flood(seeds & -seeds)
            yield area
            seeds &= ~area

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
