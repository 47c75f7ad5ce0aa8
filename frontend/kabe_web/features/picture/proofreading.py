"""A reading of a picture, as the player confirms or mends it."""

from __future__ import annotations

from kabe_rules import read
from kabe_rules.drawing.painter import CELL, path
from kabe_rules.formats.svg import painter_for
from kabe_rules.kinds.registry import kind_name
from kabe_rules.model.puzzle import clue_text
from kabe_rules.text.message import Message
from kabe_web.features.editor.draft import Draft

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board

LABEL_HEIGHT, DIGIT_WIDTH = 15, 8
FLAG_SIDE = 12


class Proofreading:
    """It holds a reply of `/scan`. The puzzle is a draft, so it takes the same keys as the editor."""

    def __init__(self, reply: dict[str, Any]) -> None:
        self._first = puzzle = read(reply["puzzle"])
        self._marks = reply["board"] and puzzle.board_from_dict(reply["board"])
        self._notes: list[str] = reply["notes"]
        self.draft = Draft(puzzle)
        self.doubts: list[int] = [row * puzzle.width + column for row, column in reply["doubts"]]
        self.has_cursor = False
        """No cell is selected until there is a reason to look at one."""
        if self.doubts:
            self.select(self.doubts[0])

    @property
    def board(self) -> Board | None:
        """The player's marks. A clue that was added since takes its cell from any mark."""
        if not self._marks:
            return None
        given_before = [slot for slot, _ in self._first.given_marks()]
        marks: Board = self._marks.after([(slot, 0) for slot in given_before])
        return marks.after(self.draft.puzzle.given_marks())

    def select(self, cell: int) -> None:
        self.has_cursor = True
        self.draft.select(cell)

    def key(self, name: str, seconds: float) -> bool:
        """Act on a key, and say whether it was used. Writing in a cell settles any doubt about it."""
        if not self.has_cursor:
            self.has_cursor = name.startswith("Arrow")
            return self.has_cursor
        if name == "Enter":
            self.confirm()
        elif not self.draft.key(name, seconds=seconds):
            return False
        elif "Arrow" not in name:
            self._settle()
        return True

    def confirm(self) -> None:
        """Take the selected cell as right, and go to the next doubt."""
        self._settle()
        if self.doubts:
            self.select(self.doubts[0])

    def summary(self) -> list[Message | str]:
        puzzle = self.draft.puzzle
        found = Message(
            "page.picture.found",
            kind=kind_name(puzzle.kind),
            width=puzzle.width,
            height=puzzle.height,
            doubts=len(self.doubts),
        )
        return [found, *self._notes] if puzzle == self._first else [found]

    def overlay(self, with_marks: bool) -> str:
        """Draw what was read in the corners of the cells, so that the picture stays in sight beside it."""
        puzzle, board = self.draft.puzzle, self.board
        painter = painter_for(puzzle)
        parts = [painter.marks(board)] if board and with_marks else []
        for flag in puzzle.layers()[1:]:
            corners = [painter.corner(cell) for cell, value in enumerate(flag) if value]
            wedges = [f"M{x + 1} {y + CELL - 1}v-{FLAG_SIDE}l{FLAG_SIDE} {FLAG_SIDE}z" for x, y in corners]
            parts.append(path("flags", "".join(wedges)))
        parts.append(path("doubts", painter.cover(self.doubts)))
        parts.append(path("selected", painter.cover([self.draft.cell] if self.has_cursor else [])))
        parts += [_label(clue_text(puzzle.clues[cell]), *painter.corner(cell)) for cell in puzzle.clue_cells]
        return "".join(parts)

    def _settle(self) -> None:
        self.doubts = [cell for cell in self.doubts if cell != self.draft.cell]


def _label(text: str, x: int, y: int) -> str:
    width = 5 + DIGIT_WIDTH * len(text)
    left = x + CELL - width
    box = f'<rect x="{left}" y="{y}" width="{width}" height="{LABEL_HEIGHT}" rx="3"/>'
    return f'<g class="read">{box}<text x="{left + width / 2}" y="{y + 12}">{text}</text></g>'
