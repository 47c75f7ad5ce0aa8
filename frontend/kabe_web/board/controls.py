"""What every kind's controls have in common. Places are in cells, from the board's top left corner."""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from kabe_rules.model.board import Move
    from kabe_rules.model.puzzle import Puzzle
    from kabe_rules.text.message import Message


LEFT = 0
MIDDLE = 1
RIGHT = 2
FINGER = 3
ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
MARK_NAMES = {UNDECIDED: "undecided", FILLED: "filled", CLEARED: "cleared"}
"""The keys by which a message's template selects the word for a mark."""
MARK_KEYS = {"1": FILLED, "Backspace": UNDECIDED, "Delete": UNDECIDED}


class Stroke:
    """One press, drag and release. `marks` is what it would change if it ended now."""

    def __init__(self) -> None:
        self.marks: dict[int, int] = {}

    def drag(self, x: float, y: float) -> None:
        raise NotImplementedError


class Controls:
    """The cursor on one puzzle, and the meaning of presses and keys. Each kind has a subclass."""

    pens: tuple[Message, ...]
    """The names of what a finger or the left button can draw."""
    finished_note: Message
    """The warning that a region with a tick may still be wrong."""
    fallback_puzzle: str
    """The descriptor of a small puzzle, which is opened when the catalogue cannot be reached."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.cell_pixels = 40.0
        """How large a cell is on the screen, since a finger is no more exact when cells are small."""

    def press(self, x: float, y: float, button: int, pen: int, marks: Sequence[int]) -> Stroke | None:
        """Start a stroke and bring the cursor there. Return None if the place is off the board."""
        raise NotImplementedError

    def key(self, name: str, marks: Sequence[int]) -> Move | None:
        """Return the move that a key makes, which may be empty, or None if the key means nothing here."""
        raise NotImplementedError

    def cursor_box(self) -> tuple[float, float, float, float]:
        """Return the cursor's centre, width and height, in cells."""
        raise NotImplementedError

    def describe_cursor(self, marks: Sequence[int]) -> Message:
        """Describe the cursor's place and mark, for a screen reader."""
        raise NotImplementedError


def next_mark(mark: int, first: int = FILLED) -> int:
    """Return the next mark in the cycle of undecided, `first` and the other mark."""
    if mark == UNDECIDED:
        return first
    return FILLED + CLEARED - first if mark == first else UNDECIDED


def cell_at(puzzle: Puzzle, x: float, y: float) -> int | None:
    inside = 0 <= x < puzzle.width and 0 <= y < puzzle.height
    return int(y) * puzzle.width + int(x) if inside else None


def clamp(value: int, highest: int) -> int:
    return max(0, min(value, highest))


def points_between(
    start: tuple[float, float], end: tuple[float, float], gap: float = 0.2
) -> list[tuple[float, float]]:
    """Return points up to `end`, no more than `gap` apart, so that a fast drag skips nothing."""
    across, down = end[0] - start[0], end[1] - start[1]
    count = int(max(abs(across), abs(down)) / gap) + 1
    return [(start[0] + across * n / count, start[1] + down * n / count) for n in range(1, count + 1)]
