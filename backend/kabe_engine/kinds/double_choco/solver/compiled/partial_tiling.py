"""A tiling under way, in which some cells have been given to rooms and each room has some spaces left."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from kabe_engine.kinds.double_choco.solver.compiled.fitting import zeros
from kabe_engine.kinds.double_choco.solver.compiled.narrowing import LiveSpace

NO_OWNER: Final = -1
"""The cell is undecided, and is to go to one of the rooms that there are."""
ANY_OWNER: Final = -2
"""The cell is undecided, and may also go to a room without a number that has no root yet."""


@final
class PartialRoom:
    """The spaces that are left for a root's room. It never changes, so tilings share it."""

    def __init__(self, root: i64, size: i64, spaces: list[LiveSpace], cells: i64) -> None:
        self.root: Final = root
        self.size: Final = size
        self.spaces: Final = spaces
        self.count: Final[i64] = len(spaces)
        holding, needing = zeros(cells), zeros(cells)
        for space in spaces:
            graph = space.graph
            for place in range(len(space.pairs)):
                cell, image = graph.cells[space.pairs[place]], graph.images[space.pairs[place]]
                holding[cell] += 1
                holding[image] += 1
                if place < space.needed:
                    needing[cell] += 1
                    needing[image] += 1
        self.holding: Final = holding
        """For each cell, this counts the spaces that hold it."""
        self.needing: Final = needing
        """For each cell, this counts the spaces that need it."""


@final
class PartialTiling:
    """A room is *used* once it owns its root. Until then, an earlier room of its number may take that."""

    def __init__(self, rooms: list[PartialRoom], owners: vec[i64]) -> None:
        self.rooms: Final = rooms
        self.owners: Final = owners
        """For each cell, this is the index of its room, or NO_OWNER or ANY_OWNER."""
        self.choices: i64 = 0
        """The number of ways to give an undecided cell to a room."""

    def copy(self) -> "PartialTiling":
        return PartialTiling(self.rooms.copy(), self.owners[:])

    def is_used(self, index: i64) -> bool:
        return self.owners[self.rooms[index].root] == index
