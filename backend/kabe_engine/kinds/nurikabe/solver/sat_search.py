"""Searching with a SAT solver, which is the one method that always finishes."""

from kabe_engine.core.bits import bit_indices
from kabe_engine.core.sat import Sat
from kabe_engine.kinds.nurikabe.solver.cuts import cuts
from kabe_engine.kinds.nurikabe.solver.encoding import Encoding
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition
from kabe_rules import Puzzle

Marks = tuple[int, int]
"""A set of land and a set of sea."""

CONFLICTS_PER_MODEL = 20
"""Reading and refuting a model takes about as long as this many conflicts."""


class SatSearch:
    """A search that asks SAT for a model, and adds clauses against it until one is a real solution."""

    def __init__(
        self,
        position: SolverPosition,
        puzzle: Puzzle,
        solver: type[Sat] = Sat,
        spare_perimeter: int | None = None,
    ) -> None:
        self._position = position
        self._clues = position.grid.bits(puzzle.clue_cells)
        self._cells = bit_indices(position.undecided)
        self._sat = Encoding(position, len(puzzle.clue_cells), solver, spare_perimeter).sat
        self._most_conflicts = 0

    def allow(self, conflicts: int) -> None:
        """Let the search meet this many more conflicts before it gives up."""
        self._most_conflicts = self._sat.conflicts + conflicts

    def find(self, unlike: Marks | None) -> int | None:
        """Return the land of a solution that contradicts one of the marks, or None if there is none.

        Raises OutOfConflicts.
        """
        if unlike:
            land, sea = unlike
            self._sat.add([*[-cell for cell in bit_indices(land)], *bit_indices(sea)])
        while (model := self._sat.solve(self._most_conflicts)) is not None:
            land = self._position.land | sum(1 << cell for cell in self._cells if model[cell - 1] > 0)
            faults = cuts(self._position, self._clues, land)
            if not faults:
                return land
            self._most_conflicts -= CONFLICTS_PER_MODEL
            for clause in faults:
                self._sat.add(clause)
        return None
