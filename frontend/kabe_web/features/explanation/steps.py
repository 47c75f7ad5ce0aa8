"""Reading the API's steps, and working out how each looks on a board."""

from __future__ import annotations

from kabe_rules.drawing.painter import path
from kabe_rules.model.board import CLEARED, FILLED
from kabe_web.board.shapes import highlights

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from kabe_rules.drawing.painter import Painter
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle
    from kabe_rules.text.message import Message


class Scene:
    """A title and a text, with what the board shows beside them. No `board` means the player's own."""

    def __init__(self, title: Message | str, text: Message | str, board: Board | None = None) -> None:
        self.title = title
        self.text = text
        self.board = board
        self.supposed: list[int] = []
        """The slots whose marks hold only inside a what-if."""
        self.cells: dict[str, list[int]] = {}
        self.slots: dict[str, list[int]] = {}
        """Highlights, by name."""
        self.new_marks: list[tuple[int, int]] = []
        """The marks that the words are about, whether the board has them yet or not."""
        self.other_marks: list[tuple[int, int]] = []
        """The marks of a grouped step's other parts, which the words do not explain."""

    def conclude(self, move: list[tuple[int, int]]) -> None:
        """Show this move as what follows from the words."""
        self.slots = {"conclusion": [slot for slot, _ in move]}
        self.new_marks = move

    def overlay(self, painter: Painter) -> str:
        """Return the SVG of the new marks and the highlighted slots, which goes over everything else."""
        filled, cleared = _shapes(painter, self.new_marks)
        halo = path("halo", filled + cleared + "".join(_shapes(painter, self.other_marks)))
        paths = halo + path("filled", filled) + path("cleared", cleared)
        slots = {**self.slots, "likewise": [slot for slot, _ in self.other_marks]}
        return (f'<g class="fresh">{paths}</g>' if paths else "") + highlights(painter, None, slots)


def _shapes(painter: Painter, marks: list[tuple[int, int]]) -> tuple[str, str]:
    filled = "".join([painter.filled(slot) for slot, mark in marks if mark == FILLED])
    return filled, "".join([painter.cleared(slot) for slot, mark in marks if mark == CLEARED])


class Step:
    """A step in a reply of the API. It is decoded only as needed, as a large puzzle has a thousand."""

    def __init__(self, puzzle: Puzzle, data: dict[str, Any]) -> None:
        self._puzzle = puzzle
        self._data = data
        self._move: list[tuple[int, int]] | None = None

    @property
    def parts(self) -> list[Step]:
        return [Step(self._puzzle, part) for part in self._data.get("parts", [])]

    @property
    def chain(self) -> list[Step]:
        return [Step(self._puzzle, link) for link in self._data.get("chain", [])]

    @property
    def because(self) -> list[int]:
        return [row * self._puzzle.width + column for row, column in self._data["because"]]

    @property
    def move(self) -> list[tuple[int, int]]:
        if self._move is None:
            data = self._data
            if "marks" not in data:
                self._move = [(s, FILLED) for s in data["filled"]] + [(s, CLEARED) for s in data["cleared"]]
            else:
                self._move = moves_of(self.parts) or marks_in(self._puzzle, data["marks"])
        return self._move

    def scene(self, board: Board | None = None) -> Scene:
        """A grouped step's words are about its first part, so that stands out from the rest."""
        told, *untold = self.parts or [self]
        scene = Scene(self._data["name"], self._data["text"], board)
        scene.cells = {"fault" if self._data["technique"] == "contradiction" else "premise": told.because}
        scene.conclude(told.move)
        scene.other_marks = moves_of(untold)
        return scene


def moves_of(steps: Sequence[Step]) -> list[tuple[int, int]]:
    return [mark for step in steps for mark in step.move]


def marks_in(puzzle: Puzzle, data: object) -> list[tuple[int, int]]:
    """Return the marks of a board in a reply of the API, without those that the puzzle itself fixes."""
    board = puzzle.board_from_dict(data)
    return [(slot, board.marks[slot]) for slot in differences(board, puzzle.start_board())]


def differences(first: Board, second: Board) -> list[int]:
    others = second.marks
    return [slot for slot, mark in enumerate(first.marks) if mark != others[slot]]


def cells_of(puzzle: Puzzle, slots: Sequence[int]) -> list[int]:
    return sorted({cell for slot in slots for cell in puzzle.slot_cells(slot)})


def scene_after(start: Board, steps: Sequence[Step], supposing: bool = False) -> Scene:
    """Return the scene of the last of these steps, on the board that they all lead to."""
    move = moves_of(steps)
    scene = steps[-1].scene(start.after(move))
    if supposing:
        scene.supposed = [slot for slot, _ in move]
    return scene
