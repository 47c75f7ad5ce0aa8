from kabe_engine.double_choco.solver.candidates import Candidates, Contradiction
from kabe_engine.double_choco.solver.deduction import list_cells
from kabe_engine.double_choco.solver.layout import Layout
from kabe_engine.sat import Sat
from kabe_rules import CLEARED, FILLED, Board


class RoomSearch:
    def __init__(self, puzzle, board, deadline):
        self.layout = layout = Layout(puzzle, board)
        self.sat = sat = Sat(deadline)
        cells = range(puzzle.grid.size)
        self.candidates = candidates = Candidates(cells)
        try:
            if not layout.is_balanced(cells):
                raise Contradiction
            budget = 100
            while candidates.open:
                list_cells(layout, candidates, budget, deadline)
                budget *= 3
        except Contradiction:
            sat.add([])
            return
        edges = puzzle.grid.edge_count
        variables = {serial: v for v, serial in enumerate(candidates.rooms, edges + 1)}
        sat.top = edges + len(variables)
        for held in candidates.holding.values():
            sat.add([variables[s] for s in held])
        for serial, room in candidates.rooms.items():
            deadline.check()
            for cell in room:
                for edge, other in puzzle.grid.exits[cell]:
                    if other not in room:
                        sat.add([-variables[serial], -edge - 1])
                    elif other > cell:
                        sat.add([-variables[serial], edge + 1])

    def find(self, unlike=None):
        if unlike is not None:
            self.sat.add([e if m == FILLED else -e for e, m in enumerate(unlike.marks, 1) if m])
        model = self.sat.solve()
        if model is None:
            return None
        return Board([CLEARED if v > 0 else FILLED for v in model[: self.layout.grid.edge_count]])
