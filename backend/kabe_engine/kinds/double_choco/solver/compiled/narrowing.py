"""Finding which pairs of a space a room can still hold, and which it needs, given the cells decided so far.

These deductions are exact once every cell is decided: a space then survives just if it is the room.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from kabe_engine.kinds.double_choco.solver.compiled.fitting import NO_PAIR, PairGraph, zeros

# What a room may do with a cell or a pair:
BARRED: Final = 0
FREE: Final = 1
NEEDED: Final = 2

# A tally is four counts in one integer, so that one addition sums them all.
COUNT_MASK: Final = (1 << 12) - 1
A_PAIR: Final = 1
A_NEEDED_PAIR: Final = 1 << 12
A_FIRST_END: Final = 1 << 24
A_SECOND_END: Final = 1 << 36
"""The ends are those of contacts."""


@final
class LiveSpace:
    """What is left of a space. The room needs the first `needed` of its pairs, and 0 means not yet known."""

    def __init__(self, graph: PairGraph, root: i64, pairs: vec[i64], needed: i64) -> None:
        self.graph: Final = graph
        self.root: Final = root
        self.pairs: Final = pairs
        self.needed: Final = needed


@final
class Narrower:
    """Fill in `access` for a room, and then narrow each of its spaces."""

    def __init__(self, cells: i64) -> None:
        self.access: Final = zeros(cells)
        """For each cell, this is BARRED, FREE or NEEDED."""
        self.work: i64 = 0
        self._state: Final = zeros(cells)
        self._needed: i64 = 0
        self._reached: Final = zeros(cells)
        self._cost: Final = zeros(cells)
        self._queue: Final = zeros(2 * cells)
        self._tally: Final = zeros(cells)
        """Each reached pair's own tally. That of any other pair is 0."""
        self._whole_tally: i64 = 0
        self._visited_tally: i64 = 0
        self._visit_number: Final = zeros(cells)

    def narrowed(self, space: LiveSpace, needed_cells: i64) -> LiveSpace | None:
        """Return what is left of the space, or None if it holds no room. So many cells are NEEDED."""
        graph = space.graph
        is_changed = not space.needed
        self.work += 1
        for place in range(len(space.pairs)):
            pair = space.pairs[place]
            own, image = self.access[graph.cells[pair]], self.access[graph.images[pair]]
            if own == BARRED or image == BARRED:
                if place < space.needed:
                    return None
                is_changed = True
            elif own == NEEDED or image == NEEDED:
                needed_cells -= own + image - 2 * FREE
                is_changed = is_changed or place >= space.needed
        if needed_cells:
            return None
        if not is_changed:
            return space
        self._load(space)
        return self._deduce(graph, space.root)

    def _load(self, space: LiveSpace) -> None:
        graph = space.graph
        for pair in range(len(graph.cells)):
            self._state[pair] = BARRED
            self._tally[pair] = 0
        self._needed = 0
        for place in range(len(space.pairs)):
            pair = space.pairs[place]
            own, image = self.access[graph.cells[pair]], self.access[graph.images[pair]]
            if place < space.needed or own == NEEDED or image == NEEDED:
                self._need(pair)
            elif own != BARRED and image != BARRED:
                self._state[pair] = FREE

    def _deduce(self, graph: PairGraph, root: i64) -> LiveSpace | None:
        """Drop what is out of reach and find what is needed, in turn, until that changes nothing."""
        count: i64 = 0
        while True:
            needed, before = self._needed, count
            spare = (graph.size or len(graph.cells)) - needed
            count = self._reach(graph, root, spare)
            self.work += count
            if spare < 0 or self._whole_tally // A_NEEDED_PAIR & COUNT_MASK < needed:
                return None
            self._tally_contacts(graph)
            if not self._suffices(graph, self._whole_tally):
                return None
            if count in (needed, before):
                break
            self._visited_tally = 0
            self._visit(graph, root)
            if self._needed == needed or not graph.size:
                break
            for place in range(count):
                self._tally[self._reached[place]] = 0
        return self._live_space(graph, root, count)

    def _reach(self, graph: PairGraph, root: i64, spare: i64) -> i64:
        """List and count the pairs to which the way from the root takes at most `spare` free ones."""
        first = len(graph.cells)
        end = first + 1
        count: i64 = 0
        self._queue[first] = root
        self._cost[root] = 0
        self._whole_tally = self._tally[root] = A_PAIR + A_NEEDED_PAIR
        while first < end:
            pair = self._reached[count] = self._queue[first]
            first += 1
            count += 1
            cost = self._cost[pair]
            self._visit_number[pair] = 0
            for side in range(4 * pair, 4 * pair + 4):
                other = graph.neighbours[side]
                if other == NO_PAIR:
                    break
                if self._tally[other]:
                    continue
                state = self._state[other]
                if state == NEEDED:
                    first -= 1
                    self._queue[first] = other
                    self._cost[other] = cost
                    self._tally[other] = A_PAIR + A_NEEDED_PAIR
                    self._whole_tally += A_PAIR + A_NEEDED_PAIR
                elif state == FREE and cost < spare:
                    self._queue[end] = other
                    end += 1
                    self._cost[other] = cost + 1
                    self._tally[other] = A_PAIR
                    self._whole_tally += A_PAIR
        return count

    def _tally_contacts(self, graph: PairGraph) -> None:
        for place in range(len(graph.contacts) >> 1):
            first, second = graph.contacts[2 * place], graph.contacts[2 * place + 1]
            if self._tally[first] and self._tally[second]:
                self._tally[first] += A_FIRST_END
                self._tally[second] += A_SECOND_END
                self._whole_tally += A_FIRST_END + A_SECOND_END

    def _suffices(self, graph: PairGraph, tally: i64) -> bool:
        """Tell whether some pairs are enough for the size, and have both ends of a contact."""
        return (
            tally & COUNT_MASK >= graph.size
            and tally & COUNT_MASK * A_FIRST_END != 0
            and tally & COUNT_MASK * A_SECOND_END != 0
        )

    #     4 a b g      Without a or b, the 4 could not touch a gray cell.
    #     c - - -
    def _visit(self, graph: PairGraph, pair: i64) -> i64:
        """Search depth first, and need each pair whose loss would cut off too much (Tarjan's method).

        Returns the lowest visit number that touches the pair or its descendants.
        """
        lost = self._tally[pair]
        self._visited_tally += lost
        lowest = number = self._visit_number[pair] = self._visited_tally & COUNT_MASK
        for side in range(4 * pair, 4 * pair + 4):
            other = graph.neighbours[side]
            if other == NO_PAIR:
                break
            if self._tally[other]:
                touched = self._visit_number[other]
                if not touched:
                    before = self._visited_tally
                    touched = self._visit(graph, other)
                    if touched >= number:
                        lost += self._visited_tally - before
                lowest = min(lowest, touched)
        if self._state[pair] == FREE and (
            lost & COUNT_MASK * A_NEEDED_PAIR or not self._suffices(graph, self._whole_tally - lost)
        ):
            self._need(pair)
        return lowest

    def _need(self, pair: i64) -> None:
        self._state[pair] = NEEDED
        self._needed += 1

    def _live_space(self, graph: PairGraph, root: i64, count: i64) -> LiveSpace:
        pairs = self._reached[:count]
        front: i64 = 0
        back = self._needed
        for place in range(count):
            pair = self._reached[place]
            if self._state[pair] == NEEDED:
                pairs[front] = pair
                front += 1
            else:
                pairs[back] = pair
                back += 1
        return LiveSpace(graph, root, pairs, self._needed)
