"""A puzzle and its given marks, as the tables that the solver reads."""

from collections.abc import Container, Iterable, Sequence

from kabe_rules import CLEARED, FILLED, Board, DoubleChoco

Room = tuple[int, ...]
"""The cells of both halves."""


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
            if mark:
                self.ties.setdefault(first, []).append((second, mark == CLEARED))
                self.ties.setdefault(second, []).append((first, mark == CLEARED))
            if mark == FILLED or 0 != numbers[first] != numbers[second] != 0:
                continue
            links = self.alike if gray[first] == gray[second] else self.across
            links[first].append(second)
            links[second].append(first)

    def is_balanced(self, cells: Sequence[int]) -> bool:
        """Whether counting allows these cells to be whole rooms. Unlike numbers need a room each."""
        half = sum([self.gray[cell] for cell in cells])
        return 2 * half == len(cells) and sum({self.numbers[cell] for cell in cells}) <= half

    def keeps_marks(self, room: Room) -> bool:
        ties = self.ties
        return all((other in room) == joined for cell in room for other, joined in ties.get(cell, ()))

    def reach(self, seeds: Iterable[int], within: Container[int], sizes: range) -> list[int]:
        """The cells that a half can hold if it holds a seed and has one of these sizes, seeds first."""
        alike, numbers = self.alike, self.numbers
        cells = [cell for cell in seeds if cell in within and (not numbers[cell] or numbers[cell] in sizes)]
        seen = set(cells)
        start = 0
        for _ in range(sizes.stop - 2):
            layer, start = cells[start:], len(cells)
            if not layer:
                break
            for cell in layer:
                for other in alike[cell]:
                    if other in within and other not in seen:
                        seen.add(other)
                        if not numbers[other] or numbers[other] in sizes:
                            cells.append(other)
        return cells
