"""Marking Nurikabe's cells by mouse, finger and keyboard."""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED
from kabe_rules.model.puzzle import clue_text
from kabe_rules.text.message import Message
from kabe_web.board.controls import (
    ARROWS,
    FINGER,
    MARK_KEYS,
    MARK_NAMES,
    MIDDLE,
    RIGHT,
    Controls,
    Stroke,
    cell_at,
    clamp,
    next_mark,
    points_between,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from kabe_rules.model.board import Move
    from kabe_rules.model.puzzle import Puzzle


PEN_MARKS = (FILLED, CLEARED)
KEY_MARKS = {**MARK_KEYS, "0": CLEARED}
SLACK = 0.6
"""How far from the middle of its cell a drag must go to leave it, so that a wobble paints nothing."""


class CellStroke(Stroke):
    """A stroke that gives one mark to every cell that it passes, except those with clues."""

    def __init__(self, puzzle: Puzzle, x: float, y: float, mark: int) -> None:
        super().__init__()
        self._puzzle = puzzle
        self._mark = mark
        self._last = (x, y)
        self._column, self._row = int(x), int(y)
        self._paint()

    def drag(self, x: float, y: float) -> None:
        for across, down in points_between(self._last, (x, y)):
            if abs(across - self._column - 0.5) > SLACK:
                self._column = int(across // 1)
            if abs(down - self._row - 0.5) > SLACK:
                self._row = int(down // 1)
            self._paint()
        self._last = (x, y)

    def _paint(self) -> None:
        cell = cell_at(self._puzzle, self._column, self._row)
        if cell is not None and not self._puzzle.clues[cell]:
            self.marks[cell] = self._mark


class NurikabeControls(Controls):
    """The cursor is on a cell. The second pen swaps black and white."""

    pens = (Message("page.nurikabe.black-pen"), Message("page.nurikabe.white-pen"))
    finished_note = Message("page.nurikabe.finished")
    fallback_puzzle = "5x5:2c2.e.4d.b2b.d3"

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        self.cell = 0

    def press(self, x: float, y: float, button: int, pen: int, marks: Sequence[int]) -> Stroke | None:
        cell = cell_at(self.puzzle, x, y)
        if cell is None:
            return None
        self.cell = cell
        return CellStroke(self.puzzle, x, y, self._pressed_mark(button, pen, marks[cell]))

    def key(self, name: str, marks: Sequence[int]) -> Move | None:
        arrow = name.removeprefix("Shift+")
        if arrow in ARROWS:
            carried = marks[self.cell]
            self._step(*ARROWS[arrow])
            return [] if arrow == name else [(self.cell, carried)]
        if name == "Space":
            return [(self.cell, next_mark(marks[self.cell]))]
        return [(self.cell, KEY_MARKS[name])] if name in KEY_MARKS else None

    def cursor_box(self) -> tuple[float, float, float, float]:
        row, column = divmod(self.cell, self.puzzle.width)
        return column + 0.5, row + 0.5, 0.88, 0.88

    def describe_cursor(self, marks: Sequence[int]) -> Message:
        clue, place = self.puzzle.clues[self.cell], self.puzzle.grid.place(self.cell)
        if clue:
            return Message("page.nurikabe.at-clue", place=place, clue=clue_text(clue))
        return Message("page.nurikabe.at-cell", place=place, mark=MARK_NAMES[marks[self.cell]])

    def _pressed_mark(self, button: int, pen: int, present: int) -> int:
        on_clue = self.puzzle.clues[self.cell]
        if button == MIDDLE:
            return UNDECIDED
        if button == FINGER:
            # A finger that sets out from a number is growing its island.
            return CLEARED if on_clue else next_mark(present, PEN_MARKS[pen])
        mark = PEN_MARKS[1 - pen if button == RIGHT else pen]
        return UNDECIDED if mark == present and not on_clue else mark

    def _step(self, across: int, down: int) -> None:
        width, height = self.puzzle.width, self.puzzle.height
        row, column = divmod(self.cell, width)
        self.cell = clamp(row + down, height - 1) * width + clamp(column + across, width - 1)
