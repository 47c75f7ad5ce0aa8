"""An exercise: a position on which one technique is the easiest way forward."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from kabe_engine.core.bits import single_bits
from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.proof import LARGEST_HARD_PROOF, WHAT_IF
from kabe_engine.logic.propagate import easiest_matches, marks_as_bits, move_of, position_of
from kabe_engine.logic.solve_path import SEARCH, Round, SolvePath
from kabe_engine.logic.technique import Methods, Position
from kabe_engine.logic.trial import WorkMeter
from kabe_engine.teaching.narration import plain_steps, steps_of
from kabe_engine.teaching.refutation import smallest_refutation
from kabe_engine.teaching.step import Step
from kabe_rules import UNDECIDED, Board, Puzzle
from kabe_rules.text.catalogue import ENGLISH

LARGEST_PROOF = 9
"""No exercise asks for a larger proof."""
NESTED_WORK_PER_MARK = 40


@dataclass(frozen=True)
class Exercise:
    """A board of a puzzle with one solution, and the step that a hint would give there."""

    puzzle: Puzzle
    board: Board
    solution: Board
    step: Step
    answers: Board
    """These are all the marks that the step's technique justifies on this board."""
    other_steps: tuple[Step, ...] = ()
    """A plain technique may apply in more places. These are its steps there."""

    def to_dict(self, language: str = ENGLISH) -> dict[str, Any]:
        puzzle = self.puzzle
        boards = {"board": self.board, "solution": self.solution, "answers": self.answers}
        return {
            "technique": self.step.technique,
            "puzzle": puzzle.to_dict(),
            **{name: puzzle.board_to_dict(board) for name, board in boards.items()},
            "step": self.step.to_dict(puzzle, language),
            "other_steps": [step.to_brief_dict(puzzle, language) for step in self.other_steps],
        }


def first_round(position: Position, solution: Board, deadline: Deadline) -> Round:
    """Return the round from which a hint on this position would come."""
    return next(SolvePath(position, engine_of(position.puzzle.kind).methods, deadline, 0).rounds(solution))


def exercise_at(
    puzzle: Puzzle, board: Board, solution: Board, deadline: Deadline, answers: Board | None = None
) -> Exercise:
    """Make the exercise of a board. Finding `answers` is slow for a proof, so they may be given."""
    position = position_of(engine_of(puzzle.kind).position, puzzle, board)
    found = first_round(position, solution, deadline)
    step = next(steps_of(found))
    others = [next(plain_steps(position, found.method, [deduction])) for deduction in found.deductions[1:]]
    if answers is None:
        move = [mark for each in (step, *others) for mark in each.move]
        move += _provable_alike(found, solution, deadline) if found.proof else []
        answers = Board([UNDECIDED] * puzzle.slot_count).after(move)
    return Exercise(puzzle, board, solution, step, answers, tuple(others))


def positions_on_the_way(
    start: Position, solution: Board, random: Random, deadline: Deadline, with_proofs: bool = True
) -> Iterator[tuple[str, Position]]:
    """Solve as a player might, one deduction at a time, and yield each position with its easiest method."""
    position, techniques = start, engine_of(start.puzzle.kind).techniques
    while position.undecided:
        deadline.check()
        if matches := easiest_matches(position, techniques):
            yield matches.technique.id, position
            position = position.after(*random.choice(matches.deductions)[:2])
            continue
        found = first_round(position, solution, deadline) if with_proofs else None
        if not found or found.method is SEARCH or found.size > LARGEST_PROOF:
            return
        yield found.method.id, position
        position = found.after


def _provable_alike(found: Round, solution: Board, deadline: Deadline) -> list[tuple[int, int]]:
    """List the marks that the round's method proves too, with a proof that a learner could have found."""
    position, meter = found.before, WorkMeter(deadline)
    techniques, splitters = engine_of(position.puzzle.kind).methods
    methods = Methods(techniques, [splitter for splitter in splitters if splitter.id == found.method.id])
    most = max(found.size, LARGEST_HARD_PROOF)
    work = 0 if found.method.id == WHAT_IF.id else NESTED_WORK_PER_MARK
    filled, cleared = marks_as_bits(position, solution)
    move = []
    for slot in single_bits(filled | cleared):
        proof = smallest_refutation(position, methods, (slot & cleared, slot & filled), meter, most, work)
        if proof and proof.method.id == found.method.id:
            move += move_of(position, slot & filled, slot & cleared)
    return move
