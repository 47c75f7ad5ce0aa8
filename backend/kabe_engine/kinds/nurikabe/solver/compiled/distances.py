"""Narrowing an island's reach by distances. `reach` draws the patterns."""

from typing import Final, final

from mypy_extensions import i64

from kabe_engine.kinds.nurikabe.solver.compiled.arrays import Flags, Stack, filled
from kabe_engine.kinds.nurikabe.solver.compiled.state import FRAME, LAND, RIM_BARRIER, State

FAR: Final = 1 << 30


@final
class Distances:
    """The deductions from how far each cell lies from an island's body."""

    def __init__(self, state: State) -> None:
        cells = len(state.mark)
        self._state: Final = state
        self._allowed: Final = Flags(cells)
        self._reached: Final = Flags(cells)
        self._order: Final = Stack(cells)
        """The cells that were reached, nearest first."""
        self._distance: Final = filled(cells, 0)
        self._near_target: Final = Flags(cells)
        self._from_target: Final = Stack(cells)
        self._target_distance: Final = filled(cells, 0)
        self._avoids_rim = False

    def narrow(self, island: i64) -> None:
        """Remove what the island cannot get to, and mark what it cannot do without."""
        state, size = self._state, self._state.size[island]
        owned = self._allow_reach(island)
        body = self._find_body(island)
        missing = state.unknown_steps if size < 0 else size - body
        if owned > size > 0 or missing < 0:
            state.failed = True
            return
        self._spread(island, missing)
        if size > 0 and (owned > body or state.first_square[island]):
            self._limit_detour(island, missing)
        for place in range(state.links_end[island] - 1, state.links_start[island] - 1, -1):
            link = state.links.items[place]
            if not self._reached.has(state.link_cell[link]):
                state.unlink(link)
        count = state.links_end[island] - state.links_start[island]
        if count < size:
            state.failed = True
        else:
            self._take_needed(island, owned, count == size)

    def _allow_reach(self, island: i64) -> i64:
        """Flag the island's reach, and count the land that it owns."""
        state = self._state
        self._allowed.clear()
        owned: i64 = 0
        self._avoids_rim = state.barrier[state.clue[island]] == RIM_BARRIER
        for place in range(state.links_start[island], state.links_end[island]):
            cell = state.link_cell[state.links.items[place]]
            self._allowed.add(cell)
            if state.mark[cell] == LAND:
                if state.claimant[cell] == island:
                    owned += 1
                if self._avoids_rim and self._is_on_rim(cell):
                    self._avoids_rim = False
        state.work += 4 + 3 * (state.links_end[island] - state.links_start[island])
        return owned

    def _is_on_rim(self, cell: i64) -> bool:
        mark, stride = self._state.mark, self._state.stride
        return FRAME in (mark[cell - stride], mark[cell - 1], mark[cell + 1], mark[cell + stride])

    def _find_body(self, island: i64) -> i64:
        state, order = self._state, self._order
        self._reached.clear()
        order.length = 0
        self._reach(state.clue[island], 0)
        done: i64 = 0
        while done < order.length:
            for step in state.sides:
                side = order.items[done] + step
                if state.mark[side] == LAND and not self._reached.has(side):
                    self._reach(side, 0)
            done += 1
        return done

    def _reach(self, cell: i64, distance: i64) -> None:
        self._reached.add(cell)
        self._allowed.discard(cell)
        self._distance[cell] = distance
        self._order.push(cell)

    def _spread(self, island: i64, missing: i64) -> None:
        state, order = self._state, self._order
        done: i64 = 0
        while done < order.length:
            cell = order.items[done]
            done += 1
            if self._distance[cell] == missing:
                return
            for step in state.sides:
                if self._allowed.has(cell + step):
                    if self._can_take(island, cell + step):
                        self._reach(cell + step, self._distance[cell] + 1)
                    else:
                        self._allowed.discard(cell + step)

    def _can_take(self, island: i64, cell: i64) -> bool:
        """Tell whether the cell touches no land out of reach, nor the island's barrier for a second time."""
        state = self._state
        for step in state.sides:
            mark = state.mark[cell + step]
            if mark == FRAME and self._avoids_rim:
                return False
            if mark == LAND and not (self._allowed.has(cell + step) or self._reached.has(cell + step)):
                return False
        if state.mark[cell] != LAND:
            barrier = state.barrier[state.clue[island]]
            turn: i64
            for turn in range(1, 8, 2):
                corner = cell + state.ring[turn]
                if state.barrier[corner] == barrier and 0 != state.claimant[corner] != island:
                    return False
        return True

    def _limit_detour(self, island: i64, missing: i64) -> None:
        """Keep only the cells that leave enough to get to the farthest thing that the island needs."""
        state, queue, near = self._state, self._from_target, self._near_target
        distance = self._find_target(island)
        if distance == FAR:
            state.failed = True
            return
        free = missing - distance
        if not distance or free >= self._distance[self._order.items[self._order.length - 1]]:
            return
        near.clear()
        for place in range(queue.length):
            near.add(queue.items[place])
            self._target_distance[queue.items[place]] = 0
        done: i64 = 0
        while done < queue.length:
            cell = queue.items[done]
            done += 1
            for step in state.sides:
                if self._reached.has(cell + step) and not near.has(cell + step):
                    near.add(cell + step)
                    queue.push(cell + step)
                    self._target_distance[cell + step] = self._target_distance[cell] + 1
        for place in range(queue.length):
            cell = queue.items[place]
            depth = self._distance[cell]
            if depth > free and depth + self._target_distance[cell] > missing + free:
                self._reached.discard(cell)

    def _find_target(self, island: i64) -> i64:
        """Put the farthest owned cell, or square to cover, in `_from_target`, and return its distance."""
        state, target = self._state, self._from_target
        farthest: i64 = 0
        target.length = 0
        place: i64
        for place in range(self._order.length - 1, -1, -1):
            cell = self._order.items[place]
            if state.mark[cell] == LAND and state.claimant[cell] == island:
                farthest = self._distance[cell]
                target.push(cell)
                break
        square = state.first_square[island]
        while square:
            nearest: i64 = FAR
            for step in state.square:
                if self._reached.has(square + step):
                    nearest = min(nearest, self._distance[square + step])
            if nearest > farthest:
                farthest = nearest
                target.length = 0
                for step in state.square:
                    if self._reached.has(square + step):
                        target.push(square + step)
            square = state.next_square[square]
        return farthest

    def _take_needed(self, island: i64, owned: i64, needs_all: bool) -> None:
        """Mark each cell that is alone at its distance, while the island needs something beyond it."""
        state, order = self._state, self._order
        nearer: i64 = 0
        place: i64 = 0
        while place < order.length and (owned or nearer < state.size[island]):
            distance = self._distance[order.items[place]]
            is_needed = distance > 0
            count: i64 = 0
            last: i64 = 0
            while place < order.length and self._distance[order.items[place]] == distance:
                cell = order.items[place]
                place += 1
                if self._reached.has(cell):
                    count += 1
                    last = cell
                    if state.mark[cell] == LAND and state.claimant[cell] == island:
                        owned -= 1
                    elif needs_all:
                        state.set_land(cell)
                        state.claim(cell, island)
            nearer += count
            if is_needed and count == 1:
                state.set_land(last)
                state.claim(last, island)
