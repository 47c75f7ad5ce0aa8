"""A walkthrough from the empty board to the solution."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.solve_path import Round, SolvePath
from kabe_engine.solver.solve import Verdict
from kabe_engine.teaching.conflict import conflicts
from kabe_engine.teaching.grouping import grouped
from kabe_engine.teaching.narration import steps_of
from kabe_engine.teaching.solutions import Solutions
from kabe_engine.teaching.step import Remark, Step
from kabe_rules import Puzzle
from kabe_rules.model.puzzle import check_puzzle
from kabe_rules.text.catalogue import ENGLISH

FIRST_STAGE_SECONDS = 0.25


@dataclass(frozen=True)
class ExplainResult:
    """A walkthrough's steps, with the verdict on the puzzle."""

    puzzle: Puzzle
    status: Verdict
    steps: tuple[Step, ...] = ()
    conflict: Remark | None = None
    """If there is no solution, this is what cannot hold once the steps are made."""

    def to_dict(self, language: str = ENGLISH) -> dict[str, Any]:
        """Return the reply of `/explain`."""
        return {
            "status": self.status,
            "steps": [step.to_dict(self.puzzle, language) for step in self.steps],
            "conflict": self.conflict and self.conflict.to_dict(self.puzzle, language),
        }


def explain(puzzle: Puzzle, *, time_limit: float | None = None) -> ExplainResult:
    """List the steps to the solution.

    With several solutions, the steps end at the marks that all share. With none, they lead to the
    `conflict`, if a short way there is found.
    """
    check_puzzle(puzzle)
    *_, result = explain_stages(puzzle, Deadline(time_limit))
    return result


def explain_stages(puzzle: Puzzle, deadline: Deadline) -> Iterator[ExplainResult]:
    """Yield ever longer walkthroughs. Each is the right one to give if time runs out before the next."""
    engine = engine_of(puzzle.kind)
    path = SolvePath(engine.position.start(puzzle), engine.methods, deadline)
    steps: list[Step] = []

    def result(status: Verdict) -> ExplainResult:
        return ExplainResult(puzzle, status, tuple(grouped(steps, puzzle.grid.size)))

    def follow(rounds: Iterator[Round]) -> Iterator[ExplainResult]:
        next_stage = deadline.elapsed + FIRST_STAGE_SECONDS
        for found in rounds:
            for step in steps_of(found):
                steps.append(step)
                deadline.check()
                if deadline.elapsed > next_stage:
                    yield result("timeout")
                    next_stage = 2 * deadline.elapsed

    try:
        # Techniques go first, so that a board which defeats the solver still gets its opening.
        yield from follow(path.technique_rounds())
        if path.position.undecided:
            yield result("timeout")
        solutions = Solutions(puzzle, None, deadline)
        if solutions.solved.status == "none":
            yield from _conflict_stages(puzzle, deadline)
            return
        yield from follow(solutions.rounds(path))
        yield result(solutions.solved.status)
    except OutOfTime:
        yield result("timeout")


def _conflict_stages(puzzle: Puzzle, deadline: Deadline) -> Iterator[ExplainResult]:
    """The verdict is known, so running out of time only leaves the reason longer."""
    with suppress(OutOfTime):
        for conflict in conflicts(puzzle, deadline):
            steps = grouped(conflict.steps, puzzle.grid.size)
            yield ExplainResult(puzzle, "none", tuple(steps), conflict.remark)
