"""What a hint or a walkthrough knows of a puzzle's solutions, which it needs once plain techniques stall."""

import sys
from collections.abc import Iterator
from contextlib import suppress

from kabe_engine.core.allowance import Allowance, AllowanceSpent
from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.logic.propagate import board_of
from kabe_engine.logic.solve_path import Round, SolvePath
from kabe_engine.solver.solve import solve_stages, solve_until
from kabe_rules import Board, Puzzle

CHECKS_FOR_CERTAIN = 2_000
"""The first search for the shared marks may check its deadline this often. Most drafts need far less."""


class Solutions:
    """Making this finds the verdict, as `solved`, or raises OutOfTime. The shared marks are sought later."""

    def __init__(self, puzzle: Puzzle, board: Board | None, deadline: Deadline) -> None:
        self._deadline = deadline
        self._allowance = Allowance(deadline, sys.maxsize)
        self._stages = solve_stages(puzzle, board, True, self._allowance)
        solved = next((stage for stage in self._stages if stage.status != "timeout"), None)
        if not solved:
            raise OutOfTime
        self.solved = solved

    def rounds(self, path: SolvePath) -> Iterator[Round]:
        """Yield the path's rounds up to the marks that all solutions share. Raises OutOfTime.

        Where those marks are slow to find, proofs go first, aimed at what two solutions share.
        """
        solved = self.solved
        self._allowance.left = CHECKS_FOR_CERTAIN
        with suppress(AllowanceSpent):
            *_, solved = solved, *self._stages
        if not solved.certain and solved.solution and solved.other_solution:
            yield from path.proved_rounds(solved.solution.shared_with(solved.other_solution))
            solved = solve_until(self._deadline, solved.puzzle, board_of(path.position), certain=True)
        if not solved.certain:
            raise OutOfTime
        yield from path.rounds(solved.certain)
