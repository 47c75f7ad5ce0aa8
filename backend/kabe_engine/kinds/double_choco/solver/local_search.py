"""Finding a tiling of a few large rooms by local search. It never proves that there is none.

Every room is legal at all times, but rooms may overlap and leave gaps, so they can pass through each other.
Each round takes up one room after another, and puts back the best that it finds among a few spaces. A cell
that stays uncovered grows in worth, and one that stays shared grows in cost, until some room gives way.
"""

from collections.abc import Collection

from kabe_engine.kinds.double_choco.solver.attempt import Marks, WorkLimit
from kabe_engine.kinds.double_choco.solver.compiled.fitting import NO_PAIR, PairGraph
from kabe_engine.kinds.double_choco.solver.compiled.refitting import Refitting
from kabe_engine.kinds.double_choco.solver.puzzle_tables import PuzzleTables, Room
from kabe_engine.kinds.double_choco.solver.spaces import Space, Spaces

PAIRS_PER_RUN = 10_000
WORK_PER_RUN = 20
"""This is the same whether or not the search is compiled, so that a seed means one puzzle anywhere."""


class LocalSearch:
    """An attempt on all the cells of an area. It uses no candidates, so the spaces must cover the area."""

    def __init__(self, tables: PuzzleTables, cells: Collection[int], spaces: Spaces) -> None:
        self._tables = tables
        self._cells = sorted(cells)
        self._index = {cell: index for index, cell in enumerate(self._cells)}
        self._refitting = Refitting([tables.numbers[cell] for cell in self._cells])
        for space in spaces.without_numbers():
            self._add(space, 0)
        for cell in self._cells:
            for space in spaces.of(cell) if tables.numbers[cell] else ():
                self._add(space, tables.numbers[cell])

    def find(self, unlike: Marks | None, limit: WorkLimit) -> list[Room]:
        while True:
            limit.spend(WORK_PER_RUN)
            if self._refitting.run(PAIRS_PER_RUN):
                rooms = [tuple([self._cells[index] for index in room]) for room in self._refitting.rooms()]
                self._refitting.shake()
                is_new = unlike is None or self._tables.contradicts(rooms, unlike)
                if is_new and all(map(self._tables.keeps_marks, rooms)):
                    return rooms

    def _add(self, space: Space, size: int) -> None:
        pairs = {cell: pair for pair, cell in enumerate(space.images)}
        neighbours = []
        for cell in pairs:
            beside = [pairs[other] for other in self._tables.same_colour[cell] if other in pairs]
            neighbours += beside + [NO_PAIR] * (4 - len(beside))
        cells = [self._index[cell] for cell in pairs]
        images = [self._index[image] for image in space.images.values()]
        contacts = [pairs[cell] for contact in space.contacts for cell in contact]
        self._refitting.add_space(PairGraph(size, cells, images, neighbours, contacts))
