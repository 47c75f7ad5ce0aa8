"""Suggesting edits to a draft, each with the level that it would give."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from kabe_engine.core.allowance import Allowance, AllowanceSpent
from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.setting.constraints import Constraints
from kabe_engine.setting.level import level_of
from kabe_engine.setting.search import RepairSearch
from kabe_engine.setting.thinning import thinnings
from kabe_engine.solver.solve import SolveResult, Verdict, solve_until
from kabe_rules import BadField, Puzzle
from kabe_rules.model.editing import changed_cells
from kabe_rules.model.puzzle import check_puzzle
from kabe_rules.text.catalogue import ENGLISH
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

GOALS = ("unique", "sparse")
MOST_SUGGESTIONS = 4
WORK_TO_GRADE_ALTERNATIVES = 3_500
"""The first repair is always graded. The others share this work, and are dropped if it runs out."""


@dataclass(frozen=True)
class Suggestion:
    """A puzzle with exactly one solution, and the cells in which it differs from the draft."""

    puzzle: Puzzle
    edits: tuple[int, ...]
    level: str | None = None
    """This is None only if time ran out before the puzzle was graded."""

    def to_dict(self) -> dict[str, Any]:
        edits = [self.puzzle.grid.coordinates(cell) for cell in self.edits]
        return {"puzzle": self.puzzle.to_dict(), "edits": edits, "level": self.level}


@dataclass(frozen=True)
class RepairResult:
    """The verdict on a draft, and suggestions for it with the fewest edits first."""

    puzzle: Puzzle
    status: Verdict
    suggestions: tuple[Suggestion, ...] = ()
    timed_out: bool = False
    """Whether time ran out before there was a suggestion, or before each had its level."""

    def to_dict(self, language: str = ENGLISH) -> dict[str, Any]:
        """Return the reply of `/repair`. It has no sentences, so it is the same in every language."""
        suggestions = [suggestion.to_dict() for suggestion in self.suggestions]
        return {"status": self.status, "suggestions": suggestions, "timed_out": self.timed_out}


def repair(
    puzzle: Puzzle,
    *,
    locked: Iterable[int] = (),
    symmetry: str = "none",
    goal: str = "unique",
    time_limit: float | None = None,
) -> RepairResult:
    """Suggest edits that make a draft `unique`, or that make a unique one `sparse` by removing clues.

    No suggestion changes a `locked` cell, and in each the clues stand with the `symmetry`.
    """
    check_puzzle(puzzle)
    if goal not in GOALS:
        raise BadField(Message("repair.bad-goal", choices=list(GOALS), value=quoted(goal)))
    *_, result = repair_stages(puzzle, Constraints(puzzle, locked, symmetry), goal, Deadline(time_limit))
    return result


def repair_stages(
    puzzle: Puzzle, constraints: Constraints, goal: str, deadline: Deadline
) -> Iterator[RepairResult]:
    """Yield ever better results. Each is the right one to give if time runs out before the next."""
    solved = solve_until(deadline, puzzle)
    result = RepairResult(puzzle, solved.status, timed_out=True)
    yield result
    with suppress(OutOfTime):
        deadline.check()
        for suggestions in _suggestions(solved, constraints, goal, deadline):
            yield (result := replace(result, suggestions=tuple(suggestions)))
        yield replace(result, timed_out=False)


def _suggestions(
    solved: SolveResult, constraints: Constraints, goal: str, deadline: Deadline
) -> Iterator[list[Suggestion]]:
    """Yield the list of suggestions each time that it improves: first without levels, and then with them."""
    draft = solved.puzzle
    best: list[Suggestion] = []
    for puzzle in _candidates(solved, constraints, goal, deadline):
        new = Suggestion(puzzle, tuple(changed_cells(draft, puzzle)))
        if goal == "sparse":
            if all(old.puzzle != puzzle for old in best):
                best.append(new)
        elif not any(set(old.edits) <= set(new.edits) for old in best):
            best = [old for old in best if not set(new.edits) < set(old.edits)] + [new]
        best = sorted(best, key=lambda each: len(each.edits))[:MOST_SUGGESTIONS]
        yield best
        if len(best) == MOST_SUGGESTIONS and len(best[-1].edits) == 1:
            break
    shared_work = deadline if goal == "sparse" else Allowance(deadline, WORK_TO_GRADE_ALTERNATIVES)
    graded: list[Suggestion] = []
    for index, each in enumerate(best):
        with suppress(AllowanceSpent):
            graded.append(replace(each, level=level_of(each.puzzle, shared_work if index else deadline)))
        yield graded + best[index + 1 :]


def _candidates(
    solved: SolveResult, constraints: Constraints, goal: str, deadline: Deadline
) -> Iterable[Puzzle]:
    solution = solved.solution if solved.status == "unique" else None
    if goal == "sparse":
        return thinnings(solved.puzzle, solution, constraints, deadline) if solution else ()
    if solution and constraints.allow(solved.puzzle):
        return ()
    return RepairSearch(solved, constraints, deadline).repairs()
