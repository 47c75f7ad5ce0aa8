"""Showing why a puzzle has no solution."""

from __future__ import annotations

from kabe_rules.drawing.annotations import FAULT
from kabe_rules.text.message import Message
from kabe_web.features.explanation.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle


def conflict_cells(puzzle: Puzzle, conflict: dict[str, Any]) -> list[int]:
    """Return the cells to highlight, which are none if the conflict is about the whole board."""
    cells = [row * puzzle.width + column for row, column in conflict["cells"]]
    return cells if len(cells) < puzzle.grid.size else []


def conflict_scene(puzzle: Puzzle, board: Board, conflict: dict[str, Any]) -> Scene:
    """Make the scene of `/explain`'s conflict, on the board that its steps lead to."""
    scene = Scene(Message("page.explanation.none"), conflict["text"], board)
    scene.annotations.add_region(FAULT, conflict_cells(puzzle, conflict))
    return scene
