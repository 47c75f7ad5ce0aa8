"""Turning a kind's search for solutions into a verdict."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, Literal

from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.kinds.registry import engine_of
from kabe_engine.solver.enumeration import all_solutions
from kabe_engine.solver.protocol import EagerSearch, Search
from kabe_rules import UNDECIDED, BadField, Board, Puzzle
from kabe_rules.model.puzzle import check_puzzle
from kabe_rules.model.report import SOLVED
from kabe_rules.model.tables import is_whole_number
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

Verdict = Literal["unique", "multiple", "none", "timeout"]
MOST_COUNTED = 1_000
SECONDS_BETWEEN_STAGES = 0.25


@dataclass(frozen=True)
class SolveResult:
    """A verdict, with up to two solutions. `certain` holds the marks that all solutions share."""

    puzzle: Puzzle
    status: Verdict
    solution: Board | None = None
    other_solution: Board | None = None
    certain: Board | None = None
    seconds: float = 0.0
    solutions: tuple[Board, ...] | None = None
    """If a count was asked for, these are the solutions that were counted."""
    counted_all: bool = False
    """Whether it is proved that there are no solutions but those."""

    @property
    def count(self) -> int | None:
        return None if self.solutions is None else len(self.solutions)

    def to_dict(self, *, with_solutions: bool = False) -> dict[str, Any]:
        """Return the result as `/solve` replies with it."""
        counted: dict[str, Any] = {}
        if self.solutions is not None:
            counted = {"count": self.count, "counted_all": self.counted_all}
            if with_solutions:
                counted["solutions"] = [self.puzzle.board_to_dict(board) for board in self.solutions]
        boards = {"solution": self.solution, "other_solution": self.other_solution, "certain": self.certain}
        return {
            "status": self.status,
            **{name: board and self.puzzle.board_to_dict(board) for name, board in boards.items()},
            **counted,
            "puzzle": self.puzzle.to_dict(),
            "seconds": round(self.seconds, 6),
        }


def solve(
    puzzle: Puzzle,
    board: Board | None = None,
    *,
    certain: bool = False,
    count: int | None = None,
    time_limit: float | None = None,
) -> SolveResult:
    """Prove that the puzzle has one solution, several or none, among those that keep `board`'s marks.

    With `certain`, also find the marks that all of them share. With `count`, also list up to that many.
    """
    check_puzzle(puzzle)
    if count is not None and not (is_whole_number(count) and 1 <= count <= MOST_COUNTED):
        raise BadField(Message("solve.bad-count", most=MOST_COUNTED, value=quoted(count)))
    *_, result = count_stages(puzzle, board, certain, count, Deadline(time_limit))
    return result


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
                if len(found) == 2 and not certain:
                    break
                # Passing on a result can take longer than solving an ordinary board.
                if not (isinstance(search, EagerSearch) and search.has_ended):
                    yield result("timeout" if len(found) == 1 else "multiple")
    except OutOfTime:
        yield result("multiple" if len(found) == 2 else "timeout")
    else:
        verdicts: tuple[Verdict, ...] = ("none", "unique", "multiple")
        yield result(verdicts[len(found)], shared if certain else None)


def count_stages(
    puzzle: Puzzle, board: Board | None, certain: bool, count: int | None, deadline: Deadline
) -> Iterator[SolveResult]:
    """Yield what `solve_stages` does, and then ever longer lists of solutions if there is a `count`."""
    if count is None:
        yield from solve_stages(puzzle, board, certain, deadline)
        return
    found: dict[tuple[int, ...], Board] = {}

    def listed(counted_all: bool) -> SolveResult:
        solutions = tuple(found.values())[:count]
        return replace(solved, solutions=solutions, counted_all=counted_all, seconds=deadline.elapsed)

    def solutions_of(part: Board) -> Iterator[Board]:
        return _checked_solutions(puzzle, part, engine_of(puzzle.kind).search(puzzle, part, deadline))

    for solved in solve_stages(puzzle, board, certain, deadline):
        found = {tuple(each.marks): each for each in (solved.solution, solved.other_solution) if each}
        yield listed(solved.status in ("unique", "none"))
    if solved.status != "multiple":
        return
    next_stage = 0.0
    with suppress(OutOfTime):
        for solution in all_solutions(puzzle.fitted(board), solutions_of):
            found.setdefault(tuple(solution.marks), solution)
            if len(found) > count:
                break
            if deadline.elapsed > next_stage:
                yield listed(False)
                next_stage = deadline.elapsed + SECONDS_BETWEEN_STAGES
        else:
            yield listed(True)
            return
    yield listed(False)


def _checked_solutions(puzzle: Puzzle, board: Board, search: Search) -> Iterator[Board]:
    """Yield solutions, each contradicting a mark that all earlier ones share.

    Each must pass the rules' own check, so that a bug in a solver cannot give out a wrong solution.
    """
    shared = None
    while solution := search.find(shared):
        # UNDECIDED is 0, so both sides have only the slots that the board marks.
        keeps_marks = list(compress(solution.marks, board.marks)) == list(filter(None, board.marks))
        if UNDECIDED in solution.marks or not keeps_marks or puzzle.check(solution).status != SOLVED:
            raise AssertionError(f"the solver gave a wrong solution for {puzzle.to_dict()}")
        yield solution
        shared = shared.shared_with(solution) if shared else solution
