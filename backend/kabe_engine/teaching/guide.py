"""The technique guide, which shows each technique at work on a small example."""

from functools import cache
from typing import Any

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.either_way import EITHER_WAY
from kabe_engine.logic.proof import WHAT_IF
from kabe_engine.logic.propagate import position_of
from kabe_engine.logic.solve_path import SolvePath
from kabe_engine.logic.technique import Method
from kabe_engine.solver.solve import solve
from kabe_engine.teaching.narration import steps_of
from kabe_rules import read
from kabe_rules.text.catalogue import ENGLISH


def methods_of(kind: str) -> list[Method]:
    """List the methods that a kind has examples of, from the easiest up."""
    engine = engine_of(kind)
    techniques, splitters = engine.methods
    return [each for each in (*techniques, WHAT_IF, *splitters, EITHER_WAY) if each.id in engine.examples]


@cache
def guide(kind: str, language: str = ENGLISH) -> list[dict[str, Any]]:
    """Return the reply of `/techniques/{kind}`. Each step is the one that the engine takes on the example."""
    engine = engine_of(kind)
    entries = []
    for method in methods_of(kind):
        example = engine.examples[method.id]
        puzzle = read(example.puzzle, kind)
        board = puzzle.board_from_dict(example.board)
        path = SolvePath(position_of(engine.position, puzzle, board), engine.methods, Deadline())
        first_round = next(path.rounds(solve(puzzle, board, certain=True).certain or board))
        entries.append(
            {
                "technique": method.id,
                "name": method.name.render(language),
                "tier": method.tier,
                "summary": method.summary.render(language),
                "puzzle": puzzle.to_dict(),
                "board": puzzle.board_to_dict(board),
                "step": next(steps_of(first_round)).to_dict(puzzle, language),
            }
        )
    return entries
