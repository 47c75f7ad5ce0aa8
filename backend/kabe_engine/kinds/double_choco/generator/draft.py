"""A Double Choco in the making, as the shared search sees it."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.clue_plan import random_cell
from kabe_engine.generator.limits import count_faults
from kabe_engine.kinds.double_choco.generator.measures import Look, half_size
from kabe_engine.kinds.double_choco.generator.style import Style
from kabe_engine.kinds.double_choco.generator.tiler import Tiler
from kabe_engine.kinds.double_choco.solver import start_search
from kabe_engine.kinds.double_choco.techniques import SPLITTERS, TECHNIQUES
from kabe_engine.kinds.double_choco.techniques.edges import EdgeGrid
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.logic.technique import Marks, Methods
from kabe_engine.solver.protocol import Search
from kabe_rules import NO_CLUE, Board, DoubleChoco

RELAID_CELLS = (8, 26)
"""An edit lays rooms afresh over about so many cells."""
CLUE_EDIT_CHANCE = 0.5
MORE_ONES_CHANCE = 0.15


@dataclass(frozen=True)
class Draft:
    """Rooms that cover the board, with their colours and clues, as bit sets. A draft never changes.

    `kabe_engine.generator.protocol.Draft` says what the methods that it names promise.
    """

    style: Style
    rooms: tuple[int, ...]
    gray: int
    clued: int
    patch: int = 0
    """The cells of an expert's hard patch. Edits leave them alone, and the search need not decide them."""

    @property
    def grid(self) -> EdgeGrid:
        return self.style.grid

    @property
    def methods(self) -> Methods:
        return Methods(TECHNIQUES, SPLITTERS)

    @cached_property
    def solution(self) -> Marks:
        joins = sum(map(self.grid.inside, self.rooms))
        return self.grid.edges ^ joins, joins

    @cached_property
    def sites(self) -> int:
        """The cells that can show a clue, because the theme allows their room's number and their images'."""
        plan = self.style.plan
        barred = sum(room for room in self.rooms if half_size(room) not in plan.values) if plan.values else 0
        return plan.sites & ~plan.with_images(barred)

    def puzzle(self) -> DoubleChoco:
        grid = self.grid
        clues, gray = [NO_CLUE] * (grid.width * grid.height), [0] * (grid.width * grid.height)
        for room in self.rooms_at(self.clued):
            for cell in grid.cells(room & self.clued):
                clues[cell] = half_size(room)
        for cell in grid.cells(self.gray):
            gray[cell] = 1
        return DoubleChoco(grid.width, grid.height, clues, gray)

    def position(self, known: int) -> ChocoPosition:
        start = ChocoPosition.start(self.puzzle())
        return start.after(known & self.solution[0], known & self.solution[1]) if known else start

    def search(self, board: Board, deadline: Deadline) -> Search:
        return start_search(self.puzzle(), board, deadline)

    def misfit(self) -> int:
        if not self.style.plan.pinned:
            return 0
        return sum((room & self.style.barred_cells(half_size(room))).bit_count() for room in self.rooms)

    def faults(self) -> int:
        return self._faults

    @cached_property
    def _faults(self) -> int:
        return count_faults(self.style.limits, Look(self.grid, self.rooms, self.gray, self.clued))

    def edited(self, cells: int, random: Random) -> Self | None:
        # While every cell has a clue, the rooms alone are being made solvable.
        if self.clued != self.sites and random.random() < CLUE_EDIT_CHANCE:
            return self._reclued(random_cell(cells, random), random)
        return self.relaid(random_cell(cells, random), random)

    def is_plainly_ambiguous(self, earlier: Self) -> bool:
        """Look for two rooms of 1s side by side in a chequered square, which could as well lie across."""
        grid, white = self.grid, self.grid.all ^ self.gray
        ones = {room for room in self.rooms if half_size(room) == 1}
        for room in ones:
            beside = room << (grid.stride if room & room >> 1 else 1)
            if beside in ones and grid.grow(room & white) & beside & self.gray:
                return True
        return False

    def cells_at(self, slots: int) -> int:
        return self.grid.ends(slots) & ~self.patch

    def work_left(self, slots: int) -> int:
        # Edges count too, or a first wall between undecided cells would seem to be no progress.
        return self.cells_at(slots).bit_count() // 2 + (slots & ~self.grid.touching(self.patch)).bit_count()

    def slots_near_changes(self, earlier: Self) -> int:
        changed = sum(set(self.rooms) - set(earlier.rooms)) | self.gray ^ earlier.gray
        # A further clue spoils no deduction.
        changed |= sum(self.rooms_at(earlier.clued & ~self.clued))
        return self.grid.touching(self.grid.grow(changed))

    def slots_resting_on(self, slots: int) -> int:
        return self.grid.touching(self.grid.grow(self.grid.ends(slots)))

    def rooms_at(self, cells: int) -> list[int]:
        return [room for room in self.rooms if room & cells]

    def with_clues(self, cells: int) -> Self:
        return replace(self, clued=self.clued | self.style.plan.with_images(cells & self.sites))

    def without_clues(self, cells: int) -> Self:
        plan = self.style.plan
        return replace(self, clued=self.clued & ~plan.with_images(cells) | plan.pinned)

    def relaid(self, cell: int, random: Random) -> Self | None:
        """Lay the rooms round a cell afresh. The clues stay where they are, if the theme allows that."""
        grid, size = self.grid, random.randint(*RELAID_CELLS)
        if cell & self.patch:
            return None
        (hole,) = self.rooms_at(cell)
        while beside := grid.border(hole) & ~self.patch:
            hole |= self.rooms_at(random_cell(beside & grid.grow(grid.grow(cell)) or beside, random))[0]
            if hole.bit_count() >= size:
                break
        colours = self.style.colours
        if colours.symmetries:
            colours = colours.with_colours(grid.all & ~hole & ~self.gray, self.gray & ~hole)
        halves = Tiler(self.style, random).cover(hole, colours, self._most_ones_in(hole, random))
        if not halves:
            return None
        rooms = (*(room for room in self.rooms if not room & hole), *map(sum, halves))
        laid = replace(self, rooms=rooms, gray=self.gray & ~hole | sum(gray for _, gray in halves))
        if laid.gray == self.gray and set(rooms) == set(self.rooms):
            return None
        return laid.without_clues(self.clued & ~laid.sites)

    def _most_ones_in(self, hole: int, random: Random) -> float:
        """Mostly forbid further 1s once there are enough, since they fit any gap and would pile up."""
        ones = [room for room in self.rooms if half_size(room) == 1]
        if len(ones) < self.style.most_ones or random.random() < MORE_ONES_CHANCE:
            return math.inf
        return sum(bool(room & hole) for room in ones)

    def _reclued(self, cell: int, random: Random) -> Self | None:
        """Add a clue on the cell, or take away one that is near, or both."""
        grid = self.grid
        near = self.clued & (self.rooms_at(cell)[0] | grid.grow(grid.grow(cell)))
        adds, removes = random.choice(((True, False), (False, True), (True, True), (True, True)))
        draft = self.without_clues(random_cell(near, random)) if removes and near else self
        draft = draft.with_clues(cell) if adds else draft
        return draft if draft.clued != self.clued else None
