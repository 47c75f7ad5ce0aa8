"""Fitting a room of high worth into one space, given the worth of each cell.

The best room is hard to find, so this is greedy. It builds a tree of cheap ways from the root, takes the ways
to the cheapest contact, and then adds what pays.
"""

from typing import Final, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

UNIT: Final = 1024
"""Worths are whole numbers, with this many to the least weight of a cell."""
LONG_STEP: Final = 1 << 20
"""A step of this cost outweighs the cells' worths, so that the ways are the shortest ones."""
NO_PAIR: Final = -1
NO_ROOM: Final = -(1 << 60)


def zeros(length: i64) -> vec[i64]:
    return vec[i64]([0] * length)


@final
class PairGraph:
    """A space as arrays. A *pair* is a cell with its image, and is named by its index in both."""

    def __init__(
        self, size: i64, cells: list[int], images: list[int], neighbours: list[int], contacts: list[int]
    ) -> None:
        self.size: Final = size
        """The number of pairs that a room must have, or 0 for any."""
        self.cells: Final = vec[i64](cells)
        self.images: Final = vec[i64](images)
        self.neighbours: Final = vec[i64](neighbours)
        """Each pair has four places here, of which the unused ones come last and hold NO_PAIR."""
        self.contacts: Final = vec[i64](contacts)
        """Each contact has two places here, for the pairs whose cell and image touch."""


@final
class Fitter:
    """After `fit`, the room is the first `length` items of `room`."""

    def __init__(self, cells: i64, random: Random) -> None:
        self.worth: Final = zeros(cells)
        """What a room gains by holding each cell. It is negative for a loss."""
        self.room: Final = zeros(cells)
        self.length: i64 = 0
        self._random: Final = random
        self._value: Final = zeros(cells)
        self._cost: Final = zeros(cells)
        self._beyond: Final = zeros(cells)
        """For each pair, the most that its branches of the tree can add."""
        self._parent: Final = zeros(cells)
        self._order: Final = zeros(cells)
        self._frontier: Final = zeros(cells)
        self._is_seen: Final = zeros(cells)
        self._is_taken: Final = zeros(cells)

    def fit(self, graph: PairGraph, root: i64) -> i64:
        """Make a room that holds the root. Returns its worth, or NO_ROOM."""
        for pair in range(len(graph.cells)):
            self._value[pair] = self.worth[graph.cells[pair]] + self.worth[graph.images[pair]]
        self._reach_contact(graph, root, UNIT)
        if 0 < graph.size < self.length:
            self._reach_contact(graph, root, LONG_STEP)
            if graph.size < self.length:
                return NO_ROOM
        for place in range(len(graph.cells) - 1, 0, -1):
            pair = self._order[place]
            self._beyond[self._parent[pair]] += max(0, self._value[pair] + self._beyond[pair])
        if graph.size:
            self._fill_to_size(graph)
        else:
            self._take_paying_branches(graph)
        total: i64 = 0
        for place in range(self.length):
            total += self._value[self.room[place]]
        return total

    def _reach_contact(self, graph: PairGraph, root: i64, step: i64) -> None:
        """Start the room with the ways from the root to both pairs of a contact."""
        self._grow_tree(graph, root, step)
        best: i64 = 0
        least: i64 = -NO_ROOM
        for place in range(0, len(graph.contacts), 2):
            cost = self._cost[graph.contacts[place]] + self._cost[graph.contacts[place + 1]]
            if cost < least:
                best, least = place, cost
        self.length = 0
        for place in range(best, best + 2):
            pair = graph.contacts[place]
            while not self._is_taken[pair]:
                self._take(pair)
                pair = self._parent[pair]

    def _grow_tree(self, graph: PairGraph, root: i64, step: i64) -> None:
        """Find a cheap way to each pair, by Dijkstra's method. Steps vary in cost, to vary the ways."""
        for pair in range(len(graph.cells)):
            self._parent[pair] = NO_PAIR
            self._beyond[pair] = self._is_seen[pair] = self._is_taken[pair] = 0
        self._frontier[0] = self._parent[root] = root
        self._cost[root] = 0
        waiting: i64 = 1
        for place in range(len(graph.cells)):
            pair = self._order[place] = self._pop_cheapest(waiting)
            waiting -= 1
            for side in range(4 * pair, 4 * pair + 4):
                other = graph.neighbours[side]
                if other != NO_PAIR and self._parent[other] == NO_PAIR:
                    loss = max(0, -self._value[other]) + step + self._random.randrange(UNIT)
                    self._parent[other] = pair
                    self._cost[other] = self._cost[pair] + loss
                    self._frontier[waiting] = other
                    waiting += 1

    def _take_paying_branches(self, graph: PairGraph) -> None:
        for place in range(len(graph.cells)):
            pair = self._order[place]
            pays = self._value[pair] + self._beyond[pair] > 0
            if pays and self._is_taken[self._parent[pair]] and not self._is_taken[pair]:
                self._take(pair)

    def _fill_to_size(self, graph: PairGraph) -> None:
        """Add the best neighbouring pair again and again. What lies beyond it counts, by a random share."""
        share = self._random.randrange(UNIT)
        waiting: i64 = 0
        done: i64 = 0
        while self.length < graph.size:
            for place in range(done, self.length):
                for side in range(4 * self.room[place], 4 * self.room[place] + 4):
                    other = graph.neighbours[side]
                    if other != NO_PAIR and not self._is_taken[other] and not self._is_seen[other]:
                        self._is_seen[other] = 1
                        self._cost[other] = -self._value[other] * UNIT - self._beyond[other] * share
                        self._frontier[waiting] = other
                        waiting += 1
            done = self.length
            self._take(self._pop_cheapest(waiting))
            waiting -= 1

    def _pop_cheapest(self, waiting: i64) -> i64:
        best: i64 = 0
        least = self._cost[self._frontier[0]]
        for place in range(1, waiting):
            cost = self._cost[self._frontier[place]]
            if cost < least:
                best, least = place, cost
        pair = self._frontier[best]
        self._frontier[best] = self._frontier[waiting - 1]
        return pair

    def _take(self, pair: i64) -> None:
        self._is_taken[pair] = 1
        self.room[self.length] = pair
        self.length += 1
