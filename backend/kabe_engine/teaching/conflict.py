"""Why a puzzle has no solution: a short way to a broken rule, or else a few clues that clash."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from kabe_engine.core.allowance import Allowance, AllowanceSpent
from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.proof import Proof
from kabe_engine.solver.clashing_clues import clashing_clues
from kabe_engine.teaching.argument import Argument, arguments_against, plain_ending
from kabe_engine.teaching.narration import plain_steps, proof_step
from kabe_engine.teaching.step import Remark, Step
from kabe_rules import UNKNOWN, Puzzle
from kabe_rules.text.message import Message

# Work is counted in checks of the deadline.
WORK_FOR_STEPS = 12_000
WORK_FOR_CLUES = 100_000
MOST_NAMED_CLUES = 4
"""A sentence names this many clues. If there are more, the board shows them."""
CLUES_CLASH = "clues-clash"


@dataclass(frozen=True)
class Conflict:
    """What cannot hold, and the steps from the empty board after which that is plain."""

    remark: Remark
    steps: tuple[Step, ...] = ()


def conflicts(puzzle: Puzzle, deadline: Deadline) -> Iterator[Conflict]:
    """Yield ever shorter reasons why a puzzle has no solution, which must be so. The first comes at once."""
    for error in puzzle.check().errors[:1]:
        sentence = error.sentence
        assert isinstance(sentence, Message)
        yield Conflict(Remark(error.code, sentence, tuple(error.cells)))
        return
    yield _clash(puzzle, [cell for cell in puzzle.clue_cells if puzzle.clues[cell] != UNKNOWN])
    engine = engine_of(puzzle.kind)
    argument = told = None
    with suppress(AllowanceSpent):
        start = engine.position.start(puzzle)
        for argument in arguments_against(start, engine.methods, Allowance(deadline, WORK_FOR_STEPS)):
            if not told or 2 * argument.size < told.size:  # Putting each one into words would be slow.
                told = argument
                yield _narrated(argument)
    if argument:
        yield _narrated(argument)
    else:
        with suppress(AllowanceSpent):
            for cells in clashing_clues(puzzle, Allowance(deadline, WORK_FOR_CLUES)):
                yield _clash(puzzle, cells)


def broken_cells(puzzle: Puzzle, deadline: Deadline) -> list[int]:
    """List the cells at which plain deductions break a rule, or else those that they leave undecided."""
    engine = engine_of(puzzle.kind)
    position = plain_ending(engine.position.start(puzzle), engine.methods, deadline)
    if contradiction := position.contradiction():
        return sorted(set(contradiction.explain().because))
    return sorted({cell for slot in position.slots(position.undecided) for cell in puzzle.slot_cells(slot)})


def _narrated(argument: Argument) -> Conflict:
    steps: list[Step] = []
    for position, inference in argument.inferences:
        if isinstance(inference, Proof):
            steps.append(proof_step(position, inference))
        else:
            steps += plain_steps(position, inference.technique, [inference.deduction])
    reason = argument.contradiction.explain()
    remark = Remark(argument.contradiction.code, reason.message, tuple(sorted(set(reason.because))))
    return Conflict(remark, tuple(steps))


def _clash(puzzle: Puzzle, cells: Sequence[int]) -> Conflict:
    if not cells:
        message = Message("conflict.no-numbers-fit", has_colours=bool(puzzle.flags))
        shown = range(puzzle.grid.size) if puzzle.flags else puzzle.clue_cells or range(puzzle.grid.size)
        return Conflict(Remark(CLUES_CLASH, message, tuple(shown)))
    others = len(puzzle.clue_cells) - len(cells)
    if len(cells) > MOST_NAMED_CLUES:
        message = Message("conflict.many-clues", count=len(cells), others=others)
    else:
        clues = [puzzle.clue_at(cell) for cell in cells]
        names = clues[0] if len(clues) == 1 else Message("phrase.all-of", names=clues)
        message = Message("conflict.clues", clues=names, count=len(cells), others=others)
    return Conflict(Remark(CLUES_CLASH, message, tuple(cells)))
