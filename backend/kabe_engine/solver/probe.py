"""A look at a puzzle with capped effort, for searches that try many variants of one draft."""

from contextlib import suppress

from kabe_engine.core.allowance import Allowance, AllowanceSpent
from kabe_engine.core.deadline import Deadline
from kabe_engine.solver.solve import SolveResult, solve_stages
from kabe_rules import Puzzle

CHECKS_PER_CELL = 2
"""At an effort of 1 the solver may check its deadline this often. That settles most published boards."""
FEWEST_CELLS = 100
"""A smaller board gets the allowance of one this large."""


def probe(puzzle: Puzzle, effort: float, deadline: Deadline, *, certain: bool = False) -> SolveResult:
    """Solve as far as the effort goes. The status is `timeout` if that is not far enough."""
    allowance = Allowance(deadline, int(effort * CHECKS_PER_CELL * max(FEWEST_CELLS, puzzle.grid.size)))
    result = SolveResult(puzzle, "timeout")
    with suppress(AllowanceSpent):
        for stage in solve_stages(puzzle, None, certain, allowance):
            result = stage
    deadline.check()  # Its end, unlike that of the allowance, is for the caller to hear of.
    return result
