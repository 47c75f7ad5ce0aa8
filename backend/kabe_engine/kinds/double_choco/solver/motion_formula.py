"""A formula whose open cells make rooms by given pairings, refined until a model is a true tiling."""

from collections.abc import Iterable

from kabe_engine.kinds.double_choco.solver.attempt import Effort, Marks
from kabe_engine.kinds.double_choco.solver.formula import Formula
from kabe_engine.kinds.double_choco.solver.open_halves import HalfSize, keep_sizes_apart, state_ways_out
from kabe_engine.kinds.double_choco.solver.open_rooms import OpenRooms
from kabe_engine.kinds.double_choco.solver.pairings import Pairing
from kabe_engine.kinds.double_choco.solver.puzzle_tables import Room

STEPS_PER_REFINEMENT = 30


class MotionFormula:
    """It allows every room if it has every pairing and is not `direct`; see `state_ways_out`."""

    def __init__(self, formula: Formula, pairings: Iterable[Pairing], *, direct: bool) -> None:
        self._formula = formula
        rooms = OpenRooms(formula, pairings)
        halves = [HalfSize(formula, cell) for cell in formula.unlisted if formula.layout.numbers[cell]]
        self._checks = [rooms.check, *[half.check for half in halves]]
        """From a model's true variables, each gives clauses that it breaks and every solution keeps."""
        state_ways_out(formula, direct=direct)
        keep_sizes_apart(formula, halves, rooms.options)

    def find(self, unlike: Marks | None, effort: Effort) -> list[Room] | None:
        formula = self._formula
        formula.differ_from(unlike)
        while (true := formula.model(effort)) is not None:
            broken = [clause for check in self._checks for clause in check(true)]
            if not broken:
                return formula.rooms(true)
            for clause in broken:
                formula.sat.add(clause)
            effort.spend(STEPS_PER_REFINEMENT)
        return None
