"""What a picture adds to a board, as data. `overlay.py` decides how each role looks."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from kabe_rules.drawing.crop import Crop
    from kabe_rules.model.board import Move
    from kabe_rules.model.puzzle import Puzzle

# The roles that an annotation can have. Each is also its class name in the SVG.
REASON = "reason"
"""The cells that a sentence argues from."""
SUPPOSED = "supposed"
"""What a case supposes."""
CONSEQUENCE = "consequence"
"""What follows from something else in the picture."""
FAULT = "fault"
"""The cells in which a rule breaks."""
CONCLUSION = "conclusion"
"""The marks that a step proves."""


class Annotations:
    """Everything that is drawn over a board. Each entry starts with its role, and later ones lie on top."""

    def __init__(self, crop: Crop | None = None, has_rulers: bool = False) -> None:
        self.crop = crop
        """The part of the board to show, or None for all of it."""
        self.has_rulers = has_rulers
        """Whether the rows and columns are numbered."""
        self.tints: list[tuple[str, Sequence[int]]] = []
        """Cells under a wash of colour."""
        self.outlines: list[tuple[str, Sequence[int]]] = []
        """Cells with a line just inside their common border."""
        self.rings: list[tuple[str, Sequence[int]]] = []
        """Cells with a ring each, because a sentence names them."""
        self.squares: list[tuple[str, Sequence[int]]] = []
        """The four cells of a 2x2 square that a sentence names, with one ring round them all."""
        self.ghosts: list[tuple[str, Move]] = []
        """Marks that the board itself does not have."""
        self.highlights: list[tuple[str, Sequence[int]]] = []
        """Slots that stand out: a cell gets a heavy box, and an edge a broad band."""
        self.labels: list[tuple[str, int, str]] = []
        """Slots with a text of one or two characters. Consequences in a row with one text share a badge."""

    def add_region(self, role: str, cells: Sequence[int]) -> None:
        """Tint and outline the cells."""
        if cells:
            self.tints.append((role, cells))
            self.outlines.append((role, cells))

    def copy(self) -> Annotations:
        other = Annotations(self.crop, self.has_rulers)
        other.tints, other.outlines, other.rings = self.tints[:], self.outlines[:], self.rings[:]
        other.ghosts, other.highlights, other.labels = self.ghosts[:], self.highlights[:], self.labels[:]
        other.squares = self.squares[:]
        return other

    def cells(self, puzzle: Puzzle) -> list[int]:
        """List the cells that the annotations touch, which a view of the board must keep in sight."""
        slots = [slot for _, move in self.ghosts for slot, _ in move] + [slot for _, slot, _ in self.labels]
        slots += [slot for _, chosen in self.highlights for slot in chosen]
        regions = self.tints + self.outlines + self.rings + self.squares
        cells = [cell for _, chosen in regions for cell in chosen]
        return sorted(set(cells + [cell for slot in slots for cell in puzzle.slot_cells(slot)]))
