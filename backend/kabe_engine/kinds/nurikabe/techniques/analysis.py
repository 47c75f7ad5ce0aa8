"""What the marks on a Nurikabe board amount to: islands, unclued land, seas, and each island's reach.

Sea is filled and land is cleared. Deductions and contradictions are both read off this analysis.
"""

from collections.abc import Iterable, Iterator
from typing import Self

from kabe_engine.core.bits import bit_grid
from kabe_engine.kinds.nurikabe.techniques.geometry import Group, LandChains, merged, touching
from kabe_engine.kinds.nurikabe.techniques.island import Island, need_of, reach_of
from kabe_engine.logic.technique import Position
from kabe_rules import UNKNOWN, Puzzle


class Clues:
    """The facts that follow from the puzzle alone, which all its positions share."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.grid = grid = bit_grid(puzzle.width, puzzle.height)
        self.cells = grid.bits(puzzle.clue_cells)
        self.between = touching(grid, self.cells)[1]
        """These cells touch two or more clues."""
        sizes = [puzzle.clues[cell] for cell in puzzle.clue_cells]
        self.sea_total = None if UNKNOWN in sizes else puzzle.grid.size - sum(sizes)
        """A solution has this many cells of sea. With a `?` clue the number is unknown."""

    def cell(self, cells: int) -> int:
        """Return the first of the cells, numbered as in `kabe_rules`."""
        index = (cells & -cells).bit_length() - 1
        return index - index // self.grid.stride


class NurikabeAnalysis(Position):
    """The marks of a position, and the groups of cells that they form.

    Each analysis takes over from the one before it whatever the new marks leave unchanged. A group's
    neighbourhood includes the group itself, and so do the unions of neighbourhoods below.
    """

    islands: list[Island]
    """The groups of land with a clue, in the order of the clues. Complete, enclosed ones are left out."""
    unclued_groups: list[Group]
    """The groups of land without a clue."""
    island_borders: int
    """The cells in the neighbourhood of an island."""
    shared_borders: int
    """The cells in the neighbourhoods of two or more islands."""
    unclued_land_borders: int
    """The cells in the neighbourhood of unclued land."""
    reach: int
    """The cells that at least one island can reach."""
    shared_reach: int
    """The cells that at least two islands can reach."""

    def __init__(self, clues: Clues, sea: int, land: int, earlier: "NurikabeAnalysis | None" = None) -> None:
        self.clues = clues
        self.puzzle = clues.puzzle
        self.grid = clues.grid
        self.filled = sea
        self.cleared = land
        self.undecided = clues.grid.all ^ sea ^ land
        self.islands = earlier.islands if earlier else []
        self.unclued_groups = earlier.unclued_groups if earlier else []
        self.unclued_land_borders = earlier.unclued_land_borders if earlier else 0
        self._seas: tuple[int, list[Group]] = earlier._seas if earlier else (0, [])
        self._sea_reach: tuple[int, int] = earlier._sea_reach if earlier else (0, 0)
        self._land_chains: LandChains | None = earlier._land_chains if earlier else None
        changed = sea ^ earlier.filled if earlier else sea
        added = land ^ earlier.cleared if earlier else land
        grown: list[Group] = []
        if added:
            for group in self._join_land(added):
                changed |= group[1]
                if group[0] & clues.cells:
                    grown.append(group)
                else:
                    self.unclued_groups.append(group)
            self.unclued_groups.sort()
            self.unclued_land_borders = 0
            for _, neighbourhood in self.unclued_groups:
                self.unclued_land_borders |= neighbourhood
        self._find_borders(grown)
        self._find_reaches(grown, changed)

    @classmethod
    def start(cls, puzzle: Puzzle) -> Self:
        clues = Clues(puzzle)
        return cls(clues, 0, clues.cells)

    def after(self, filled: int, cleared: int) -> Self:
        return type(self)(self.clues, self.filled | filled, self.cleared | cleared, self)

    def slot_bits(self, slots: Iterable[int]) -> int:
        return self.grid.bits(slots)

    def slots(self, bits: int) -> list[int]:
        return self.grid.cells(bits)

    def seas(self) -> list[Group]:
        """Return the connected groups of known sea."""
        known, seas = self._seas
        if added := self.filled ^ known:
            touched = [cells for cells, neighbourhood in seas if neighbourhood & added]
            seas = [sea for sea in seas if not sea[1] & added]
            seas += merged(self.grid, touched, added)
            seas.sort()
            self._seas = self.filled, seas
        return seas

    def sea_reach(self) -> int:
        """Return the cells that a path without land joins to the first cell of sea, if there is any sea."""
        land, sea_reach = self._sea_reach
        first = self.filled & -self.filled
        if land != self.cleared or not first & sea_reach:
            sea_reach = self.grid.flood(first, self.filled | self.undecided)
            self._sea_reach = self.cleared, sea_reach
        return sea_reach

    def land_chains(self) -> LandChains:
        """Return the chains of land, brought up to date with the marks."""
        if self._land_chains is None or self._land_chains.land != self.cleared:
            self._land_chains = LandChains(self.grid, self.cleared, self._land_chains)
        return self._land_chains

    def _join_land(self, added: int) -> Iterator[Group]:
        """Take out the islands and unclued groups that new land touches, and yield the groups they become."""
        touched = [island.cells for island in self.islands if island.neighbourhood & added]
        touched += [cells for cells, neighbourhood in self.unclued_groups if neighbourhood & added]
        self.islands = [island for island in self.islands if not island.neighbourhood & added]
        self.unclued_groups = [unclued for unclued in self.unclued_groups if not unclued[1] & added]
        return merged(self.grid, touched, added)

    def _find_borders(self, grown: list[Group]) -> None:
        """Set `island_borders` and `shared_borders`, counting the islands that have just grown."""
        island_borders = shared_borders = 0
        for island in self.islands:
            shared_borders |= island_borders & island.neighbourhood
            island_borders |= island.neighbourhood
        for _, neighbourhood in grown:
            shared_borders |= island_borders & neighbourhood
            island_borders |= neighbourhood
        self.island_borders, self.shared_borders = island_borders, shared_borders

    def _find_reaches(self, grown: list[Group], changed: int) -> None:
        """Work out the reach of each island that has grown or is near a changed cell, and keep the others."""
        islands = []
        for island in self.islands:
            if island.reach_neighbourhood & changed:
                if self._is_settled(island):
                    continue
                island = self._island(island.clue, island.size, (island.cells, island.neighbourhood), island)
            islands.append(island)
        if grown:
            for group in grown:
                clue = group[0] & self.clues.cells
                island = self._island(clue, self.puzzle.clues[self.clues.cell(clue)], group)
                if not self._is_settled(island):
                    islands.append(island)
            islands.sort(key=lambda island: island.clue)
        reach = shared_reach = 0
        for island in islands:
            shared_reach |= reach & island.reach
            reach |= island.reach
        self.islands, self.reach, self.shared_reach = islands, reach, shared_reach

    def _is_settled(self, island: Island) -> bool:
        """Tell whether the island is complete and enclosed, so that nothing more can follow from it."""
        return not (island.need or island.neighbourhood & self.undecided or island.clue.bit_count() > 1)

    def _island(self, clue: int, size: int, group: Group, known: Island | None = None) -> Island:
        """Build an island with its present reach. If that is unchanged, return `known` with all it has
        cached.
        """
        cells, neighbourhood = group
        free = self.undecided & ~(self.island_borders ^ neighbourhood | self.shared_borders)
        need = known.need if known else need_of(self.grid, size, cells)
        reach = reach_of(self.grid, cells, need, free, self.unclued_groups, self.unclued_land_borders)
        if known and reach == known.reach and reach & self.cleared == known.land:
            return known
        return Island(self.grid, clue, size, group, reach, self.cleared)
