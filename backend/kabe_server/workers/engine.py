"""The engine's functions, run in a pool. The results are the same, but the time limit always holds.

Each function's `limits` are those of `EnginePool.run`: `time_limit`, `watch` and `caller`. The private
functions are the tasks that run in the engine process.
"""

import contextlib
import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal

from kabe_engine import (
    ExplainResult,
    GradeResult,
    HintResult,
    RefuteResult,
    RepairResult,
    ReviewResult,
    SolveResult,
)
from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.registry import engine_of
from kabe_engine.setting.constraints import Constraints
from kabe_engine.setting.repair import repair_stages
from kabe_engine.solver.solve import count_stages
from kabe_engine.teaching import course, refutation
from kabe_engine.teaching import grade as grading
from kabe_engine.teaching import hint as hinting
from kabe_engine.teaching.exercise import Exercise
from kabe_engine.teaching.guide import guide as technique_guide
from kabe_engine.teaching.review import review as review_game
from kabe_engine.teaching.walkthrough import explain_stages
from kabe_rules import KINDS, Board, Puzzle
from kabe_rules.text.catalogue import LANGUAGES
from kabe_rules.text.message import Message
from kabe_server.errors import Busy
from kabe_server.workers.pool import EnginePool
from kabe_server.workers.process import Publish, T, time_left

EnginePart = Literal["search", "techniques", "generator"]
"""The name of a property of a kind's `Engine`, whose first use imports that part."""


def solve(
    pool: EnginePool,
    puzzle: Puzzle,
    board: Board | None = None,
    certain: bool = False,
    count: int | None = None,
    **limits: Any,
) -> SolveResult:
    outcome = pool.run(_stages, count_stages, puzzle, board, certain, count, **limits)
    result: SolveResult = outcome.result or SolveResult(puzzle, "timeout", solutions=() if count else None)
    return result if outcome.finished else dataclasses.replace(result, seconds=outcome.seconds)


def explain(pool: EnginePool, puzzle: Puzzle, **limits: Any) -> ExplainResult:
    return pool.run(_stages, explain_stages, puzzle, **limits).result or ExplainResult(puzzle, "timeout")


def hint(
    pool: EnginePool, puzzle: Puzzle, board: Board | None = None, near: int = 0, **limits: Any
) -> HintResult:
    return pool.run(_hint, puzzle, board, near, **limits).result or HintResult(puzzle, "timeout")


def grade(pool: EnginePool, puzzle: Puzzle, **limits: Any) -> GradeResult:
    return pool.run(_grade, puzzle, **limits).result or GradeResult(puzzle, "timeout")


def refute(
    pool: EnginePool, puzzle: Puzzle, board: Board | None, slot: int, mark: int, **limits: Any
) -> RefuteResult:
    outcome = pool.run(_limited, refutation.refute, puzzle, board, slot, mark, **limits)
    return outcome.result or RefuteResult(puzzle, "timeout")


def review(pool: EnginePool, puzzle: Puzzle, moves: list[Any], **limits: Any) -> ReviewResult:
    return pool.run(_limited, review_game, puzzle, moves, **limits).result or ReviewResult(puzzle, "timeout")


def repair(
    pool: EnginePool, puzzle: Puzzle, constraints: Constraints, goal: str, **limits: Any
) -> RepairResult:
    outcome = pool.run(_stages, repair_stages, puzzle, constraints, goal, **limits)
    return outcome.result or RepairResult(puzzle, "timeout", timed_out=True)


def guide(pool: EnginePool, kind: str, language: str, **limits: Any) -> list[dict[str, Any]]:
    return call(pool, technique_guide, kind, language, **limits)


def lessons(pool: EnginePool, kind: str, **limits: Any) -> dict[str, list[dict[str, Any]]]:
    """Give a kind's lessons by language. Nearly all the work is the same for each."""
    return _required(pool.run(_lessons, kind, **limits).result)


def call(pool: EnginePool, function: Callable[..., T], *arguments: Any, **limits: Any) -> T:
    """Call any module-level function that is too slow for the web process."""
    result: T | None = pool.run(_whole, function, *arguments, **limits).result
    return _required(result)


def practice(
    pool: EnginePool, kind: str, technique: str, puzzles: list[Puzzle], seed: int, **limits: Any
) -> Exercise:
    return _required(pool.run(_practice, kind, technique, puzzles, seed, **limits).result)


def warm_up(
    publish: Publish[None],
    deadline: Deadline,
    kinds: Sequence[str] = KINDS,
    parts: Sequence[EnginePart] = ("search", "techniques"),
) -> None:
    """Import these parts of each kind's engine now, so that no task waits for them."""
    for kind in kinds:
        with contextlib.suppress(Exception):  # a fault in one kind is for its requests to report
            for part in parts:
                getattr(engine_of(kind), part)


def _stages(
    publish: Publish[T], deadline: Deadline, stages: Callable[..., Iterator[T]], *arguments: Any
) -> None:
    """Publish each ever more complete result, so that a timeout keeps the last."""
    for result in stages(*arguments, deadline):
        publish(result)


def _hint(publish: Publish[HintResult], deadline: Deadline, puzzle: Puzzle, board: Board, near: int) -> None:
    publish(hinting.hint(puzzle, board, near=near, time_limit=time_left(deadline)))


def _grade(publish: Publish[GradeResult], deadline: Deadline, puzzle: Puzzle) -> None:
    publish(grading.grade_until(deadline, puzzle))


def _limited(publish: Publish[T], deadline: Deadline, function: Callable[..., T], *arguments: Any) -> None:
    """Call a library function that takes a `time_limit`."""
    publish(function(*arguments, time_limit=time_left(deadline)))


def _whole(publish: Publish[T], deadline: Deadline, function: Callable[..., T], *arguments: Any) -> None:
    """Call a function whose work is fixed, and which has no partial result."""
    publish(function(*arguments))


def _lessons(publish: Publish[dict[str, list[dict[str, Any]]]], deadline: Deadline, kind: str) -> None:
    publish({language: course.lessons(kind, language) for language in LANGUAGES})


def _practice(
    publish: Publish[Exercise],
    deadline: Deadline,
    kind: str,
    technique: str,
    puzzles: list[Puzzle],
    seed: int,
) -> None:
    publish(course.practice(kind, technique, puzzles, seed, deadline))


def _required(result: T | None) -> T:
    """Return a result that has no form for a timeout. Only a wait for a free process can leave it out."""
    if result is None:
        raise Busy(Message("workers.none-free"))
    return result
