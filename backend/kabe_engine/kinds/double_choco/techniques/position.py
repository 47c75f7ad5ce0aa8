"""A Double Choco board part of the way through: its walls and joins, and the regions that they make."""

from collections.abc import Iterable, Iterator
from typing import Self

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.techniques.contradictions import find_contradiction
from kabe_engine.kinds.double_choco.techniques.edges import Paths
from kabe_engine.kinds.double_choco.techniques.givens import Givens, Room
from kabe_engine.kinds.double_choco.techniques.phrases import edge_name
from kabe_engine.kinds.double_choco.techniques.regions import Block, Field, Outlook
from kabe_engine.logic.technique import Account, Position
from kabe_rules import DoubleChoco


class ChocoPosition(Position):
    """`filled` holds the walls and `cleared` the joins. Finished rooms are left out of every region."""

    unfinished: int
    """The cells outside finished rooms."""
    blocks: dict[int, Block]
    """By their cells, in reading order: each block that has a number or more than one cell."""
    linked: int
    """The cells with a join."""
    sized: int
    """The cells of blocks with a number."""
    of_size: dict[int, int]
    """The same, by number."""
    fields: list[Field]
    outlooks: dict[int, Outlook]
    """For each of `blocks`."""

    def __init__(self, givens: Givens, filled: int, cleared: int) -> None:
        """The marks alone; `start` and `after` add the regions."""
        self.givens = givens
        self.puzzle = givens.puzzle
        self.grid = grid = givens.grid
        self.filled = filled
        self.cleared = cleared
        self.open = grid.edges ^ filled
        """The edges that are not walls."""
        self.undecided = self.open ^ cleared
        self.joins = Paths(grid, cleared)
        self.field_paths = Paths(grid, self.open & ~givens.boundary)

    @classmethod
    def start(cls, puzzle: DoubleChoco) -> Self:
        givens = Givens(puzzle)
        position = cls(givens, 0, 0)
        position.unfinished, position.linked = givens.grid.all, 0
        position.sized, position.of_size = givens.numbered, givens.with_number
        position.blocks = {cell: Block(givens, cell) for cell in single_bits(givens.numbered)}
        position.fields = position._fields_in(position.unfinished)
        position.outlooks = {cells: position.outlook(block) for cells, block in position.blocks.items()}
        return position

    def after(self, filled: int, cleared: int) -> Self:
        child = type(self)(self.givens, self.filled | filled, self.cleared | cleared)
        walled = self.grid.ends(filled)
        merged = child._merge_blocks(self, self.grid.ends(cleared))
        child._drop_finished_rooms(self.unfinished, walled | merged)
        child._split_fields(self.fields, walled | (self.unfinished ^ child.unfinished))
        near = self.grid.grow(walled | merged)
        child.outlooks = outlooks = {}
        for cells, block in child.blocks.items():
            old = self.outlooks.get(cells)
            outlooks[cells] = old if old and not old.zone & near else child.outlook(block)
        return child

    def _merge_blocks(self, parent: Self, joined: int) -> int:
        """Returns the cells of the blocks that are new."""
        self.linked = parent.linked | joined
        self.sized, self.of_size, self.blocks = parent.sized, parent.of_size, parent.blocks
        if not joined:
            return 0
        merged = self.joins.flood(joined)
        blocks = [block for cells, block in parent.blocks.items() if not cells & merged]
        self.of_size = {size: cells & ~merged for size, cells in parent.of_size.items()}
        for cells in self.joins.components(merged):
            blocks.append(block := Block(self.givens, cells))
            if block.size:
                self.sized |= cells
                self.of_size[block.size] |= cells
        blocks.sort(key=lambda block: block.cells & -block.cells)
        self.blocks = {block.cells: block for block in blocks}
        return merged

    def _drop_finished_rooms(self, unfinished: int, changed: int) -> None:
        finished = 0
        for cells, block in self.blocks.items():
            if block.is_room and cells & changed:
                is_drawn = not block.around & self.open and not block.inside & ~self.cleared
                finished |= cells if is_drawn else 0
        self.unfinished = unfinished ^ finished
        if finished:
            self.blocks = {cells: block for cells, block in self.blocks.items() if not cells & finished}

    def _split_fields(self, fields: list[Field], changed: int) -> None:
        self.fields = fields
        if changed:
            stale = sum([field.cells for field in fields if field.cells & changed])
            self.fields = [field for field in fields if not field.cells & changed]
            self.fields += self._fields_in(stale & self.unfinished)
            self.fields.sort(key=lambda field: field.first)

    def _fields_in(self, cells: int) -> list[Field]:
        paths = self.field_paths
        return [Field(self.givens, part, self.filled, paths) for part in paths.components(cells)]

    def outlook(self, block: Block) -> Outlook:
        return Outlook(block, self.barred(block), self.field_paths)

    def barred(self, block: Block) -> int:
        """The cells that cannot share the block's room: walled off from it, or of another number."""
        barred = 0
        if walls := block.around & self.filled:
            barred = self.joins.flood(self.grid.ends(walls) & self.unfinished & ~block.cells)
        if block.size:
            barred |= self.sized ^ self.of_size[block.size]
        return barred

    def block_at(self, cell: int) -> Block:
        cells = self.joins.flood(cell) if cell & self.linked else cell
        return self.blocks.get(cells) or Block(self.givens, cells)

    def blocks_at(self, cells: int) -> Iterator[Block]:
        """Each block with a cell in the set, lone cells too."""
        while cells:
            block = self.block_at(cells & -cells)
            yield block
            cells &= ~block.cells

    def field_at(self, cells: int) -> Field:
        return next(field for field in self.fields if field.cells & cells)

    def exits(self, block: Block) -> int:
        """The cells across the block's undecided edges."""
        return self.grid.ends(block.around & self.undecided) & ~block.cells

    def full_half(self, block: Block) -> int:
        """The cells of a half that can grow no more, or 0."""
        if block.size:
            whites, grays = block.counts
            return block.halves[0] if whites == block.size else block.halves[1] if grays == block.size else 0
        for half in block.halves:
            if half and not self.field_paths.step(half) & ~half:
                return half
        return 0

    def rooms_with(self, half: int) -> list[Room]:
        """The rooms that have just these cells as one half, and fit the marks."""
        return list(filter(self.fits, self.givens.rooms_with(half)))

    def fits(self, room: Room) -> bool:
        return not room.inside & self.filled and not room.around & self.cleared

    def with_room(self, room: Room) -> Self:
        return self.after(room.around & self.undecided, room.inside & self.undecided)

    def slot_bits(self, slots: Iterable[int]) -> int:
        return self.grid.slot_bits(slots)

    def slots(self, bits: int) -> list[int]:
        return self.grid.slots(bits)

    def contradiction(self) -> Account | None:
        return find_contradiction(self)

    def guesses(self) -> Iterator[tuple[int, int]]:
        """Blocks with the fewest ways to grow come first, and one edge stands for all between two blocks."""
        untried = self.undecided
        blocks = sorted(self.blocks.values(), key=lambda block: (block.around & self.undecided).bit_count())
        for block in blocks:
            for other in self.blocks_at(self.exits(block)):
                if edges := block.around & other.around & untried:
                    untried ^= edges
                    yield 0, edges & -edges
                    yield edges & -edges, 0
        beside_marks = self.grid.touching(self.grid.ends(self.filled))
        for edges in (untried & beside_marks, untried & ~beside_marks):
            for edge in single_bits(edges):
                yield 0, edge
                yield edge, 0

    def phrase(self, filled: int, cleared: int) -> str:
        return f"{edge_name(self.givens, filled | cleared)} is {'a wall' if filled else 'joined'}"
