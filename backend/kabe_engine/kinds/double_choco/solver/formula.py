"""An area's candidates as a SAT formula.

There is a variable for each edge, each candidate and each distinct half. Cells and most edges are tied to
halves, not rooms: many rooms share a half, so constraints are shorter and what is learnt says more. An open
cell may instead be *unlisted*, which means that its room is no candidate. `rooted_room` describes such rooms.
"""

from kabe_engine.core.deadline import Deadline
from kabe_engine.core.sat import OutOfConflicts, Sat
from kabe_engine.kinds.double_choco.solver.attempt import Marks, WorkLimit
from kabe_engine.kinds.double_choco.solver.candidates import Candidates
from kabe_engine.kinds.double_choco.solver.puzzle_tables import PuzzleTables, Room
from kabe_rules import CLEARED, FILLED, UNDECIDED

CONFLICTS_PER_SLICE = 300
VARIABLES_PER_UNIT_OF_WORK = 3_000
"""A conflict counts as more work in a larger formula."""


class Formula:
    """A formula is an attempt of its own if every cell is listed. Otherwise `MotionFormula` completes it."""

    def __init__(self, tables: PuzzleTables, candidates: Candidates, deadline: Deadline) -> None:
        self.tables = tables
        self.deadline = deadline
        self.sat = sat = Sat(deadline)
        cells, cell_edges = candidates.holding, tables.grid.cell_edges
        self._edges = sat.variables(
            edge for cell in cells for edge, other in cell_edges[cell] if other > cell and other in cells
        )
        self.joined = {
            cell: {other: self._edges[edge] for edge, other in cell_edges[cell] if other in cells}
            for cell in cells
        }
        """`joined[a][b]` is true if these neighbours share a room."""
        self.unlisted = sat.variables(sorted(candidates.open))
        rooms = sat.variables(candidates.rooms)
        halves = self._add_halves(candidates, rooms)
        for edge, joined in self._edges.items():
            deadline.check()
            first, second = tables.grid.edge_cells[edge]
            if tables.gray[first] == tables.gray[second]:
                both = halves[first] & halves[second]
                sat.at_most([*halves[first] - both, joined], 1)
                sat.at_most([*halves[second] - both, joined], 1)
            else:
                both = {rooms[serial] for serial in cells[first] & cells[second]}
            self._add_edge(edge, both)
        self._forbid_loose_ends()

    def find(self, unlike: Marks | None, limit: WorkLimit) -> list[Room] | None:
        """Find a tiling, as `Attempt.find` describes. The area must have no open cell."""
        self.differ_from(unlike)
        true = self.model(limit)
        return None if true is None else self.rooms(true)

    def model(self, limit: WorkLimit) -> set[int] | None:
        """Return the true variables of a model, or None if there is no model."""
        sat = self.sat
        while True:
            try:
                literals = sat.solve(sat.conflicts + CONFLICTS_PER_SLICE)
            except OutOfConflicts:
                limit.spend(CONFLICTS_PER_SLICE * (1 + sat.top // VARIABLES_PER_UNIT_OF_WORK))
            else:
                return None if literals is None else {literal for literal in literals if literal > 0}

    def differ_from(self, unlike: Marks | None) -> None:
        """Require every later model to contradict one of the marks."""
        if unlike is not None:
            marked = [
                (joined, unlike[edge]) for edge, joined in self._edges.items() if unlike[edge] != UNDECIDED
            ]
            self.sat.add([joined if mark == FILLED else -joined for joined, mark in marked])

    def rooms(self, true: set[int]) -> list[Room]:
        """Read the rooms from a model's true variables."""
        rooms: list[Room] = []
        done: set[int] = set()
        for cell in self.joined:
            if cell not in done:
                rooms.append(tuple(self.spread(cell, self.tables.grid.neighbours, true)))
                done.update(rooms[-1])
        return rooms

    def spread(self, start: int, links: list[list[int]], true: set[int]) -> dict[int, int]:
        """Map each cell that a model joins to `start` along `links` to the cell before it on the way."""
        before = {start: start}
        queue = [start]
        for cell in queue:
            for other in links[cell]:
                if other not in before and self.joined[cell].get(other) in true:
                    before[other] = cell
                    queue.append(other)
        return before

    def _add_halves(self, candidates: Candidates, rooms: dict[int, int]) -> dict[int, set[int]]:
        """Use a half just if one of its rooms is used, and put each cell in exactly one half.

        Returns the variables of each cell's halves.
        """
        rooms_of: dict[frozenset[int], list[int]] = {}
        for serial, room in candidates.rooms.items():
            size = len(room) // 2
            rooms_of.setdefault(frozenset(room[:size]), []).append(rooms[serial])
            rooms_of.setdefault(frozenset(room[size:]), []).append(rooms[serial])
        halves: dict[int, set[int]] = {cell: set() for cell in candidates.holding}
        for half, used in self.sat.variables(rooms_of).items():
            self.deadline.check()
            self.sat.exactly_one([-used, *rooms_of[half]])
            for cell in half:
                halves[cell].add(used)
        for cell, options in halves.items():
            self.sat.exactly_one([*options, self.unlisted[cell]] if cell in self.unlisted else [*options])
        return halves

    def _add_edge(self, edge: int, both: set[int]) -> None:
        """Make the edge a join if one of `both` is used. Otherwise only unlisted cells may join across it."""
        tables, sat, joined = self.tables, self.sat, self._edges[edge]
        first, second = tables.grid.edge_cells[edge]
        sat.at_most([*both, -joined], 1)
        is_linked = second in tables.same_colour[first] + tables.other_colour[first]
        if is_linked and first in self.unlisted and second in self.unlisted:
            sat.add([*both, -joined, self.unlisted[first]])
            sat.add([*both, -joined, self.unlisted[second]])
        else:
            sat.add([*both, -joined])
        if tables.marks[edge] == CLEARED:
            sat.add([joined])

    # Of the four edges inside a square, never just one is a wall: the three joins would put both of its
    # sides in one room.
    #
    #     a | b
    #     c   d
    def _forbid_loose_ends(self) -> None:
        """Forbid a wall that ends in the middle of a room."""
        width = self.tables.grid.width
        for cell, edges in self.joined.items():
            opposite = self.joined.get(cell + width + 1, {})
            beside = [cell + 1, cell + width]
            if width > 1 and all(other in edges and other in opposite for other in beside):
                ring = [side[other] for side in (edges, opposite) for other in beside]
                for last in ring:
                    self.sat.add([joined if joined == last else -joined for joined in ring])
