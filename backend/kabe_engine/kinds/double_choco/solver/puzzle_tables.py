"""A puzzle and its given marks, as the tables that the solver reads."""

from collections.abc import Collection, Container, Iterable, Sequence

from kabe_rules import CLEARED, FILLED, UNDECIDED, Board, DoubleChoco
from kabe_rules.model.grid import MAX_CELLS

Room = tuple[int, ...]
"""A room is its cells. A candidate has those of one half first, and then those of the other."""

ANY_SIZE = range(1, MAX_CELLS)


class PuzzleTables:
    """For each cell, the tables give its colour, its number, and the neighbours that may share its room."""

    def __init__(self, puzzle: DoubleChoco, board: Board) -> None:
        self.grid = grid = puzzle.grid
        self.gray = gray = puzzle.gray
        self.marks = board.marks
        self.numbers = numbers = [max(clue, 0) for clue in puzzle.clues]
        """Each cell's number, or 0. A `?` says nothing, since a room needs no clue."""
        self.same_colour: list[list[int]] = [[] for _ in numbers]
        """For each cell, the neighbours of its own colour that may share its room."""
        self.other_colour: list[list[int]] = [[] for _ in numbers]
        """For each cell, the neighbours of the other colour that may share its room."""
        self.marked_edges: dict[int, list[tuple[int, bool]]] = {}
        """For each cell with a marked edge, (neighbour, whether they are joined) pairs."""
        for (first, second), mark in zip(grid.edge_cells, board.marks, strict=True):
            if mark != UNDECIDED:
                self.marked_edges.setdefault(first, []).append((second, mark == CLEARED))
                self.marked_edges.setdefault(second, []).append((first, mark == CLEARED))
            if mark == CLEARED or (mark != FILLED and not self.numbers_differ(first, second)):
                links = self.same_colour if gray[first] == gray[second] else self.other_colour
                links[first].append(second)
                links[second].append(first)

    def numbers_differ(self, first: int, second: int) -> bool:
        """Tell whether both cells have numbers, and different ones, so that they cannot share a room."""
        return 0 != self.numbers[first] != self.numbers[second] != 0

    def is_balanced(self, cells: Sequence[int]) -> bool:
        """Tell whether counting allows these cells to be whole rooms.

        There must be as many white cells as gray ones, and enough for each different number to have a room.
        """
        half = sum([self.gray[cell] for cell in cells])
        return 2 * half == len(cells) and sum({self.numbers[cell] for cell in cells}) <= half

    def keeps_marks(self, room: Room) -> bool:
        """Tell whether the room agrees with every wall and join that was given."""
        marked_edges = self.marked_edges
        return all((other in room) == joined for cell in room for other, joined in marked_edges.get(cell, ()))

    def contradicts(self, rooms: Iterable[Room], marks: Sequence[int]) -> bool:
        """Tell whether any of the rooms has a marked wall inside it, or a marked join on its outline."""
        return any(
            marks[edge] == (FILLED if other in room else CLEARED)
            for room in map(set, rooms)
            for cell in room
            for edge, other in self.grid.cell_edges[cell]
        )

    def reach(self, seeds: Iterable[int], within: Container[int], sizes: range = ANY_SIZE) -> dict[int, int]:
        """Find the cells that a half of one of these sizes can hold with a seed, each with its distance."""
        same_colour, numbers = self.same_colour, self.numbers
        distances: dict[int, int] = {}
        layer = seeds
        for distance in range(sizes.stop - 1):
            beyond: list[int] = []
            for cell in layer:
                if cell in within and cell not in distances and (not numbers[cell] or numbers[cell] in sizes):
                    distances[cell] = distance
                    beyond += same_colour[cell]
            if not beyond:
                break
            layer = beyond
        return distances

    def fields(self, cells: Collection[int]) -> dict[int, list[int]]:
        """For each of these cells, list those of them that its half can hold."""
        fields: dict[int, list[int]] = {}
        for cell in sorted(cells):
            if cell not in fields:
                field = list(self.reach([cell], cells))
                fields.update(dict.fromkeys(field, field))
        return fields
