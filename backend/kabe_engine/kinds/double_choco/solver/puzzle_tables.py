"""A puzzle and its given marks, as the tables that the solver reads."""

from collections.abc import Collection, Container, Iterable, Sequence

from kabe_rules import CLEARED, FILLED, UNDECIDED, Board, DoubleChoco
from kabe_rules.model.grid import MAX_CELLS

Room = tuple[int, ...]
"""Its cells. A candidate has those of one half first, then those of the other."""

ANY_SIZE = range(1, MAX_CELLS)


class Layout:
    def __init__(self, puzzle: DoubleChoco, board: Board) -> None:
        self.grid = grid = puzzle.grid
        self.gray = gray = puzzle.gray
        self.marks = board.marks
        self.numbers = numbers = [max(clue, 0) for clue in puzzle.clues]
        """Each cell's number, or 0. A `?` says nothing, since a room needs no clue."""
        self.alike: list[list[int]] = [[] for _ in numbers]
        """For each cell, the neighbours of its own colour that may share its room."""
        self.across: list[list[int]] = [[] for _ in numbers]
        """The same for the other colour."""
        self.ties: dict[int, list[tuple[int, bool]]] = {}
        """For each cell with a marked edge, (neighbour, whether they are joined) pairs."""
        for (first, second), mark in zip(grid.edge_cells, board.marks, strict=True):
            if mark != UNDECIDED:
                self.ties.setdefault(first, []).append((second, mark == CLEARED))
                self.ties.setdefault(second, []).append((first, mark == CLEARED))
            if mark == CLEARED or (mark != FILLED and not self.numbers_differ(first, second)):
                links = self.alike if gray[first] == gray[second] else self.across
                links[first].append(second)
                links[second].append(first)

    def numbers_differ(self, first: int, second: int) -> bool:
        return 0 != self.numbers[first] != self.numbers[second] != 0

    def is_balanced(self, cells: Sequence[int]) -> bool:
        """Whether counting allows these cells to be whole rooms. Unlike numbers need a room each."""
        half = sum([self.gray[cell] for cell in cells])
        return 2 * half == len(cells) and sum({self.numbers[cell] for cell in cells}) <= half

    def keeps_marks(self, room: Room) -> bool:
        ties = self.ties
        return all((other in room) == joined for cell in room for other, joined in ties.get(cell, ()))

    def reach(self, seeds: Iterable[int], within: Container[int], sizes: range = ANY_SIZE) -> dict[int, int]:
        """The cells that a half of one of these sizes can hold with a seed, and their steps from a seed."""
        alike, numbers = self.alike, self.numbers
        steps: dict[int, int] = {}
        layer = seeds
        for step in range(sizes.stop - 1):
            beyond: list[int] = []
            for cell in layer:
                if cell in within and cell not in steps and (not numbers[cell] or numbers[cell] in sizes):
                    steps[cell] = step
                    beyond += alike[cell]
            if not beyond:
                break
            layer = beyond
        return steps

    def fields(self, cells: Collection[int]) -> dict[int, list[int]]:
        """For each of these cells, those of them that its half can hold."""
        fields: dict[int, list[int]] = {}
        for cell in sorted(cells):
            if cell not in fields:
                field = list(self.reach([cell], cells))
                fields.update(dict.fromkeys(field, field))
        return fields
