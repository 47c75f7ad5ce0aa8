"""A reading of a grid, with the other ways in which its cells could be read."""

import math
from dataclasses import dataclass, field, replace
from typing import Self

from kabe_rules import Board, Puzzle

CLUES = 0
"""The index of the clues among a puzzle's layers."""


def cost_of(chance: float) -> float:
    """Turn a probability into a cost. Costs add up, and 3 more means 20 times less likely."""
    return -math.log(max(chance, 1e-12))


@dataclass(frozen=True, order=True)
class Alternative:
    """Another value for one cell in one of the puzzle's layers, and how much more it costs."""

    cost: float
    cell: int
    layer: int
    value: int


@dataclass(frozen=True)
class Reading:
    puzzle: Puzzle
    cost: float
    """How badly the picture fits this kind of puzzle."""
    alternatives: list[Alternative] = field(default_factory=list)
    marks: list[int] | None = None
    """The player's marks, one for each slot."""

    def with_changes(self, changes: tuple[Alternative, ...]) -> Self:
        layers = [list(layer) for layer in self.puzzle.layers()]
        for change in changes:
            layers[change.layer][change.cell] = change.value
        puzzle = type(self.puzzle)(self.puzzle.width, self.puzzle.height, *layers)
        return replace(self, puzzle=puzzle, cost=self.cost + sum(change.cost for change in changes))

    @property
    def board(self) -> Board | None:
        """The player's marks, or None if there are none."""
        board = self.marks and Board(self.marks).after(self.puzzle.given_marks())
        return board if board and board != self.puzzle.start_board() else None
