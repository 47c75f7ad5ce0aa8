"""The blocks on a Double Choco board, the edges that are still open, and where each half can grow."""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED
from kabe_rules.model.regions import edge_regions, is_connected
from kabe_rules.model.symmetry import are_congruent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from kabe_rules.kinds.double_choco.puzzle import DoubleChoco


class Block:
    """A block is cells that are known to share a room."""

    def __init__(self, puzzle: DoubleChoco, cells: list[int]) -> None:
        self.cells = cells
        self.halves: tuple[list[int], list[int]] = ([], [])
        """These are its white cells and its gray cells so far."""
        self.numbers: set[int] = set()
        for cell in cells:
            self.halves[puzzle.gray[cell]].append(cell)
            if puzzle.clues[cell] > 0:
                self.numbers.add(puzzle.clues[cell])
        self.number = min(self.numbers) if self.numbers else 0
        self.least = max(self.number, len(self.halves[0]), len(self.halves[1]))
        """Each finished half has at least this many cells."""
        self.walled_from: set[Block] = set()

    def may_share_room(self, other: Block) -> bool:
        has_other_number = self.number and other.number and self.number != other.number
        return not has_other_number and other not in self.walled_from


class Blocks:
    """The blocks on one board, listed by their distance from the cell `near`."""

    def __init__(self, puzzle: DoubleChoco, marks: list[int], near: int = 0) -> None:
        self.puzzle = puzzle
        self.grid = grid = puzzle.grid
        self.marks = marks
        regions, index_of = edge_regions(grid, [mark == CLEARED for mark in marks])
        blocks = [Block(puzzle, cells) for cells in regions]
        self.at = at = [blocks[index] for index in index_of]
        """This gives each cell's block."""
        self.all = sorted(blocks, key=lambda block: grid.distance(near, block.cells[0]))
        for edge, (first, second) in enumerate(grid.edge_cells):
            if marks[edge] == FILLED and at[first] is not at[second]:
                at[first].walled_from.add(at[second])
                at[second].walled_from.add(at[first])
        self.is_open = [
            marks[edge] != FILLED and at[second] not in at[first].walled_from
            for edge, (first, second) in enumerate(grid.edge_cells)
        ]
        """An edge is open unless a wall parts its two blocks, there or anywhere else."""

    def halves(self) -> Iterator[tuple[Block, list[int]]]:
        """Yield each half that has a cell so far, with its block."""
        for block in self.all:
            for half in block.halves:
                if half:
                    yield block, half

    def fields(self) -> list[list[int]]:
        gray, edges = self.puzzle.gray, enumerate(self.grid.edge_cells)
        return edge_regions(self.grid, [self.is_open[edge] and gray[a] == gray[b] for edge, (a, b) in edges])[
            0
        ]

    def ways_on(self, cells: Iterable[int], same_colour: bool) -> list[tuple[int, int]]:
        """List the open edges from the cells to their own colour or the other, with the cells beyond."""
        gray, cell_edges = self.puzzle.gray, self.grid.cell_edges
        return [
            (edge, other)
            for cell in cells
            for edge, other in cell_edges[cell]
            if self.is_open[edge] and (gray[other] == gray[cell]) == same_colour
        ]

    def space(self, block: Block, half: list[int], without: int = -1) -> set[int]:
        """Return the cells that the half has or might still take, if it may not take the cell `without`."""
        space, newest = set(half), half
        for _ in range(block.number - len(half) if block.number else self.grid.size):
            beside = {cell for _, cell in self.ways_on(newest, True)} - space - {without}
            newest = [cell for cell in beside if block.may_share_room(self.at[cell])]
            if not newest:
                break
            space.update(newest)
        return space

    def can_connect(self, half: list[int], space: set[int]) -> bool:
        """Tell whether open edges within the space connect all the half's cells."""
        reached, newest = {half[0]}, {half[0]}
        while newest and not reached.issuperset(half):
            newest = {cell for _, cell in self.ways_on(newest, True) if cell in space} - reached
            reached |= newest
        return reached.issuperset(half)

    def is_complete(self, block: Block, half: list[int]) -> bool:
        """Tell whether the half can take no more cells."""
        if len(half) == block.number:
            return True
        beside = [self.at[cell] for _, cell in self.ways_on(half, True)]
        return not any(other is not block and block.may_share_room(other) for other in beside)

    def is_room(self, block: Block) -> bool:
        """Tell whether the block would be a legal room if it took no more cells."""
        white, gray = block.halves
        if len(white) != len(gray) or block.numbers - {len(white)}:
            return False
        return is_connected(self.grid, white) and are_congruent(self.grid, white, gray)

    def has_wall_inside(self, cells: set[int]) -> bool:
        edges = self.grid.cell_edges
        return any(self.marks[edge] == FILLED and other in cells for c in cells for edge, other in edges[c])

    def has_other_number(self, cells: Iterable[int], size: int) -> bool:
        """Tell whether a number keeps one of the cells out of a room whose halves have this size."""
        return any(self.at[cell].numbers - {size} for cell in cells)

    def outline(self, cells: set[int]) -> list[tuple[int, int]]:
        """Return the marks that join these cells to each other, and wall them off from the rest."""
        edges = self.grid.cell_edges
        return [
            (edge, CLEARED if other in cells else FILLED) for cell in cells for edge, other in edges[cell]
        ]
