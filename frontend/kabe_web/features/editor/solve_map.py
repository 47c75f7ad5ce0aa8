"""A draft's walkthrough at a glance: when each cell falls, how hard that is, and where reasoning stalls."""

from __future__ import annotations

from kabe_rules.drawing.painter import HALF, path
from kabe_rules.drawing.steps import move_of
from kabe_rules.formats.svg import painter_for
from kabe_rules.model.board import FILLED, UNDECIDED
from kabe_rules.text.message import Message
from kabe_web.board.shapes import highlights
from kabe_web.features.explanation.steps import cells_of
from kabe_web.model.phrases import sentences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.puzzle import Puzzle

HIGHEST_TIER = 5
"""A step by search is shown as an expert's."""
MOST_NUMBERED_COLUMNS = 24
"""On a wider map the steps' numbers would be too small to read."""
BASELINE = HALF + 6


class SolveMap:
    """A cell falls with the step that decides its last slot, and is as hard as its hardest slot."""

    def __init__(self, puzzle: Puzzle, reply: dict[str, Any]) -> None:
        self.puzzle = puzzle
        self.reply = reply
        self.order = [0] * puzzle.grid.size
        """For each cell, the number of its step in the walkthrough, or 0 if it is given or never falls."""
        self.tiers = [0] * puzzle.grid.size
        self.hardest = 0
        """The number of the first of the hardest steps, or 0 if there are no steps."""
        self._hardest_part: dict[str, Any] = {}
        self._hardest_cells: list[int] = []
        marks: list[tuple[int, int]] = []
        for number, step in enumerate(reply["steps"], 1):
            for part in step["parts"] or [step]:
                move = move_of(puzzle, part)
                self._add(number, part, cells_of(puzzle, [slot for slot, _ in move]))
                marks += move
        self._board = puzzle.start_board().after(marks)
        undecided = [slot for slot, mark in enumerate(self._board.marks) if mark == UNDECIDED]
        self.open_cells = cells_of(puzzle, undecided)
        for cell in self.open_cells:
            self.order[cell] = self.tiers[cell] = 0

    def _add(self, number: int, part: dict[str, Any], cells: list[int]) -> None:
        for cell in cells:
            self.order[cell] = number
            self.tiers[cell] = max(self.tiers[cell], min(part["tier"], HIGHEST_TIER))
        if not self.hardest or _difficulty(part) > _difficulty(self._hardest_part):
            self.hardest, self._hardest_part, self._hardest_cells = number, part, cells

    def summary(self) -> Message | str:
        """Say where the solve stalls, if it does, and what its hardest step is."""
        count, part = len(self.reply["steps"]), self._hardest_part
        parts = []
        if self.open_cells:
            place, cells = self.puzzle.grid.place(self.open_cells[0]), len(self.open_cells)
            status = self.reply["status"]
            parts.append(Message("page.editor.stalls", status=status, steps=count, cells=cells, place=place))
        if self.hardest:
            size = part["proof"]["size"] if part["proof"] else 0
            parts.append(
                Message("page.editor.hardest", number=self.hardest, count=count, name=part["name"], size=size)
            )
        return sentences(parts)

    def picture(self) -> str:
        """Draw the map as an `<svg>`. Screen readers skip it, and get the summary."""
        painter, puzzle = painter_for(self.puzzle), self.puzzle
        tints = [
            path(f"tier-{tier}", painter.cover([cell for cell, own in enumerate(self.tiers) if own == tier]))
            for tier in range(1, HIGHEST_TIER + 1)
        ]
        # Black cells would hide the tints, but walls show the rooms.
        slots = [slot for slot, mark in enumerate(self._board.marks) if mark == FILLED]
        walls = "".join([painter.filled(slot) for slot in slots]) if painter.fills_with_lines else ""
        numbers = []
        for cell, number in enumerate(self.order if puzzle.width <= MOST_NUMBERED_COLUMNS else ()):
            if number and not puzzle.clues[cell]:
                x, y = painter.corner(cell)
                numbers.append(f'<text x="{x + HALF}" y="{y + BASELINE}">{number}</text>')
        over = highlights(painter, {"loose": self.open_cells, "hardest": self._hardest_cells})
        over += f'<g class="order">{"".join(numbers)}</g>'
        content = painter.picture(path("filled", walls, painter.filled_style), "".join(tints), over)
        attributes = f'class="board picture {puzzle.kind}" viewBox="{painter.view_box()}" aria-hidden="true"'
        return f"<svg {attributes}>{content}</svg>"


def _difficulty(step: dict[str, Any]) -> tuple[int, int]:
    return step["tier"], step["proof"]["size"] if step["proof"] else 0
