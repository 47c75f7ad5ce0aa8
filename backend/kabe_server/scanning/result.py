"""What a scan gives."""

from dataclasses import dataclass
from typing import Any

from kabe_rules import Board, Puzzle
from kabe_rules.model.parsed import Parsed
from kabe_rules.text.catalogue import ENGLISH
from kabe_rules.text.message import Message

NAMED_DOUBTS = 6

Point = tuple[float, float]


@dataclass(frozen=True)
class ScanResult:
    """The puzzle in a picture. A point is (x, y) in pixels, after any turn that the EXIF data asks for."""

    puzzle: Puzzle
    board: Board | None
    doubts: list[int]
    """The cells that a person should confirm."""
    crossings: list[list[Point]]
    """Where the grid's lines cross, row by row."""
    warnings: tuple[Message, ...] = ()

    @property
    def corners(self) -> list[Point]:
        """The grid's corners, clockwise from the puzzle's top left."""
        top, bottom = self.crossings[0], self.crossings[-1]
        return [top[0], top[-1], bottom[-1], bottom[0]]

    def to_dict(self, language: str = ENGLISH) -> dict[str, Any]:
        """Return the result as `/scan` replies with it."""
        return {
            "puzzle": self.puzzle.to_dict(),
            "board": self.board and self.puzzle.board_to_dict(self.board),
            "doubts": [self.puzzle.grid.coordinates(cell) for cell in self.doubts],
            "corners": [list(point) for point in self.corners],
            "crossings": [[list(point) for point in row] for row in self.crossings],
            "notes": [warning.render(language) for warning in self.warnings],
        }

    def to_parsed(self) -> Parsed:
        """Return the result as a reader of text would. The doubts become a note."""
        parsed = Parsed(self.puzzle, self.board)
        for warning in self.warnings:
            parsed.add_note(warning)
        if self.doubts:
            places = [self.puzzle.grid.place(cell) for cell in self.doubts[:NAMED_DOUBTS]]
            parsed.add_note(
                Message("scanning.note.doubts", places=places, more=len(self.doubts) - len(places))
            )
        return parsed
