"""Keeping the sea connected, by watching for barriers that close into loops. `sea` draws the patterns."""

from typing import Final, final

from mypy_extensions import i64

from kabe_engine.kinds.nurikabe.solver.compiled.arrays import Flags, Stack, filled
from kabe_engine.kinds.nurikabe.solver.compiled.state import LAND, NO_BARRIER, SEA, UNDECIDED, State


@final
class Barriers:
    """The deductions about barriers. Each looks only round the land that has changed."""

    def __init__(self, state: State) -> None:
        self._state: Final = state
        self._seen: Final = Flags(len(state.mark))
        self._flooded: Final = Stack(len(state.mark))
        self._openings: Final = filled(4, 0)
        self._walls: Final = filled(4, 0)
        """Going round a cell, each opening is an open side, and is followed by the barrier in `_walls`."""
        self._count: i64 = 0

    def add_land(self, cell: i64) -> None:
        """Join new land to the barriers round it. If that closes a loop, a side without sea is land."""
        state = self._state
        if self._closes_loop(cell):
            if self._parts_sea(cell):
                state.failed = True
                return
            for opening in range(self._count if state.sea else i64(0)):
                if not self._finds_sea(self._openings[opening], cell):
                    for place in range(self._flooded.length):
                        state.set_land(self._flooded.items[place])
        state.barrier[cell] = cell
        state.next_in_barrier[cell] = cell
        for step in state.sides:
            state.review_reachers(cell + step)
        for step in state.ring:
            small, large = state.barrier[cell], state.barrier[cell + step]
            if large != NO_BARRIER and large != small:
                if state.barrier_size[small] > state.barrier_size[large]:
                    small, large = large, small
                self._review_round(small)
                state.merge(small, large)

    def keep_open(self, cell: i64) -> None:
        """Mark the cell as sea if land there would split the sea."""
        if self._state.mark[cell] == UNDECIDED and self._closes_loop(cell) and self._parts_sea(cell):
            self._state.set_sea(cell)

    def is_sea_whole(self) -> bool:
        """Check a finished board, since a loop that closed before there was any sea went unnoticed."""
        state = self._state
        self._seen.clear()
        self._flooded.length = 0
        for cell in range(len(state.mark)):
            if state.mark[cell] == SEA:
                self._flood(cell, False)
                break
        return self._flooded.length == state.sea

    def _review_round(self, barrier: i64) -> None:
        """Have the cells and islands beside a barrier looked at again, as it is about to join another."""
        state, cell = self._state, barrier
        while True:
            state.work += 4
            if state.claimant[cell]:
                state.changed_islands.add(state.claimant[cell])
            for step in state.ring:
                if state.mark[cell + step] == UNDECIDED:
                    state.possible_gaps.add(cell + step)
                    state.review_reachers(cell + step)
            cell = state.next_in_barrier[cell]
            if cell == barrier:
                return

    def _closes_loop(self, cell: i64) -> bool:
        """List the cell's openings and walls, and tell whether one barrier forms two of the walls."""
        state = self._state
        state.work += 2
        self._count = 0
        turn: i64
        for turn in range(0, 8, 2):
            if state.barrier[cell + state.ring[turn]] == NO_BARRIER:
                wall = state.barrier[cell + state.ring[turn + 1]]
                if wall == NO_BARRIER:
                    wall = state.barrier[cell + state.ring[turn + 2 & 7]]
                if wall != NO_BARRIER:
                    self._openings[self._count] = cell + state.ring[turn]
                    self._walls[self._count] = wall
                    self._count += 1
        for last in range(1, self._count):
            for first in range(last):
                if self._walls[first] == self._walls[last]:
                    return True
        return False

    def _parts_sea(self, cell: i64) -> bool:
        """Tell whether a loop that `_closes_loop` found has sea both inside and outside."""
        with_sea: i64 = 0
        for opening in range(self._count):
            if self._finds_sea(self._openings[opening], cell):
                with_sea |= 1 << opening
        for last in range(1, self._count):
            for first in range(last):
                inside = (2 << last) - (2 << first)
                if self._walls[first] == self._walls[last] and with_sea & inside and with_sea & ~inside:
                    return True
        return False

    def _finds_sea(self, start: i64, closed: i64) -> bool:
        """Search for sea without passing the closed cell. If there is none, `_flooded` has the area."""
        self._seen.clear()
        self._seen.add(closed)
        self._flooded.length = 0
        return self._state.mark[start] < LAND and self._flood(start, True)

    def _flood(self, start: i64, stop_at_sea: bool) -> bool:
        state, flooded, seen = self._state, self._flooded, self._seen
        seen.add(start)
        flooded.push(start)
        done: i64 = 0
        while done < flooded.length:
            cell = flooded.items[done]
            done += 1
            if stop_at_sea and state.mark[cell] == SEA:
                return True
            state.work += 1
            for step in state.sides:
                if state.mark[cell + step] < LAND and not seen.has(cell + step):
                    seen.add(cell + step)
                    flooded.push(cell + step)
        return False
