"""Turning a kind's search for solutions into a verdict."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.kinds.registry import engine_of
from kabe_engine.solver.protocol import Search
from kabe_rules import UNDECIDED, Board, Puzzle
from kabe_rules.model.puzzle import check_puzzle
from kabe_rules.model.report import SOLVED

Verdict = Literal["unique", "multiple", "none", "timeout"]


@dataclass(frozen=True)
class SolveResult:
    """A verdict, with up to two solutions. `certain` holds the marks that all solutions share."""

    puzzle: Puzzle
    status: Verdict
    solution: Board | None = None
    other_solution: Board | None = None
    certain: Board | None = None
    seconds: float = 0.0

    def to_dict(self) -> dict[str, Any]:
        """Return the result as `/solve` replies with it."""
        boards = {"solution": self.solution, "other_solution": self.other_solution, "certain": self.certain}
        return {
            "status": self.status,
            **{name: board and self.puzzle.board_to_dict(board) for name, board in boards.items()},
            "puzzle": self.puzzle.to_dict(),
            "seconds": round(self.seconds, 6),
        }


def solve(
    puzzle: Puzzle, board: Board | None = None, *, certain: bool = False, time_limit: float | None = None
) -> SolveResult:
    """Prove that the puzzle has one solution, several or none, among those that keep `board`'s marks.

    With `certain`, also find the marks that all of them share.
    """
    check_puzzle(puzzle)
    return solve_until(Deadline(time_limit), puzzle, board, certain=certain)


def solve_until(
    deadline: Deadline, puzzle: Puzzle, board: Board | None = None, *, certain: bool = False
) -> SolveResult:
    """Solve as `solve` does, within a deadline that is already running."""
    *_, result = solve_stages(puzzle, board, certain, deadline)
    return result


def solve_stages(
    puzzle: Puzzle, board: Board | None, certain: bool, deadline: Deadline
) -> Iterator[SolveResult]:
    """Yield ever better results. Each is the right one to give if time runs out before the next."""
    board = puzzle.fitted(board)
    found: list[Board] = []

    def result(status: Verdict, shared: Board | None = None) -> SolveResult:
        first, second = [*found, None, None][:2]
        return SolveResult(puzzle, status, first, second, shared, deadline.elapsed)

    shared = None
    try:
        search = engine_of(puzzle.kind).search(puzzle, board, deadline)
        for solution in _checked_solutions(puzzle, board, search):
            shared = shared.shared_with(solution) if shared else solution
            if len(found) < 2:
                found.append(solution)
                yield result("timeout" if len(found) == 1 else "multiple")
            if len(found) == 2 and not certain:
                return
    except OutOfTime:
        yield result("multiple" if len(found) == 2 else "timeout")
    else:
        verdicts: tuple[Verdict, ...] = ("none", "unique", "multiple")
        yield result(verdicts[len(found)], shared if certain else None)


def _checked_solutions(puzzle: Puzzle, board: Board, search: Search) -> Iterator[Board]:
    """Yield solutions, each contradicting a mark that all earlier ones share.

    Each must pass the rules' own check, so that a bug in a solver cannot give out a wrong solution.
    """
    shared = None
    while solution := search.find(shared):
        keeps_marks = board.shared_with(solution) == board
        if UNDECIDED in solution.marks or not keeps_marks or puzzle.check(solution).status != SOLVED:
            raise AssertionError(f"the solver gave a wrong solution for {puzzle.to_dict()}")
        yield solution
        shared = shared.shared_with(solution) if shared else solution
