"""The rounds of the local search, which `local_search` explains."""

from typing import Final, final

from librt.random import Random
from librt.vecs import append, vec
from mypy_extensions import i64

from kabe_engine.kinds.double_choco.solver.compiled.fitting import UNIT, Fitter, PairGraph, zeros

SPACES_TRIED: Final = 3
"""A room is compared with rooms in this many other spaces, chosen at random."""
REMEMBERED: Final = 200
"""Each cell remembers this many spaces that gave it a better room. Two choices in three are among them."""
NUMBER_FACTOR: Final = 3
"""Covering a number is worth this many times as much, since few rooms can do it."""
NOISE: Final = 300
"""Each cell's worth is raised at random by up to this many parts in a `UNIT`."""
MOST_SCATTER: Final = 16
MEMORY: Final = 128
"""A weight loses one part in this many each round."""


@final
class PlacedRoom:
    def __init__(self, graph: PairGraph, pairs: vec[i64]) -> None:
        self.graph: Final = graph
        self.pairs: Final = pairs


@final
class Refitting:
    """Legal rooms that may overlap and leave gaps, and a weight for each such fault. Cells count from 0."""

    def __init__(self, numbers: list[int]) -> None:
        cells = len(numbers)
        self._numbers: Final = vec[i64](numbers)
        self._random: Final = Random(0)
        self._fitter: Final = Fitter(cells, self._random)
        self._graphs: Final[list[list[PairGraph]]] = [[] for _ in numbers]
        self._roots: Final[list[list[int]]] = [[] for _ in numbers]
        """For each cell, these give the spaces in which to look for its room, and its pair in each."""
        self._remembered: Final[list[list[int]]] = [[] for _ in numbers]
        self._rooms: list[PlacedRoom] = []
        self._covers: Final = zeros(cells)
        self._gap_weight: Final = zeros(cells)
        self._overlap_weight: Final = zeros(cells)
        self._work: i64 = 0

    def add_space(self, graph: PairGraph) -> None:
        """Add a space. If it has a size, its first cell is the number."""
        for pair in range(1 if graph.size else len(graph.cells)):
            for cell in [graph.cells[pair]] if graph.size else [graph.cells[pair], graph.images[pair]]:
                self._graphs[cell].append(graph)
                self._roots[cell].append(pair)

    def run(self, work: i64) -> bool:
        """Refit rooms until they tile the cells, or about so many pairs have been looked at."""
        self._work = work
        while self._work > 0:
            self._refit_all()
            self._fill_gaps()
            if not self._weigh_faults():
                return True
        return False

    def rooms(self) -> list[list[int]]:
        return [
            [cells[pair] for cells in [room.graph.cells, room.graph.images] for pair in room.pairs]
            for room in self._rooms
        ]

    def shake(self) -> None:
        """Remove some rooms and scatter the weights, so that the next tiling is likely to be another."""
        for _ in range(self._random.randint(1, len(self._rooms))):
            self._cover(self._rooms.pop(self._random.randrange(len(self._rooms))), -1)
        scatter = self._random.randint(1, MOST_SCATTER * UNIT)
        for cell in range(len(self._covers)):
            self._gap_weight[cell] += self._random.randrange(scatter)

    def _refit_all(self) -> None:
        rooms, self._rooms = self._rooms, []
        for room in rooms:
            graph = room.graph
            self._cover(room, -1)
            self._set_worths()
            root: i64 = 0 if graph.size else room.pairs[self._random.randrange(len(room.pairs))]
            cell = graph.cells[root] if graph.size or self._random.randrange(2) else graph.images[root]
            worth: i64 = 0
            for pair in room.pairs:
                worth += self._fitter.worth[graph.cells[pair]] + self._fitter.worth[graph.images[pair]]
            refitted = self._fit(graph, root)
            if refitted > worth:
                self._place_best(cell, self._fitted_room(graph), refitted)
            else:
                self._place_best(cell, room, worth)

    def _fill_gaps(self) -> None:
        """Look for a room for each uncovered number, and for one other uncovered cell."""
        gaps = vec[i64]()
        for cell in range(len(self._covers)):
            if not self._covers[cell] and self._numbers[cell]:
                self._set_worths()
                self._place_best(cell, None, 0)
            elif not self._covers[cell]:
                gaps = append(gaps, cell)
        if len(gaps):
            self._set_worths()
            self._place_best(gaps[self._random.randrange(len(gaps))], None, 0)

    def _place_best(self, cell: i64, best: PlacedRoom | None, most: i64) -> None:
        """Place the best of the given room and some other rooms of the cell, if it is worth anything."""
        graphs, remembered = self._graphs[cell], self._remembered[cell]
        for _ in range(min(SPACES_TRIED, len(graphs))):
            choice = self._random.randrange(len(graphs))
            if remembered and self._random.randrange(3):
                choice = remembered[self._random.randrange(len(remembered))]
            worth = self._fit(graphs[choice], self._roots[cell][choice])
            if worth > most:
                if best is None or best.graph is not graphs[choice]:
                    remembered.append(choice)
                    if len(remembered) > REMEMBERED:
                        remembered.pop(0)
                best, most = self._fitted_room(graphs[choice]), worth
        if best is not None and most > 0:
            self._rooms.append(best)
            self._cover(best, 1)

    def _weigh_faults(self) -> bool:
        """Raise the weight of each fault, and lower that of its opposite. Returns whether there is any."""
        has_fault = False
        for cell in range(len(self._covers)):
            change: i64 = 0
            if self._covers[cell] != 1:
                has_fault = True
                change = -UNIT if self._covers[cell] else UNIT
            gap, overlap = self._gap_weight[cell], self._overlap_weight[cell]
            self._gap_weight[cell] = max(0, gap - gap // MEMORY + change)
            self._overlap_weight[cell] = max(0, overlap - overlap // MEMORY - change)
        return has_fault

    def _set_worths(self) -> None:
        self._work -= len(self._covers) // 4 + 1
        for cell in range(len(self._covers)):
            if self._covers[cell]:
                worth = -UNIT - self._overlap_weight[cell]
            else:
                worth = (UNIT + self._gap_weight[cell]) * (NUMBER_FACTOR if self._numbers[cell] else 1)
            self._fitter.worth[cell] = worth * (UNIT + self._random.randrange(NOISE)) // UNIT

    def _fit(self, graph: PairGraph, root: i64) -> i64:
        self._work -= len(graph.cells)
        return self._fitter.fit(graph, root)

    def _fitted_room(self, graph: PairGraph) -> PlacedRoom:
        return PlacedRoom(graph, self._fitter.room[: self._fitter.length])

    def _cover(self, room: PlacedRoom, change: i64) -> None:
        for pair in room.pairs:
            self._covers[room.graph.cells[pair]] += change
            self._covers[room.graph.images[pair]] += change
