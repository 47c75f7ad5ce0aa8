"""What every kind's controls have in common. Places are in cells, from the board's top left corner."""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from kabe_rules.model.board import Move
    from kabe_rules.model.puzzle import Puzzle

LEFT = 0
MIDDLE = 1
RIGHT = 2
FINGER = 3
ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
MARK_KEYS = {"1": FILLED, "Backspace": UNDECIDED, "Delete": UNDECIDED}


class Stroke:
    """One press, drag and release. `marks` is what it would change if it ended now."""

    def __init__(self) -> None:
        self.marks: dict[int, int] = {}

    def drag(self, x: float, y: float) -> None:
        raise NotImplementedError


class Controls:
    """The cursor on one puzzle, and the meaning of presses and keys. Each kind has a subclass."""

    pens: tuple[str, ...] = ()
    """The names of what a finger or the left button can draw."""
    regions = ""
    """What the kind calls its finished regions."""
    spare_puzzle = ""
    """The descriptor of a small puzzle, for when there is no other."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle

    def press(self, x: float, y: float, button: int, pen: int, marks: Sequence[int]) -> Stroke | None:
        """Start a stroke and bring the cursor there. None if the place is off the board."""
        raise NotImplementedError

    def key(self, name: str, marks: Sequence[int]) -> Move | None:
        """The move that a key makes, empty if it makes none. None if the key means nothing here."""
        raise NotImplementedError

    def cursor_box(self) -> tuple[float, float, float, float]:
        """The centre of the cursor, its width and its height."""
        raise NotImplementedError

    def describe_cursor(self, marks: Sequence[int]) -> str:
        """The cursor's place and mark, for a screen reader."""
        raise NotImplementedError


def next_mark(mark: int, first: int = FILLED) -> int:
    """One step round the cycle: undecided, `first`, the other mark."""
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
    """Points up to `end`, no more than `gap` apart, so that a fast drag skips nothing."""
    across, down = end[0] - start[0], end[1] - start[1]
    count = int(max(abs(across), abs(down)) / gap) + 1
    return [(start[0] + across * n / count, start[1] + down * n / count) for n in range(1, count + 1)]
