"""The land on a Nurikabe board: its groups, how far each island reaches, and where some island must go."""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED
from kabe_rules.model.puzzle import NO_CLUE, UNKNOWN
from kabe_rules.model.regions import cell_regions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from kabe_rules.model.puzzle import Puzzle


class Group:
    """A group is connected land. It is an island if it has a clue."""

    def __init__(self, puzzle: Puzzle, cells: list[int]) -> None:
        self.cells = cells
        self.clues = [puzzle.clues[cell] for cell in cells if puzzle.clues[cell] != NO_CLUE]
        self.has_number = bool(self.clues) and self.clues[0] != UNKNOWN
        self.size = self.clues[0] if self.has_number else puzzle.grid.size
        """The finished island has this many cells. Without a number, it has at most this many."""
        self.need = self.size - len(cells)


class Target:
    """A target is a place that some island must get to: unclued land, or a square without land."""

    def __init__(self, cells: list[int], is_land: bool, islands: list[Group]) -> None:
        self.cells = cells
        self.is_land = is_land
        self.islands = islands
        """These are the islands that can reach it."""


class Land:
    """The groups of land on one board. Islands are listed by their distance from the cell `near`."""

    def __init__(self, puzzle: Puzzle, marks: list[int], near: int = 0) -> None:
        self.puzzle = puzzle
        self.grid = grid = puzzle.grid
        self.marks = marks
        self.groups = [Group(puzzle, cells) for cells in cell_regions(grid, [m == CLEARED for m in marks])]
        self.islands = [group for group in self.groups if group.clues]
        self.islands.sort(key=lambda island: grid.distance(near, island.cells[0]))
        self._group_at = {cell: group for group in self.groups for cell in group.cells}
        self._reaches: dict[Group, set[int]] = {}
        self._targets: list[Target] | None = None

    def exits(self, cells: Iterable[int]) -> set[int]:
        """Return the undecided cells beside these."""
        neighbours, marks = self.grid.neighbours, self.marks
        return {other for cell in cells for other in neighbours[cell] if marks[other] == UNDECIDED}

    def groups_beside(self, cell: int) -> set[Group]:
        return {self._group_at[other] for other in self.grid.neighbours[cell] if other in self._group_at}

    def squares_without_land(self) -> Iterator[list[int]]:
        width, marks = self.grid.width, self.marks
        for cell in range(self.grid.size - width):
            if marks[cell] != CLEARED and (cell + 1) % width:
                square = [cell, cell + 1, cell + width, cell + width + 1]
                if CLEARED not in (marks[cell + 1], marks[cell + width], marks[cell + width + 1]):
                    yield square

    def sea_cells(self) -> list[int]:
        return [cell for cell, mark in enumerate(self.marks) if mark == FILLED]

    def reach(self, island: Group) -> set[int]:
        """Return the island's cells, and all that it might still take."""
        if island not in self._reaches:
            self._reaches[island] = self._find_reach(island)
        return self._reaches[island]

    def _find_reach(self, island: Group) -> set[int]:
        """Count outwards how many cells the island must add, at the least, to hold each cell.

        It keeps clear of other islands. A cell beside unclued land brings all that land with it, unless
        the land has been reached by then in another way.
        """
        reach: set[int] = set()
        cells_by_cost = {0: set(island.cells)}
        while cells_by_cost and min(cells_by_cost) <= max(island.need, 0):
            spent = min(cells_by_cost)
            cells = cells_by_cost.pop(spent) - reach
            reach |= cells
            for cell in self.exits(cells) - reach:
                groups = [group for group in self.groups_beside(cell) if group.cells[0] not in reach]
                if not any(group.clues for group in groups):
                    taken = [cell] + [other for group in groups for other in group.cells]
                    cells_by_cost.setdefault(spent + len(taken), set()).update(taken)
        return reach

    def targets(self) -> list[Target]:
        if self._targets is None:
            reached_by: list[list[Group]] = [[] for _ in self.marks]
            for island in self.islands:
                for cell in self.reach(island):
                    reached_by[cell].append(island)
            places = [(group.cells, True) for group in self.groups if not group.clues]
            places += [(square, False) for square in self.squares_without_land()]
            self._targets = [
                Target(cells, is_land, list({island for cell in cells for island in reached_by[cell]}))
                for cells, is_land in places
            ]
        return self._targets

    def own_targets(self, island: Group) -> list[Target]:
        """List the targets that only this island can reach."""
        return [target for target in self.targets() if target.islands == [island]]

    def costs(self, starts: Iterable[int], within: set[int], paid: set[int]) -> dict[int, int]:
        """Count the cells on the shortest way from a start to each cell, with its ends but not `paid`."""
        costs: dict[int, int] = {}
        entered, spent = [cell for cell in starts if cell in within], 0
        while entered:
            later = []
            for cell in entered:
                if cell not in costs:
                    costs[cell] = spent if cell in paid else spent + 1
                    beside = [other for other in self.grid.neighbours[cell] if other in within]
                    if cell in paid:
                        entered.extend(beside)
                    else:
                        later.extend(beside)
            entered, spent = later, spent + 1
        return costs
