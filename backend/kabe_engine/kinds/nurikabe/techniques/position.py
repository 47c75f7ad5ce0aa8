"""A Nurikabe position: sea is filled, land is cleared."""

from collections.abc import Iterable, Iterator
from typing import Self

from kabe_engine.core.bits import bit_grid, single_bits
from kabe_engine.kinds.nurikabe.techniques.contradictions import first_fault
from kabe_engine.kinds.nurikabe.techniques.geometry import Barriers, Group, merged, surroundings, touching
from kabe_engine.kinds.nurikabe.techniques.island import Island, need_of, reach_of
from kabe_engine.logic.technique import Account, Position
from kabe_rules import UNKNOWN, Puzzle


class Clues:
    """What follows from the puzzle alone."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.grid = grid = bit_grid(puzzle.width, puzzle.height)
        self.cells = grid.bits(puzzle.clue_cells)
        self.between = touching(grid, self.cells)[1]
        sizes = [puzzle.clues[cell] for cell in puzzle.clue_cells]
        self.sea_total = None if UNKNOWN in sizes else puzzle.grid.size - sum(sizes)

    def cell(self, cells: int) -> int:
        """The first of the cells, numbered as in `kabe_rules`."""
        index = (cells & -cells).bit_length() - 1
        return index - index // self.grid.stride


class NurikabePosition(Position):
    """The marks, and the groups that they form. Each chart takes over from the last what has not changed.

    islands: land with a clue, in the order of the clues; those complete and closed are left out.
    strays:  land without a clue.
    coasts, straits: the islands' halos, and the cells in two or more of those.
    shores:  the strays' halos.
    reach, contested: the cells in at least one island's reach, and those in at least two.
    harms:   for each island shape tried so far, the `Fault.harm` of drawing it, if any.
    """

    def __init__(self, clues: Clues, sea: int, land: int, earlier: "NurikabePosition | None" = None) -> None:
        self.clues = clues
        self.puzzle = clues.puzzle
        self.grid = clues.grid
        self.filled = sea
        self.cleared = land
        self.undecided = clues.grid.all ^ sea ^ land
        self.islands: list[Island] = earlier.islands if earlier else []
        self.strays: list[Group] = earlier.strays if earlier else []
        self.shores: int = earlier.shores if earlier else 0
        self._seas: tuple[int, list[Group]] = earlier._seas if earlier else (0, [])
        self._waters: tuple[int, int] = earlier._waters if earlier else (0, 0)
        self._barriers: Barriers | None = earlier._barriers if earlier else None
        self.harms: dict[int, str | None] = {}
        changed = sea ^ earlier.filled if earlier else sea
        added = land ^ earlier.cleared if earlier else land
        grown: list[Group] = []
        if added:
            for group in self._join_land(added):
                changed |= group[1]
                if group[0] & clues.cells:
                    grown.append(group)
                else:
                    self.strays.append(group)
            self.strays.sort()
            self.shores = 0
            for _, halo in self.strays:
                self.shores |= halo
        self._survey_coasts(grown)
        self._survey_reaches(grown, changed)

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

    def contradiction(self) -> Account | None:
        fault = first_fault(self)
        return fault.account if fault else None

    def guesses(self) -> Iterator[tuple[int, int]]:
        """The exits of islands, those nearest to completion first; then other cells beside a mark."""
        fringes = [island.halo for island in sorted(self.islands, key=lambda island: island.need)]
        fringes += [self.shores, surroundings(self.grid, self.filled | self.cleared)]
        untried = self.undecided
        for fringe in fringes:
            for cell in single_bits(fringe & untried):
                yield 0, cell
                yield cell, 0
            untried &= ~fringe

    def phrase(self, filled: int, cleared: int) -> str:
        place = self.puzzle.grid.place(self.clues.cell(filled | cleared))
        return f"the cell at {place} is {'sea' if filled else 'land'}"

    def seas(self) -> list[Group]:
        """The groups of known sea."""
        known, seas = self._seas
        if added := self.filled ^ known:
            touched = [cells for cells, halo in seas if halo & added]
            seas = [sea for sea in seas if not sea[1] & added]
            seas += merged(self.grid, touched, added)
            seas.sort()
            self._seas = self.filled, seas
        return seas

    def waters(self) -> int:
        """The cells with a land-free path to the first cell of sea; none if no sea is known."""
        land, waters = self._waters
        first = self.filled & -self.filled
        if land != self.cleared or not first & waters:
            waters = self.grid.flood(first, self.filled | self.undecided)
            self._waters = self.cleared, waters
        return waters

    def barriers(self) -> Barriers:
        if self._barriers is None or self._barriers.land != self.cleared:
            self._barriers = Barriers(self.grid, self.cleared, self._barriers)
        return self._barriers

    def _join_land(self, added: int) -> Iterator[Group]:
        """Take out the islands and strays that new land touches, and give the groups that they become."""
        touched = [island.cells for island in self.islands if island.halo & added]
        touched += [cells for cells, halo in self.strays if halo & added]
        self.islands = [island for island in self.islands if not island.halo & added]
        self.strays = [stray for stray in self.strays if not stray[1] & added]
        return merged(self.grid, touched, added)

    def _survey_coasts(self, grown: list[Group]) -> None:
        coasts = straits = 0
        for island in self.islands:
            straits |= coasts & island.halo
            coasts |= island.halo
        for _, halo in grown:
            straits |= coasts & halo
            coasts |= halo
        self.coasts, self.straits = coasts, straits

    def _survey_reaches(self, grown: list[Group], changed: int) -> None:
        islands = []
        for island in self.islands:
            if island.horizon & changed:
                if self._is_settled(island):
                    continue
                island = self._island(island.clue, island.size, (island.cells, island.halo), island)
            islands.append(island)
        if grown:
            for group in grown:
                clue = group[0] & self.clues.cells
                island = self._island(clue, self.puzzle.clues[self.clues.cell(clue)], group)
                if not self._is_settled(island):
                    islands.append(island)
            islands.sort(key=lambda island: island.clue)
        reach = contested = 0
        for island in islands:
            contested |= reach & island.reach
            reach |= island.reach
        self.islands, self.reach, self.contested = islands, reach, contested

    def _is_settled(self, island: Island) -> bool:
        return not (island.need or island.halo & self.undecided or island.clue.bit_count() > 1)

    def _island(self, clue: int, size: int, group: Group, known: Island | None = None) -> Island:
        cells, halo = group
        free = self.undecided & ~(self.coasts ^ halo | self.straits)
        need = known.need if known else need_of(self.grid, size, cells)
        reach = reach_of(self.grid, cells, need, free, self.strays, self.shores)
        if known and reach == known.reach and reach & self.cleared == known.land:
            return known
        return Island(self.grid, clue, size, group, reach, self.cleared)
