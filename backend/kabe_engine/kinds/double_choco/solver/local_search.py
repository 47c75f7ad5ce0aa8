"""Finding a tiling of a few large rooms by local search. It never proves that there is none.

Every room is legal at all times, but rooms may overlap and leave gaps, so they can pass through each other.
Each round takes up one room after another, and puts back the best that it finds among a few spaces. A cell
that stays uncovered grows in worth, and one that stays shared grows in cost, until some room gives way.
"""

from kabe_engine.kinds.double_choco.solver.area_graphs import AreaGraphs
from kabe_engine.kinds.double_choco.solver.attempt import Marks, WorkLimit
from kabe_engine.kinds.double_choco.solver.compiled.refitting import Refitting
from kabe_engine.kinds.double_choco.solver.puzzle_tables import Room

PAIRS_PER_RUN = 10_000
WORK_PER_RUN = 20
"""This is the same whether or not the search is compiled, so that a seed means one puzzle anywhere."""


class LocalSearch:
    """An attempt on all the cells of an area. It uses no candidates."""

    def __init__(self, area: AreaGraphs) -> None:
        self._area = area
        self._refitting = Refitting(area.numbers)
        for graph in area.graphs:
            self._refitting.add_space(graph)

    def find(self, unlike: Marks | None, limit: WorkLimit) -> list[Room]:
        while True:
            limit.spend(WORK_PER_RUN)
            if self._refitting.run(PAIRS_PER_RUN):
                rooms = self._area.wanted_rooms(self._refitting.rooms(), unlike)
                self._refitting.shake()
                if rooms:
                    return rooms
