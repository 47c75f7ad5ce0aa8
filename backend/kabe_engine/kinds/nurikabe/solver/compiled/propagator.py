"""Following each change on the trail to its consequences, until nothing more follows."""

from typing import Final, final

from mypy_extensions import i64

from kabe_engine.kinds.nurikabe.solver.compiled.barriers import Barriers
from kabe_engine.kinds.nurikabe.solver.compiled.distances import Distances
from kabe_engine.kinds.nurikabe.solver.compiled.state import (
    CLAIMED,
    KIND,
    LAND,
    MARKED,
    SEA,
    SHIFT,
    UNDECIDED,
    UNLINKED,
    State,
)


@final
class Propagator:
    """Applies the deductions to a state, the cheapest first."""

    def __init__(self, state: State) -> None:
        self._state: Final = state
        self._followed: i64 = 0
        """How much of the trail has had its consequences drawn."""
        self._barriers: Final = Barriers(state)
        self._distances: Final = Distances(state)

    def settle(self, most_work: i64) -> bool:
        """Deduce until nothing follows or the state has failed. Returns False if the work ran out first."""
        state = self._state
        while not state.failed:
            if self._followed < state.trail.length:
                self._follow(state.trail.items[self._followed])
                self._followed += 1
            elif state.possible_gaps.length:
                self._barriers.keep_open(state.possible_gaps.take())
            elif state.work > most_work:
                return False
            elif state.changed_islands.length:
                self._distances.narrow(state.changed_islands.take())
            else:
                state.failed = not state.undecided and not self._barriers.is_sea_whole()
                break
        return True

    def undo(self, length: i64) -> None:
        """Go back to when the state was settled and its trail had this length."""
        self._state.undo(length)
        self._followed = length

    def _follow(self, entry: i64) -> None:
        state = self._state
        state.work += 2
        kind, subject = entry & KIND, entry >> SHIFT
        if kind == UNLINKED:
            cell = state.link_cell[subject]
            if state.mark[cell] == LAND:
                state.changed_islands.add(state.link_island[subject])
            self.count_reachers(cell)
        elif kind == CLAIMED:
            self._unlink_others(subject, state.claimant[subject])
            self._claim_sides(subject)
        elif kind == MARKED and state.mark[subject] == SEA:
            self._unlink_others(subject, 0)
            self._avoid_pools(subject)
            for step in state.sides:
                if state.mark[subject + step] == UNDECIDED:
                    state.possible_gaps.add(subject + step)
        elif kind == MARKED:
            self._barriers.add_land(subject)
            self.count_reachers(subject)
            self._claim_sides(subject)

    def count_reachers(self, cell: i64) -> None:
        """A cell that no island reaches is sea, and land that only one reaches belongs to it."""
        state = self._state
        if state.mark[cell] == SEA or state.reachers[cell] > 1:
            return
        if not state.reachers[cell]:
            state.set_sea(cell)
        elif state.mark[cell] == LAND:
            state.claim(cell, state.reacher_sum[cell])
        else:
            self._avoid_pools(cell)

    def _unlink_others(self, cell: i64, island: i64) -> None:
        state = self._state
        link = state.first_link[cell]
        while link:
            if state.link_island[link] != island and state.is_linked(link):
                state.unlink(link)
                state.changed_islands.add(state.link_island[link])
            link = state.next_link[link]

    def _claim_sides(self, cell: i64) -> None:
        state = self._state
        island = state.claimant[cell]
        if island and state.mark[cell] == LAND:
            state.changed_islands.add(island)
            for step in state.sides:
                state.claim(cell + step, island)

    def _avoid_pools(self, cell: i64) -> None:
        mark, stride = self._state.mark, self._state.stride
        for square in range(cell - 1, cell + 1):
            if mark[square] < LAND and mark[square + 1] < LAND:
                self._cover(square)
                self._cover(square - stride)

    def _cover(self, square: i64) -> None:
        """If only one cell of a square can be land, it is. An island that alone reaches it must go there."""
        state = self._state
        open_cells: i64 = 0
        last: i64 = 0
        island: i64 = 0
        for step in state.square:
            cell = square + step
            if state.mark[cell] >= LAND:
                return
            if state.mark[cell] == UNDECIDED:
                is_same = state.reachers[cell] == 1 and (not open_cells or state.reacher_sum[cell] == island)
                island = state.reacher_sum[cell] if is_same else i64(0)
                open_cells += 1
                last = cell
        if not open_cells:
            state.failed = True
        elif open_cells == 1:
            state.set_land(last)
        elif island and not state.coverer[square]:
            state.assign(square, island)
