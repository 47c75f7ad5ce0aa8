"""An exact search among a few large rooms, which gives cells to rooms one at a time.

Each room keeps the spaces that it could still lie in. A decided cell narrows or rules out hundreds of them at
once, where a SAT solver would need a conflict for each. The search is failure-directed: it rates each choice
by how near its two branches came to a contradiction, and makes the most dangerous choice first.
"""

from kabe_engine.kinds.double_choco.solver.area_graphs import AreaGraphs
from kabe_engine.kinds.double_choco.solver.attempt import Marks, WorkLimit
from kabe_engine.kinds.double_choco.solver.compiled.branching import Branching
from kabe_engine.kinds.double_choco.solver.compiled.settling import Settler
from kabe_engine.kinds.double_choco.solver.puzzle_tables import Room

STEPS_PER_RUN = 20_000
WORK_PER_RUN = 20
"""This is the same whether or not the search is compiled, so that a seed means one puzzle anywhere."""


class CellSearch:
    """A complete attempt on all the cells of an area. Each call goes on from where the last one stopped."""

    def __init__(self, area: AreaGraphs) -> None:
        self._area = area
        tables, index, numbers = area.tables, area.index, area.numbers
        neighbours = [
            [index[other] for other in tables.same_colour[cell] + tables.other_colour[cell] if other in index]
            for cell in area.cells
        ]
        settler = Settler([tables.gray[cell] for cell in area.cells], neighbours, area.graphs)
        roots = sorted(filter(numbers.__getitem__, index.values()), key=numbers.__getitem__)
        start = settler.start(roots, numbers)
        self._branching = start and Branching(settler, start)

    def find(self, unlike: Marks | None, limit: WorkLimit) -> list[Room] | None:
        while self._branching and self._branching.waiting:
            limit.spend(WORK_PER_RUN)
            if self._branching.run(STEPS_PER_RUN):
                tiling: dict[int, list[int]] = {}
                for index, owner in enumerate(self._branching.owners):
                    tiling.setdefault(owner, []).append(index)
                if rooms := self._area.wanted_rooms(tiling.values(), unlike):
                    return rooms
        return None
