"""An area and all its spaces, in the form that the compiled searches read."""

from collections.abc import Collection, Iterable

from kabe_engine.kinds.double_choco.solver.attempt import Marks
from kabe_engine.kinds.double_choco.solver.compiled.fitting import NO_PAIR, PairGraph
from kabe_engine.kinds.double_choco.solver.puzzle_tables import PuzzleTables, Room
from kabe_engine.kinds.double_choco.solver.spaces import Space, Spaces


class AreaGraphs:
    """In the graphs, a cell is named by its index in `cells`. The spaces must cover the area."""

    def __init__(self, tables: PuzzleTables, cells: Collection[int], spaces: Spaces) -> None:
        self.tables = tables
        self.cells = sorted(cells)
        self.index = {cell: index for index, cell in enumerate(self.cells)}
        self.numbers = [tables.numbers[cell] for cell in self.cells]
        self.graphs = [self._graph(space, 0) for space in spaces.without_numbers()]
        for cell, number in zip(self.cells, self.numbers, strict=True):
            self.graphs += [self._graph(space, number) for space in spaces.of(cell)] if number else []

    def wanted_rooms(self, tiling: Iterable[Iterable[int]], unlike: Marks | None) -> list[Room] | None:
        """Turn indices back into cells. Returns None if the rooms break a given mark, or fit `unlike`."""
        rooms = [tuple([self.cells[index] for index in room]) for room in tiling]
        is_new = unlike is None or self.tables.contradicts(rooms, unlike)
        return rooms if is_new and all(map(self.tables.keeps_marks, rooms)) else None

    def _graph(self, space: Space, size: int) -> PairGraph:
        pairs = {cell: pair for pair, cell in enumerate(space.images)}
        neighbours = []
        for cell in pairs:
            beside = [pairs[other] for other in self.tables.same_colour[cell] if other in pairs]
            neighbours += beside + [NO_PAIR] * (4 - len(beside))
        cells = [self.index[cell] for cell in pairs]
        images = [self.index[image] for image in space.images.values()]
        contacts = [pairs[cell] for contact in space.contacts for cell in contact]
        return PairGraph(size, cells, images, neighbours, contacts)
