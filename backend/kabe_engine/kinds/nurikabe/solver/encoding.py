"""What is still open in a position, as SAT clauses.

The variable of a cell is its index, and is true for land. Each unfinished island has a literal for each cell
in its reach, true if it owns the cell. That the sea and each island are connected is only partly said here;
see `connection`.
"""

from collections import defaultdict

from kabe_engine.core.bits import bit_indices
from kabe_engine.core.sat import Sat
from kabe_engine.core.squares import squares_meeting
from kabe_engine.kinds.nurikabe.solver.connection import (
    add_land_arrows,
    add_layers,
    add_sea_arrows,
    suits_layers,
)
from kabe_engine.kinds.nurikabe.solver.counting import add_counts
from kabe_engine.kinds.nurikabe.solver.island import Island, Shapes
from kabe_engine.kinds.nurikabe.solver.perimeters import Owns, limit_perimeters
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition
from kabe_rules import UNKNOWN


class Encoding:
    """Making an encoding adds all of a position's clauses to a new solver, which is then in `sat`."""

    def __init__(
        self, position: SolverPosition, clue_count: int, solver: type[Sat], spare_perimeter: int | None
    ) -> None:
        self._position = position
        self._grid = position.grid
        self._undecided = position.undecided
        self._owners: defaultdict[int, list[int]] = defaultdict(list)
        self._unlayered = 0
        self._rim_steps = position.grid.rim_steps()
        self.sat = solver(position.work.deadline, position.grid.frame.bit_length())

        reached = self._contested = position.outside_reach
        for island in position.islands:
            self._contested |= reached & island.reach
            reached |= island.reach
        self._add_cells()
        implied = add_counts(self.sat, position, clue_count)
        unknowns = [island for island in position.islands if island.size == UNKNOWN]
        merged = len(unknowns) > position.tuning.most_unknown_islands
        if merged:
            self._add_merged(unknowns)
        owners = []
        for island in position.islands:
            if not (merged and island.size == UNKNOWN):
                owners.append(owns := self._owns(island.reach, island.claim))
                self._add_island(island, owns, counted=island.size != UNKNOWN and island is not implied)
        if spare_perimeter is not None:
            limit_perimeters(self.sat, position, owners, spare_perimeter)
        self._add_one_owner_each()
        add_sea_arrows(self.sat, position)
        add_land_arrows(self.sat, position, self._unlayered)

    def _add_cells(self) -> None:
        """Fix the known cells, and forbid pools."""
        grid, land, sea, add = self._grid, self._position.land, self._position.sea, self.sat.add
        for cell in bit_indices(land):
            add([cell])
        for cell in bit_indices((sea | grid.frame) & ~1):
            add([-cell])
        for cell in bit_indices(grid.squares & ~squares_meeting(grid, land | self._position.outside_reach)):
            add([cell, cell + 1, cell + grid.stride, cell + grid.stride + 1])

    def _add_one_owner_each(self) -> None:
        """Give each cell of land that several islands reach exactly one owner."""
        outside_reach = set(bit_indices(self._position.outside_reach))
        for cell, owners in self._owners.items():
            if cell not in outside_reach:
                self.sat.add([-cell, *owners])
            self.sat.at_most(owners, 1)

    def _owns(self, reach: int, claim: int) -> Owns:
        """Make an island's literals.

        Where no other island reaches, owning a cell just means that it is land.
        """
        self._position.work.deadline.check()
        contested = reach & self._contested & ~claim
        owns = {cell: cell for cell in bit_indices(reach ^ contested)}
        for cell in bit_indices(contested):
            owns[cell] = literal = self.sat.variable()
            self._owners[cell].append(literal)
            self.sat.add([-literal, cell])
        return owns

    def _add_island(self, island: Island, owns: Owns, counted: bool) -> None:
        """Describe an island by its shapes if they are few, and otherwise by its size and connectedness."""
        if island.shapes and island.shape_count <= self._position.tuning.list_for_sat:
            self._add_shapes(island, island.shapes, owns)
            return
        self._add_growth(island.reach, island.body, owns)
        self._add_no_loops(owns)
        if counted:
            missing = island.size - island.owned.bit_count()
            self.sat.exactly([owns[cell] for cell in bit_indices(island.reach ^ island.owned)], missing)
        if suits_layers(self._position, island):
            add_layers(self.sat, self._grid, island, owns)
        else:
            self._unlayered |= island.reach

    def _add_merged(self, islands: list[Island]) -> None:
        """Treat many `?` islands as one owner. Otherwise each would need a variable in almost every cell."""
        reach = bodies = claim = 0
        for island in islands:
            reach |= island.reach
            bodies |= island.body
            claim |= island.claim
        self._add_growth(reach, bodies, self._owns(reach, claim))
        self._unlayered |= reach

    def _add_shapes(self, island: Island, shapes: Shapes, owns: Owns) -> None:
        """Make the island take one of its shapes, with sea all round it, and own nothing else."""
        add, (members, base, span) = self.sat.add, shapes
        optional = (island.reach ^ island.owned) >> base
        undecided = self._undecided >> base & (1 << span) - 1
        covering = {cell: [-owns[base + cell]] for cell in bit_indices(optional)}
        choices = [self.sat.variable() for _ in members]
        for chosen, shape in zip(choices, members, strict=True):
            for cell in bit_indices(shape & optional):
                add([-chosen, owns[base + cell]])
                covering[cell].append(chosen)
            for cell in bit_indices((shape ^ shape >> span) & undecided):
                add([-chosen, -base - cell])
        add(choices)
        for clause in covering.values():
            add(clause)

    def _add_growth(self, reach: int, body: int, owns: Owns) -> None:
        """Make land next to the island belong to it, and give each of its cells a neighbour in it."""
        grid, add = self._grid, self.sat.add
        not_sea = set(bit_indices(grid.grow(reach) & ~self._position.sea))
        for cell, literal in owns.items():
            for side in grid.sides(cell):
                if side in not_sea and owns.get(side) != side:
                    add([-literal, -side, owns[side]] if side in owns else [-literal, -side])
        for cell in bit_indices(reach ^ body):
            add([-owns[cell], *[owns[side] for side in grid.sides(cell) if side in owns]])

    # An island would split the sea if it met itself at just a corner, or met the rim in two stretches.
    #
    #     . . #
    #     . # .      The middle cell is cut off from the sea at the top right.
    #     . . .
    def _add_no_loops(self, owns: Owns) -> None:
        """Keep the island from closing a loop round a part of the sea."""
        sat, stride = self.sat, self._grid.stride
        for cell, literal in owns.items():
            for beside in (cell - 1, cell + 1):
                if opposite := owns.get(beside + stride):
                    sat.add([-literal, -opposite, *[owns[c] for c in (beside, cell + stride) if c in owns]])
        starts = []
        for before, cell in self._rim_steps:
            if cell in owns:
                starts.append(start := sat.variable())
                sat.add([-owns[cell], start, owns[before]] if before in owns else [-owns[cell], start])
        sat.at_most(starts, 1)
