"""Showing why one particular mark is wrong."""

from dataclasses import dataclass
from typing import Any, Literal

from kabe_engine.core.bits import single_bits
from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.proof import LARGEST_PROOF, Proof, opposite
from kabe_engine.logic.proof_search import ProofSearch
from kabe_engine.logic.propagate import marks_as_bits, position_of
from kabe_engine.logic.solve_path import SEARCH, search_deduction
from kabe_engine.logic.technique import Marks, Methods, Position
from kabe_engine.logic.trial import WorkMeter
from kabe_engine.solver.solve import solve_until
from kabe_engine.teaching.narration import plain_steps, proof_step
from kabe_engine.teaching.step import Step
from kabe_rules import UNDECIDED, BadBoard, Board, Puzzle
from kabe_rules.model.puzzle import check_puzzle
from kabe_rules.text.catalogue import ENGLISH
from kabe_rules.text.message import Message

MOST_MARKS_TRIED = 4
"""Of a stroke's many wrong marks, only the first few are tried."""
NESTED_WORK = 1_500


@dataclass(frozen=True)
class RefuteResult:
    """The status is `wrong`, with the step that proves the opposite, or says why there is no such step."""

    puzzle: Puzzle
    status: Literal["wrong", "possible", "none", "timeout"]
    step: Step | None = None

    def to_dict(self, language: str = ENGLISH) -> dict[str, Any]:
        """Return the reply of `/refute`."""
        return {"status": self.status, "step": self.step and self.step.to_dict(self.puzzle, language)}


def refute(
    puzzle: Puzzle, board: Board | None, slot: int, mark: int, *, time_limit: float | None = None
) -> RefuteResult:
    """Find the smallest proof that a mark on an undecided slot of the board is wrong, if it is."""
    check_puzzle(puzzle)
    board = puzzle.fitted(board)
    check_new_mark(board, slot, mark)
    tried = board.after([(slot, mark)])
    deadline = Deadline(time_limit)
    try:
        if _has_solution(puzzle, tried, deadline):
            return RefuteResult(puzzle, "possible")
        if not _has_solution(puzzle, board, deadline):
            return RefuteResult(puzzle, "none")
        engine = engine_of(puzzle.kind)
        position = position_of(engine.position, puzzle, board)
        step = refuting_step(position, engine.methods, marks_as_bits(position, tried), WorkMeter(deadline))
        return RefuteResult(puzzle, "wrong", step)
    except OutOfTime:
        return RefuteResult(puzzle, "timeout")


def check_new_mark(board: Board, slot: int, mark: int) -> None:
    """Raise BadBoard unless the mark fills or clears an undecided slot of the board."""
    if board.after([(slot, mark)]) == board or board.marks[slot] != UNDECIDED:
        raise BadBoard(Message("refute.no-new-mark", slot=slot))


def refuting_step(position: Position, methods: Methods, wrong: Marks, meter: WorkMeter) -> Step:
    """Make the step that shows one of these wrong marks to be so. Failing a proof, it is a search."""
    if proof := smallest_refutation(position, methods, wrong, meter, LARGEST_PROOF, NESTED_WORK):
        return proof_step(position, proof)
    return next(plain_steps(position, SEARCH, [search_deduction(position, opposite(_singly(wrong)[0]))]))


def smallest_refutation(
    position: Position, methods: Methods, wrong: Marks, meter: WorkMeter, most: int, nested_work: int = 0
) -> Proof | None:
    """Find the smallest proof, up to size `most`, that one of these marks is wrong. All of them must be."""
    search = ProofSearch(position, methods, opposite(wrong), meter)
    return search.smallest(_singly(wrong)[:MOST_MARKS_TRIED], most, nested_work)


def _has_solution(puzzle: Puzzle, board: Board, deadline: Deadline) -> bool:
    solved = solve_until(deadline, puzzle, board)
    if not solved.solution and solved.status == "timeout":
        raise OutOfTime
    return bool(solved.solution)


def _singly(marks: Marks) -> list[Marks]:
    return [(slot & marks[0], slot & marks[1]) for slot in single_bits(marks[0] | marks[1])]
