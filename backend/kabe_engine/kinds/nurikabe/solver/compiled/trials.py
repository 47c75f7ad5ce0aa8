"""Trying cells as land and as sea, which `lookahead` explains."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from kabe_engine.kinds.nurikabe.solver.compiled.activity import Activity
from kabe_engine.kinds.nurikabe.solver.compiled.arrays import Flags, Queue, Stack, filled
from kabe_engine.kinds.nurikabe.solver.compiled.propagator import Propagator
from kabe_engine.kinds.nurikabe.solver.compiled.state import (
    FRAME,
    KIND,
    LAND,
    MARKED,
    SEA,
    SHIFT,
    UNDECIDED,
    UNLINKED,
    State,
)

WORK_BETWEEN_CHECKS: Final = 2_000


@final
class Trials:
    """Makes the marks that trials prove, and notes each solution that they come upon."""

    def __init__(self, state: State, activity: Activity, check_deadline: Callable[[], None]) -> None:
        cells = len(state.mark)
        self._state: Final = state
        self._activity: Final = activity
        self._propagator: Final = Propagator(state)
        self._check_deadline: Final = check_deadline
        self._next_check: i64 = WORK_BETWEEN_CHECKS
        self.solutions: Final[list[list[int]]] = []
        self.give_up: i64 = 0
        """Trials stop when the state's work reaches this."""
        self._patience: i64 = 0
        self._harmless: Final = Flags(4 * cells)
        """Marks that followed from a trial which did not fail, and so would not fail either."""
        self._after_land: Final = Flags(4 * cells)
        self._agreed: Final = Stack(cells)
        self.islands: Final = Queue(len(state.clue))
        """The islands whose exits are yet to be tried."""
        self.consequences: Final = filled(cells, 1)
        """For each cell, the product of how many changes its two trials last led to."""
        self.gentler_mark: Final = filled(cells, LAND)
        """For each cell, the mark that led to fewer changes, and so is likelier to hold."""
        for cell in range(cells):
            if state.mark[cell] == UNDECIDED:
                self._propagator.count_reachers(cell)

    def marks(self) -> list[int]:
        """Return the state's marks, row by row."""
        return [mark for mark in self._state.mark if mark != FRAME]

    def deduce(self, patience: i64) -> None:
        """Make trials until none proves anything, or until this much work in a row has decided nothing."""
        state = self._state
        self.settle()
        self._patience = patience
        self.give_up = state.work + patience
        since: i64 = 0
        while not state.failed and since < state.trail.length and self.may_go_on():
            self.try_exits(since)
            since = state.trail.length
            if not state.failed:
                self._try_all()
        self._patience = 0

    def may_go_on(self) -> bool:
        return self._state.work < self.give_up and len(self.solutions) < 2

    def settle(self) -> None:
        """Settle the state. A solution is noted, and then counts as a failure so that the search goes on."""
        state = self._state
        while not self._propagator.settle(self._next_check):
            self._check_deadline()
            self._next_check = state.work + WORK_BETWEEN_CHECKS
        if not state.failed and not state.undecided:
            solution = self.marks()
            if solution not in self.solutions:
                self.solutions.append(solution)
            state.failed = True

    def undo(self, length: i64) -> None:
        self._propagator.undo(length)

    def set(self, cell: i64, mark: i64) -> None:
        if mark == LAND:
            self._state.set_land(cell)
        else:
            self._state.set_sea(cell)

    def try_exits(self, since: i64) -> None:
        """Try the exits of each island that has changed since the trail had this length, until none has."""
        state = self._state
        self._harmless.clear()
        while not state.failed and self.may_go_on():
            while since < state.trail.length:
                entry = state.trail.items[since]
                since += 1
                if entry & KIND == UNLINKED:
                    self.islands.add(state.link_island[entry >> SHIFT])
                elif entry & KIND == MARKED:
                    self.islands.add(state.claimant[entry >> SHIFT])
            if not self.islands.length:
                break
            island = self.islands.take()
            # A trial reorders the island's links, so they are read in their first order.
            link = state.links_start[island]
            while state.link_island[link] == island != 0 and not state.failed:
                cell = state.link_cell[link]
                if state.mark[cell] == UNDECIDED and state.claimant[cell] == island:
                    self._try_both(cell)
                link += 1
        self.islands.clear()

    def _try_all(self) -> None:
        """Try each cell that is near a marked one."""
        state = self._state
        self._harmless.clear()
        for cell in range(len(state.mark)):
            if state.mark[cell] == UNDECIDED and self._is_near_mark(cell):
                self._try_both(cell)
                if state.failed or not self.may_go_on():
                    return

    def _is_near_mark(self, cell: i64) -> bool:
        state = self._state
        for step in state.ring:  # noqa: SIM110 (mypyc compiles a loop better than `any`)
            if state.mark[cell + step] != UNDECIDED:
                return True
        return False

    def _try_both(self, cell: i64) -> None:
        """If one mark fails, make the other. If neither does, make the marks that follow from both."""
        state = self._state
        self._after_land.clear()
        self._agreed.length = 0
        as_land = self._try(cell, LAND)
        as_sea = self._try(cell, SEA) if as_land else i64(1)
        if not as_land or not as_sea:
            self.set(cell, LAND if as_land else SEA)
        elif not self._agreed.length:
            self.consequences[cell] = as_land * as_sea
            self.gentler_mark[cell] = LAND if as_land < as_sea else SEA
            return
        else:
            for place in range(self._agreed.length):
                self.set(self._agreed.items[place] >> 2, self._agreed.items[place] & 3)
        island = state.claimant[cell]
        self.settle()
        self._harmless.clear()
        self.give_up = max(self.give_up, state.work + self._patience)
        if state.failed:
            self._activity.blame(island)

    def _try(self, cell: i64, mark: i64) -> i64:
        """Suppose a mark, and return the number of changes that follow, or 0 if it fails."""
        state = self._state
        if self._harmless.has(cell << 2 | mark):
            return 1
        start = state.trail.length
        self.set(cell, mark)
        self.settle()
        changes = i64(0) if state.failed else state.trail.length - start
        for place in range(start, start + changes):
            entry = state.trail.items[place]
            if entry & KIND == MARKED:
                made = entry >> SHIFT << 2 | state.mark[entry >> SHIFT]
                self._harmless.add(made)
                if mark == LAND:
                    self._after_land.add(made)
                elif self._after_land.has(made):
                    self._agreed.push(made)
        self.undo(start)
        return changes
