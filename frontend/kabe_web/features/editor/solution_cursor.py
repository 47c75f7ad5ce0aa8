"""Paging through a loose draft's solutions."""

from __future__ import annotations

from kabe_rules.drawing.annotations import REASON
from kabe_rules.text.message import Message
from kabe_web.features.explanation.scene import Scene
from kabe_web.features.explanation.steps import cells_of, differences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle


class SolutionCursor:
    """The reader's place among the solutions of a reply of `/solve`, which must list at least one."""

    first = 1

    def __init__(self, puzzle: Puzzle, reply: dict[str, Any]) -> None:
        self._puzzle = puzzle
        self._solutions = reply["solutions"]
        self._is_all = reply["counted_all"]
        self.place = 1
        self.last = len(self._solutions)

    @property
    def can_go_back(self) -> bool:
        return self.place > self.first

    @property
    def can_go_on(self) -> bool:
        return self.place < self.last

    def go_to(self, place: int) -> None:
        self.place = max(self.first, min(place, self.last))

    def go_on(self) -> None:
        self.go_to(self.place + 1)

    def go_back(self) -> None:
        self.go_to(self.place - 1)

    def counter(self) -> Message:
        return Message("page.editor.solution-number", number=self.place, count=self.last)

    def scene(self) -> Scene:
        """Show the solution, with a line round the cells in which it differs from the one before."""
        board = self._board(self.place)
        title = Message("page.editor.solution-count", count=self.last, is_all=self._is_all)
        if self.place == self.first:
            return Scene(title, "", board)
        scene = Scene(title, Message("page.editor.solution-differs"), board)
        changed = cells_of(self._puzzle, differences(board, self._board(self.place - 1)))
        scene.annotations.add_region(REASON, changed)
        return scene

    def _board(self, place: int) -> Board:
        return self._puzzle.board_from_dict(self._solutions[place - 1])
