"""Answering `/hint`, `/solve` and `/explain` for one puzzle, from its stored steps."""

from __future__ import annotations

from kabe_rules.drawing.steps import move_of
from kabe_rules.model.board import CLEARED, UNDECIDED, Board
from kabe_rules.model.puzzle import UNKNOWN
from kabe_rules.model.report import SOLVED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.puzzle import Puzzle

    Reply = dict[str, Any]


class StoredAnswers:
    """Each answer has the form of the server's. It is None where what is stored does not settle the question.

    `explanation` is the reply of `/explain`. Unless that found one solution, `verdict` is that of `/solve`.
    """

    def __init__(self, puzzle: Puzzle, explanation: Reply, verdict: Reply | None) -> None:
        self._puzzle = puzzle
        self._explanation = explanation
        self._steps = [part for step in explanation["steps"] for part in step["parts"] or [step]]
        self._moves = [move_of(puzzle, step) for step in self._steps]
        self._certain = puzzle.start_board().after([mark for move in self._moves for mark in move])
        """The marks that every solution has, as far as they are known."""
        self._status = (verdict or explanation)["status"]
        found = [verdict["solution"], verdict["other_solution"]] if verdict else []
        self._solutions = [puzzle.board_from_dict(board) for board in found if board]
        if self._status == "unique":
            self._solutions = self._solutions or [self._certain]
            self._certain = self._solutions[0]

    def reply(self, path: str, data: dict[str, Any]) -> Reply | None:
        if path == "explain":
            return self._explanation
        board = self._puzzle.board_from_dict(data["board"])
        return self.hint(board) if path == "hint" else self.solve(board)

    def solve(self, board: Board) -> Reply | None:
        """Find the solutions that keep the board's marks."""
        if self._status == "none" or any(_mistakes(board, self._certain)):
            return {"status": "none", "solution": None, "other_solution": None}
        fitting = [self._puzzle.board_to_dict(solution) for solution in self._keeping(board)]
        if not fitting:
            return None
        if len(fitting) == 2:
            return {"status": "multiple", "solution": fitting[0], "other_solution": fitting[1]}
        # "timeout" is the API's word for a solution that was not proved to be the only one.
        status = "unique" if self._status == "unique" else "timeout"
        return {"status": status, "solution": fitting[0], "other_solution": None}

    def hint(self, board: Board) -> Reply | None:
        """Give the wrong marks, or else the first step with a mark that the board lacks.

        A step may rest on any earlier one. So only that first step is sure to follow from the player's board.
        """
        report = self._puzzle.check(board)
        if self._status == "none" or report.status == SOLVED:
            return {"status": "none" if self._status == "none" else "solved"}
        wrong = _mistakes(board, self._certain)
        if any(wrong):
            return {"status": "mistake", "mistakes": self._puzzle.board_to_dict(Board(wrong))}
        fitting = self._keeping(board)
        if not fitting:
            return None
        marks = self._with_finished_regions(board, [region.cells for region in report.finished]).marks
        for number, move in enumerate(self._moves):
            if any(marks[slot] != mark for slot, mark in move):
                return {"status": "step", "step": self._steps[number]}
        return {"status": "multiple"} if len(fitting) == 2 and self._is_whole else None

    @property
    def _is_whole(self) -> bool:
        return bool(self._explanation["status"] != "timeout")

    def _keeping(self, board: Board) -> list[Board]:
        return [solution for solution in self._solutions if not any(_mistakes(board, solution))]

    def _with_finished_regions(self, board: Board, regions: list[list[int]]) -> Board:
        """Clear the inside of each finished island or room, which goes without saying, as the engine does."""
        puzzle, right = self._puzzle, self._certain.marks
        sized = [cells for cells in regions if all(puzzle.clues[cell] != UNKNOWN for cell in cells)]
        region_of = {cell: number for number, cells in enumerate(sized) for cell in cells}
        inside: list[list[int]] = [[] for _ in sized]
        for slot, mark in enumerate(board.marks):
            if mark == UNDECIDED and puzzle.slot_cells(slot)[0] in region_of:
                inside[region_of[puzzle.slot_cells(slot)[0]]].append(slot)
        sound = [slots for slots in inside if all(right[slot] == CLEARED for slot in slots)]
        return board.after([(slot, CLEARED) for slots in sound for slot in slots])


def _mistakes(board: Board, right: Board) -> list[int]:
    """Return the board's marks, with those left undecided that do not contradict the right ones."""
    pairs = zip(board.marks, right.marks, strict=True)
    return [UNDECIDED if theirs in (UNDECIDED, mine) else mine for mine, theirs in pairs]
