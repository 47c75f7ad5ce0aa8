"""Double Choco's keys and cursor, and the start of its strokes."""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED
from kabe_rules.model.puzzle import clue_text
from kabe_rules.text.message import Message
from kabe_web.board.controls import ARROWS, MARK_KEYS, MARK_NAMES, Controls, clamp
from kabe_web.kinds.double_choco.edges import edge_at, nearest_edge_spot
from kabe_web.kinds.double_choco.strokes import EdgeStroke

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from kabe_rules.model.board import Move
    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.board.controls import Stroke


KEY_MARKS = {**MARK_KEYS, "0": UNDECIDED}
KEY_TOGGLES = {"Space": FILLED, "J": CLEARED, "2": CLEARED}
OUTSIDE = 0.5
"""A drag may set out this far beyond the border."""


class DoubleChocoControls(Controls):
    """The cursor is on an edge or a corner, and never in the middle of a cell."""

    pens = (
        Message("page.double-choco.auto-pen"),
        Message("page.double-choco.wall-pen"),
        Message("page.double-choco.join-pen"),
    )
    finished_note = Message("page.double-choco.finished")
    fallback_puzzle = "4x4:b2a.2c.12a1.d:f.0.8.7"

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        self.spot = (0, 0)

    def press(self, x: float, y: float, button: int, pen: int, marks: Sequence[int]) -> Stroke | None:
        width, height = self.puzzle.width, self.puzzle.height
        if not (-OUTSIDE < x < width + OUTSIDE and -OUTSIDE < y < height + OUTSIDE):
            return None
        self._go_to(*nearest_edge_spot(x, y))
        return EdgeStroke(self.puzzle.grid, x, y, button, pen, marks, self.cell_pixels)

    def key(self, name: str, marks: Sequence[int]) -> Move | None:
        if name in ARROWS:
            self._step(*ARROWS[name])
            return []
        if name.removeprefix("Shift+") in ARROWS:
            return self._draw(*ARROWS[name.removeprefix("Shift+")])
        if name not in KEY_MARKS and name not in KEY_TOGGLES:
            return None
        edge = edge_at(self.puzzle.grid, *self.spot)
        if edge is None:
            return []
        if name in KEY_MARKS:
            return [(edge, KEY_MARKS[name])]
        return [(edge, UNDECIDED if marks[edge] == KEY_TOGGLES[name] else KEY_TOGGLES[name])]

    def cursor_box(self) -> tuple[float, float, float, float]:
        across, down = self.spot
        return across / 2, down / 2, 0.9 if across % 2 else 0.34, 0.9 if down % 2 else 0.34

    def describe_cursor(self, marks: Sequence[int]) -> Message:
        across, down = self.spot
        puzzle = self.puzzle
        edge = edge_at(puzzle.grid, across, down)
        if edge is not None:
            first, second = puzzle.slot_cells(edge)
            return Message(
                "page.double-choco.at-edge",
                side="below" if across % 2 else "right",
                place=puzzle.grid.place(first),
                mark=MARK_NAMES[marks[edge]],
                first=self._describe_cell(first),
                second=self._describe_cell(second),
            )
        row, column = min(down // 2, puzzle.height - 1), min(across // 2, puzzle.width - 1)
        vertical, horizontal = (
            ("top", "", "bottom")[down - 2 * row],
            ("left", "", "right")[across - 2 * column],
        )
        place = puzzle.grid.place(row * puzzle.width + column)
        if vertical and horizontal:
            return Message(
                "page.double-choco.at-corner", vertical=vertical, horizontal=horizontal, place=place
            )
        return Message("page.double-choco.at-border", side=vertical or horizontal, place=place)

    def _describe_cell(self, cell: int) -> Message:
        clues, gray = self.puzzle.layers()
        colour = "gray" if gray[cell] else "white"
        if clues[cell]:
            return Message("page.double-choco.clue-cell", colour=colour, clue=clue_text(clues[cell]))
        return Message("page.double-choco.cell", colour=colour)

    def _go_to(self, across: int, down: int) -> None:
        self.spot = (clamp(across, 2 * self.puzzle.width), clamp(down, 2 * self.puzzle.height))

    def _step(self, right: int, lower: int) -> None:
        across, down = self.spot
        over_cell = (across + right) % 2 and (down + lower) % 2
        stride = 2 if over_cell else 1
        self._go_to(across + stride * right, down + stride * lower)

    def _draw(self, right: int, lower: int) -> Move:
        """Lay one wall in that direction, and stop at its far corner."""
        across, down = self.spot
        # From an edge that lies across the way, set out from its first corner.
        across, down = (across, down - down % 2) if right else (across - across % 2, down)
        if not (across + down) % 2:
            across, down = across + right, down + lower
        self._go_to(across + right, down + lower)
        edge = edge_at(self.puzzle.grid, across, down)
        return [] if edge is None else [(edge, FILLED)]
