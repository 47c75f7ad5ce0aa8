"""Finding the next thing to tell a player, from the marks that they have made."""

from dataclasses import dataclass
from typing import Any, Literal

from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.propagate import position_of
from kabe_engine.logic.solve_path import SolvePath
from kabe_engine.solver.solve import solve_until
from kabe_engine.teaching.narration import steps_of
from kabe_engine.teaching.solutions import Solutions
from kabe_engine.teaching.step import Step
from kabe_rules import CLEARED, UNDECIDED, UNKNOWN, BadField, Board, Puzzle, Report
from kabe_rules.model.puzzle import check_puzzle
from kabe_rules.model.report import SOLVED
from kabe_rules.model.tables import is_whole_number
from kabe_rules.text.catalogue import ENGLISH
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted


@dataclass(frozen=True)
class HintResult:
    """A hint is the next step, or the wrong marks, or a status that says why there is neither."""

    puzzle: Puzzle
    status: Literal["step", "mistake", "solved", "none", "multiple", "timeout"]
    step: Step | None = None
    mistakes: Board | None = None

    def to_dict(self, language: str = ENGLISH) -> dict[str, Any]:
        """Return the reply of `/hint`."""
        return {
            "status": self.status,
            "step": self.step and self.step.to_dict(self.puzzle, language),
            "mistakes": self.mistakes and self.puzzle.board_to_dict(self.mistakes),
        }


def hint(
    puzzle: Puzzle, board: Board | None = None, *, near: int = 0, time_limit: float | None = None
) -> HintResult:
    """Find the wrong marks if there are any, or else the easiest step that is closest to the cell `near`."""
    check_puzzle(puzzle)
    if not is_whole_number(near) or not 0 <= near < puzzle.grid.size:
        raise BadField(Message("hint.bad-near", last=puzzle.grid.size - 1, value=quoted(near)))
    try:
        return _hint(puzzle, puzzle.fitted(board), near, Deadline(time_limit))
    except OutOfTime:
        return HintResult(puzzle, "timeout")


def _hint(puzzle: Puzzle, board: Board, near: int, deadline: Deadline) -> HintResult:
    report = puzzle.check(board)
    if report.status == SOLVED:
        return HintResult(puzzle, "solved")
    solutions = Solutions(puzzle, board, deadline)
    solved = solutions.solved
    if solved.status == "none":
        mistakes = _mistakes(puzzle, board, deadline)
        return HintResult(puzzle, "mistake", mistakes=mistakes) if mistakes else HintResult(puzzle, "none")
    if solved.solution and solved.status == "unique":
        board = with_finished_regions(puzzle, board, report, solved.solution)
    engine = engine_of(puzzle.kind)
    path = SolvePath(position_of(engine.position, puzzle, board), engine.methods, deadline, near)
    found = next(path.technique_rounds(), None) or next(solutions.rounds(path), None)
    if not found:
        return HintResult(puzzle, "multiple")
    return HintResult(puzzle, "step", step=next(steps_of(found)))


def with_finished_regions(puzzle: Puzzle, board: Board, report: Report, solution: Board) -> Board:
    """Clear the inside of each finished island or room. Players leave it blank and want no hint on it."""
    # A region with a `?` may yet stop short, so its inside does not go without saying.
    regions = [
        found.cells for found in report.finished if all(puzzle.clues[c] != UNKNOWN for c in found.cells)
    ]
    region_of = {cell: index for index, cells in enumerate(regions) for cell in cells}
    inside: dict[int, list[int]] = {}
    for slot, mark in enumerate(board.marks):
        if mark == UNDECIDED and (cell := puzzle.slot_cells(slot)[0]) in region_of:
            inside.setdefault(region_of[cell], []).append(slot)
    right = [slots for slots in inside.values() if all(solution.marks[slot] == CLEARED for slot in slots)]
    return board.after([(slot, CLEARED) for slots in right for slot in slots])


def _mistakes(puzzle: Puzzle, board: Board, deadline: Deadline) -> Board | None:
    """Find the marks that no solution keeps along with the others. Return None if there is no solution."""
    solved = solve_until(deadline, puzzle)
    solution = solved.solution
    if solved.status == "timeout":
        raise OutOfTime
    if not solution:
        return None
    if solved.status == "multiple":
        for slot, mark in enumerate(board.marks):
            if mark not in (UNDECIDED, solution.marks[slot]):
                closer = solve_until(deadline, puzzle, board.shared_with(solution).after([(slot, mark)]))
                deadline.check()
                solution = closer.solution or solution
    return Board(
        mine if mine != right else UNDECIDED for mine, right in zip(board.marks, solution.marks, strict=True)
    )
