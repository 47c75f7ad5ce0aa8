"""A Nurikabe in the making, as the shared search sees it."""

from random import Random
from typing import Self

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.nurikabe.generator.ambiguity import swappable_cells
from kabe_engine.kinds.nurikabe.generator.edits import legal_edit
from kabe_engine.kinds.nurikabe.generator.islands import Islands
from kabe_engine.kinds.nurikabe.solver import start_search
from kabe_engine.kinds.nurikabe.solver.tuning import PORTABLE
from kabe_engine.kinds.nurikabe.techniques import SPLITTERS, TECHNIQUES
from kabe_engine.kinds.nurikabe.techniques.analysis import Clues
from kabe_engine.kinds.nurikabe.techniques.geometry import surroundings
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.logic.technique import Marks, Methods
from kabe_engine.solver.protocol import Search
from kabe_rules import NO_CLUE, Board, Nurikabe


class Draft(Islands):
    """Islands with no pool left. `kabe_engine.generator.protocol.Draft` says what each method promises.

    A draft is not changed once it has been measured.
    """

    methods = Methods(TECHNIQUES, SPLITTERS)
    _misfit: int | None = None
    _faults: int | None = None

    @property
    def solution(self) -> Marks:
        return self.sea, self.land

    def puzzle(self) -> Nurikabe:
        grid = self.grid
        clues = [NO_CLUE] * (grid.width * grid.height)
        for clue, cells in self.islands.items():
            index = clue.bit_length() - 1
            clues[index - index // grid.stride] = cells.bit_count()
        return Nurikabe(grid.width, grid.height, clues)

    def position(self, known: int) -> NurikabePosition:
        clues = Clues(self.puzzle())
        return NurikabePosition(clues, known & self.sea, known & self.land | clues.cells)

    def search(self, board: Board, deadline: Deadline) -> Search:
        return start_search(self.puzzle(), board, deadline, PORTABLE)  # a seed means one puzzle anywhere

    def misfit(self) -> int:
        if self._misfit is None:
            self._misfit = self.style.misfit(self.islands)
        return self._misfit

    def faults(self) -> int:
        if self._faults is None:
            self._faults = self.style.faults(self.islands, self.land)
        return self._faults

    def edited(self, cells: int, random: Random) -> Self | None:
        return legal_edit(self, cells, random)

    def is_plainly_ambiguous(self, earlier: Self) -> bool:
        return bool(swappable_cells(self, self.land_near_changes(earlier)))

    def cells_at(self, slots: int) -> int:
        # A giant follows once the sea round it is found, so its cells would mislead the search.
        return slots & ~sum(self.style.giants(self.islands)) or slots

    def work_left(self, slots: int) -> int:
        return self.cells_at(slots).bit_count()

    def slots_near_changes(self, earlier: Self) -> int:
        return surroundings(self.grid, self.grid.grow(self.differences(earlier)))

    def slots_resting_on(self, slots: int) -> int:
        # A mark beside an island bears on how all of that island is finished.
        grid, land = self.grid, self.land
        return surroundings(grid, slots | grid.flood(grid.grow(slots) & land, land))
